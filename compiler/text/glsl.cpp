// GLSL. The module is laid out by GLSL's own rules, so no member needs an offset qualifier.

#include "compiler/text/language_edits.h"
#include "compiler/text/languages.h"
#include "compiler/text/translator.h"

namespace shadestep {

Translation to_glsl(std::span<const uint32_t> words, const SpirvModule& module, ForcedEdits edits) {
  Translator<spirv_cross::CompilerGLSL> compiler(words);
  auto options = compiler.get_common_options();
  options.version = 450;
  options.vulkan_semantics = true;
  compiler.set_common_options(options);
  if (compiler.uses(spv::CapabilityFloat16) && compiler.uses(spv::CapabilityGroupNonUniform)) {
    compiler.require_extension("GL_EXT_shader_subgroup_extended_types_float16");
  }
  return compiler.translate(module, glsl_words(), edits, find_glsl_edits);
}

}  // namespace shadestep

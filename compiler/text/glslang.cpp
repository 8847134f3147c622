#include "compiler/text/glslang.h"

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <array>

#include "compiler/source/limits.h"
#include "compiler/spirv/binary.h"
#include "compiler/text/bare_text.h"
#include "compiler/text/library_call.h"

namespace shadestep {
namespace {

// In the order of Stage.
constexpr std::array languages = {EShLangVertex, EShLangFragment, EShLangCompute};

Failure rejection(std::string_view log) {
  return {FailureKind::internal,
          fmt::format("glslang rejects the GLSL: {}", log.substr(0, log.find('\n')))};
}

// The binary's bytes.
Outcome<std::string> compile_glsl(const char* text, Stage stage) {
  constexpr auto rules =
      static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings);
  const EShLanguage language = languages[static_cast<size_t>(stage)];

  glslang::TShader shader(language);
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  if (!shader.parse(GetDefaultResources(), 450, false, rules)) {
    return rejection(shader.getInfoLog());
  }
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules)) {
    return rejection(program.getInfoLog());
  }
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(language), words);
  return spirv::bytes_of(words);
}

// glslang builds its tables of builtins for the first shader, which takes a tenth of a second. An
// empty one builds them in this process, so that every child has them.
void build_glslang_tables() {
  [[maybe_unused]] static const bool built =
      glslang::InitializeProcess() &&
      compile_glsl("#version 450\nvoid main() {}\n", Stage::compute);
}

uint32_t deepest_braces(std::string_view text) {
  uint32_t depth = 0;
  uint32_t deepest = 0;
  for (const char c : text) {
    depth += (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0);
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

}  // namespace

Outcome<SpirvModule> recompile_with_glslang(const SpirvModule& module) {
  const Outcome<std::string> glsl = bare_text(module, Target::glsl);
  if (!glsl) {
    return glsl.failure();
  }
  if (const uint32_t depth = deepest_braces(*glsl); depth > limits::glslang_brace_depth) {
    return Failure(FailureKind::unsupported,
                   fmt::format("the GLSL has {} nested braces, past the limit of {} for glslang",
                               depth, limits::glslang_brace_depth));
  }
  build_glslang_tables();
  const Outcome<std::string> bytes = call_library(
      "glslang", module.words, [&] { return compile_glsl(glsl->c_str(), module.stage); });
  if (!bytes) {
    return bytes.failure();
  }
  return SpirvModule{.words = spirv::words_of(*bytes),
                     .entry = "main",
                     .stage = module.stage,
                     .guarded = module.guarded};
}

}  // namespace shadestep

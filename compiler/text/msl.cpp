// MSL. SPIRV-Cross numbers the buffers, textures and samplers in the order of their use.

#include <spirv_cross/spirv_msl.hpp>

#include "compiler/text/languages.h"
#include "compiler/text/translator.h"

namespace shadestep {

std::string to_msl(std::vector<uint32_t> words) {
  Translator<spirv_cross::CompilerMSL> compiler(std::move(words));
  spirv_cross::CompilerMSL::Options options;
  options.set_msl_version(2, 3);
  compiler.set_msl_options(options);
  return compiler.translate(msl_words());
}

}  // namespace shadestep

// SPIR-V as GLSL, HLSL and MSL, by SPIRV-Cross. Each throws a spirv_cross::CompilerError.

#pragma once

#include <cstdint>
#include <span>

#include "compiler/spirv/writer.h"
#include "compiler/text/translation.h"

namespace shadestep {

// `words` are the module's own, but for their line numbers.

// GLSL 4.50 for Vulkan.
Translation to_glsl(std::span<const uint32_t> words, const SpirvModule& module, ForcedEdits edits);
// Shader model 6.0, or 6.2 where there is an f16.
Translation to_hlsl(std::span<const uint32_t> words, const SpirvModule& module, ForcedEdits edits);
// MSL 2.3.
Translation to_msl(std::span<const uint32_t> words, const SpirvModule& module, ForcedEdits edits);

}  // namespace shadestep

// SPIR-V as GLSL, HLSL and MSL, by SPIRV-Cross. Each throws a spirv_cross::CompilerError.

#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace shadestep {

// GLSL 4.50 for Vulkan.
std::string to_glsl(std::span<const uint32_t> words);
// Shader model 6.0, or 6.2 where there is an f16.
std::string to_hlsl(std::span<const uint32_t> words);
// MSL 2.3.
std::string to_msl(std::span<const uint32_t> words);

}  // namespace shadestep

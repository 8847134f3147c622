// WGSL's textures as SPIR-V's images.

#pragma once

#include <optional>

#include "compiler/spirv/assembly.h"

namespace shadestep::spirv {

// The scalar of the four components that reading the texture yields.
Type texel_scalar(Type texture);
bool is_arrayed(Type texture);
bool is_multisampled(Type texture);

// None for the unknown format.
std::optional<TexelFormat> texel_format_of(spv::ImageFormat format);

// Also requires the capabilities that such an image needs.
Id declare_image(Assembly& assembly, Type texture, Id scalar);

}  // namespace shadestep::spirv

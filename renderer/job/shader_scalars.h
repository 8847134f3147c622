// What a shader sees of a texel's or an attribute's channels.

#pragma once

#include "renderer/job/texture_format.h"

namespace shadestep {

// It is float_, uint or sint.
inline ChannelKind kind_in_shader(TexelLayout layout) {
  return layout.is_integer() ? layout.kind : ChannelKind::float_;
}

inline const char* wgsl_scalar(ChannelKind kind) {
  return kind == ChannelKind::uint ? "u32" : kind == ChannelKind::sint ? "i32" : "f32";
}

}  // namespace shadestep

// A texture with all of its levels, layers, slices and samples.

#pragma once

#include "renderer/job/texture.h"

namespace shadestep {

inline uint64_t total_bytes(const Texture& texture) {
  return level_offset(texture, texture.levels);
}

// The layers, slices or samples of its first level.
inline uint32_t plane_count(const Texture& texture) {
  return texture.depth * texture.layers * texture.samples;
}

inline bool is_whole_view(const Texture& texture, const TextureView& view) {
  return total_bytes(shape_in_view(texture, view)) == total_bytes(texture);
}

// Where the texture leaves them out, they are written out.
inline Blob texels_or_zeros(const Texture& texture) {
  return texture.texels.empty() ? Blob(std::vector<uint8_t>(total_bytes(texture))) : texture.texels;
}

}  // namespace shadestep

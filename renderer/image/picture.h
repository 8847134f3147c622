// Turns any texture into 8-bit pixels that can be shown or saved.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "renderer/job/texture.h"

namespace shadestep {

struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<uint8_t> rgba;  // The top row first.
  uint64_t not_finite = 0;    // The pixels that stand for a NaN or an infinity.
};

struct PictureView {
  // One channel alone shows as grey. Without alpha, the picture is opaque.
  std::array<bool, 4> channels{true, true, true, false};
  double low = 0;  // The values that show as black and as white.
  double high = 1;
  uint32_t plane = 0;   // The layer or slice.
  bool linear = false;  // Colours are converted to sRGB.
};

// NaN shows as magenta, and infinities as cyan and yellow, each striped with black.
Picture to_picture(const Texture& texture, const PictureView& view = {});

// From 0 to 1 for colours; the range that the values have for integers and depth.
PictureView default_view(const Texture& texture);
// `view` with the range of the finite values that it shows.
PictureView fit_range(const Texture& texture, PictureView view);

struct PictureDifference {
  uint64_t pixels = 0;  // Those where a channel differs by more than the tolerance.
  double largest = 0;   // Infinite where only one of two values is finite.
  Picture picture;      // `after`, dimmed, with those pixels from orange to white by how much.
};

// Of one plane. Textures of different sizes differ in every pixel.
PictureDifference picture_difference(const Texture& before, const Texture& after,
                                     double tolerance = 0, uint32_t plane = 0);

}  // namespace shadestep

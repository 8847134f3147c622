// What each example should show, worked out on the host with no shader and no device. `floats` are
// those of the example's first buffer, and pictures are square.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "renderer/job/texture.h"

namespace shadestep::models {

// discard: a pixel is background in a gap between tiles, and else has the green that its slope
// gives.
bool is_map_pixel_right(const Texture& picture, std::span<const float> floats, uint32_t x,
                        uint32_t y);

// padding: `first` is where a planet's `bands` is read from, in floats. Its other scalars follow.
bool is_space_pixel_right(const Texture& picture, std::span<const float> floats, uint32_t x,
                          uint32_t y, size_t first = 4);

// array_length: how many of the 12 petals are in place, if the flower has `count`.
uint32_t petals_right(const Texture& picture, std::span<const float> floats, double count = 12);

// first_index: how many of the seeds from `first` up to `end` are in place.
uint32_t seeds_right(const Texture& picture, uint32_t first, uint32_t end);

// shadows: the picture is of the ground alone, `ground_side` pixels wide, under this camera.
constexpr uint32_t ground_side = 500;
std::vector<double> view_of_ground();

struct FernShadow {
  double shaded_share = 0;  // Of the points deep within a leaflet.
  uint32_t strays = 0;      // Pixels far from any leaflet that lack the full sun.
};
FernShadow measure_fern_shadow(const Texture& picture);

// blur: the largest error in green, against one square blur.
double blur_error(const Texture& sharp, const Texture& blurred, int radius);

// flock: the largest error in a position or a velocity, after that many frames.
double flock_error(const Blob& first_birds, const Blob& birds, uint32_t frames);
uint32_t birds_unseen(const Texture& picture, const Blob& birds);

}  // namespace shadestep::models

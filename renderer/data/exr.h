// OpenEXR images, through tinyexr.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "renderer/data/number_table.h"

namespace shadestep {

bool is_exr(std::string_view bytes);
// Of the shape (height, width, channels), with R, G, B and A in that order. Throws a Failure with
// the cause.
NumberTable read_exr(std::string_view bytes);

struct ExrImage {
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t channels = 0;
  bool is_integer = false;
  std::span<const uint32_t> words;  // The bits of floats, or unsigned integers, pixel by pixel.
};
// With 32 bits a channel, compressed without loss.
std::string encode_exr(const ExrImage& image);

}  // namespace shadestep

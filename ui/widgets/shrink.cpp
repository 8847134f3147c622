#include "ui/widgets/shrink.h"

#include <algorithm>
#include <cstring>

namespace shadestep::ui {
namespace {

// How much of an old pixel goes into a new one. The shares of a new pixel add up to 256.
struct PixelShare {
  uint32_t from = 0;
  uint32_t weight = 0;
};

// The same for each row, so they are worked out once.
std::vector<std::vector<PixelShare>> shares_of(size_t old_width, size_t width) {
  std::vector<std::vector<PixelShare>> shares(width);
  for (size_t x = 0; x < width; ++x) {
    // In units of which an old pixel is `width` wide, and a new one `old_width`.
    const size_t start = x * old_width;
    size_t given = 0;
    for (size_t old = start / width; given < 256; ++old) {
      const size_t covered = std::min((old + 1) * width - start, old_width);
      const size_t due = (covered * 256 + old_width / 2) / old_width;
      shares[x].push_back({static_cast<uint32_t>(old), static_cast<uint32_t>(due - given)});
      given = due;
    }
  }
  return shares;
}

// This runs for each new picture before it is shown, so one multiplication weighs all four
// channels, each in 16 bits of its own.
constexpr uint64_t low_bytes = 0x00FF00FF00FF00FF;
constexpr uint64_t halves = 0x0080008000800080;

uint64_t spread(const uint8_t* pixel) {
  uint32_t packed = 0;
  std::memcpy(&packed, pixel, 4);
  return (packed | uint64_t{packed} << 24U) & low_bytes;
}

void gather(uint64_t channels, uint8_t* pixel) {
  const auto packed = static_cast<uint32_t>(channels | channels >> 24U);
  std::memcpy(pixel, &packed, 4);
}

// Shrinks each row, and turns the picture on its side, so that doing it twice shrinks both ways.
Picture shrink_rows_and_turn(const Picture& picture, uint32_t width) {
  const std::vector<std::vector<PixelShare>> shares = shares_of(picture.width, width);
  const size_t height = picture.height;
  Picture result{picture.height, width, std::vector<uint8_t>(4 * height * width)};
  uint8_t* turned = result.rgba.data();
  for (size_t y = 0; y < height; ++y) {
    const uint8_t* row = &picture.rgba[4 * y * picture.width];
    for (size_t x = 0; x < width; ++x) {
      uint64_t sum = halves;
      for (const PixelShare share : shares[x]) {
        sum += share.weight * spread(row + size_t{4} * share.from);
      }
      gather((sum >> 8U) & low_bytes, turned + 4 * (x * height + y));
    }
  }
  return result;
}

}  // namespace

Picture shrink(const Picture& picture, uint32_t width, uint32_t height) {
  return shrink_rows_and_turn(shrink_rows_and_turn(picture, width), height);
}

Picture shrink_marks(const Picture& picture, uint32_t width, uint32_t height) {
  Picture result = shrink(picture, width, height);
  const std::vector<uint8_t> average = result.rgba;
  for (size_t y = 0; y < picture.height; ++y) {
    const size_t row = y * height / picture.height * width;
    for (uint32_t x = 0; x < picture.width; ++x) {
      const size_t from = 4 * (y * picture.width + x);
      const size_t to = 4 * (row + x * width / picture.width);
      for (size_t channel = 0; channel < 3; ++channel) {
        const auto halfway =
            static_cast<uint8_t>((average[to + channel] + picture.rgba[from + channel]) / 2);
        result.rgba[to + channel] = std::max(result.rgba[to + channel], halfway);
      }
    }
  }
  return result;
}

}  // namespace shadestep::ui

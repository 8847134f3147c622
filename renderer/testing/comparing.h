// Compares what a buffer or a texture holds with what is expected of it.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "renderer/image/picture.h"
#include "renderer/inputs/buffer_file.h"
#include "renderer/scene/scene.h"

namespace shadestep::testing {

// A number passes if it is within either. With neither, numbers are compared as `verify` does it.
struct Tolerance {
  std::optional<double> absolute;
  std::optional<double> relative;
};

struct WrongValue {
  std::string place;  // `lights[2].color`, `pixel 40, 17`.
  std::string expected;
  std::string actual;
  uint64_t offset = 0;                           // In a buffer.
  std::optional<std::array<uint32_t, 3>> texel;  // X, y and layer.

  std::string text() const;
};

constexpr size_t most_wrong_values = 5;

// The outcome of one comparison.
struct Mismatch {
  std::string subject;   // What was compared: a path, or a resource's name.
  std::string resource;  // Its name in the frame, if it has been found.
  std::string problem;   // Why nothing could be compared. Otherwise empty.
  uint64_t wrong = 0;    // Of `compared` members or pixels.
  uint64_t compared = 0;
  std::vector<WrongValue> first;
  Picture picture;  // Of the first layer that differs: dimmed, with the wrong pixels lit.

  // `particles: 3 of 64 values differ`.
  std::string headline() const;
};

// What the rows of that path hold. Empty if it names none.
Numbers values_at(const TypedBuffer& buffer, const std::string& path);
// `expected` is one number for all, one row's for each, or all in order.
Mismatch compare_values(const TypedBuffer& buffer, const std::string& path, const Numbers& expected,
                        const Tolerance& tolerance);
// Padding does not count. Bytes that the type does not cover, if there is one, must be equal.
Mismatch compare_buffer(const TypedBuffer& buffer, const Blob& expected,
                        const Tolerance& tolerance);

// As many numbers as its format has channels.
Numbers channels_at(const Texture& texture, std::array<uint32_t, 3> texel);
// `expected` may stop short of the last channels.
Mismatch compare_pixel(const Texture& texture, std::array<uint32_t, 3> texel,
                       const Numbers& expected, const Tolerance& tolerance);
// Every layer of the first level. `expected` may have the layers one under another.
Mismatch compare_texture(const Texture& texture, const Texture& expected,
                         const Tolerance& tolerance);
// One layer, as `run -o` saves it: in 8 bits, and with no alpha.
Picture picture_to_save(const Texture& texture, uint32_t layer);
Mismatch compare_picture(const Picture& picture, const Texture& expected,
                         const Tolerance& tolerance);

}  // namespace shadestep::testing

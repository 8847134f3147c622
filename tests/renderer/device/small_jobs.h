// Parts for jobs whose results can be worked out by hand.

#pragma once

#include <fmt/core.h>

#include <bit>
#include <numeric>

#include "tests/renderer/device/on_device.h"

namespace shadestep::test {

using Words = std::vector<uint32_t>;
using Floats = std::vector<float>;
using Octets = std::vector<uint8_t>;

constexpr ResourceId buffer_id(uint32_t index) { return {ResourceKind::buffer, index}; }
constexpr ResourceId texture_id(uint32_t index) { return {ResourceKind::texture, index}; }

// 1, 2, 3 and so on.
inline Blob counting_bytes(size_t size) {
  Octets bytes(size);
  std::iota(bytes.begin(), bytes.end(), uint8_t{1});
  return Blob(bytes);
}

inline Texture with_counting_bytes(Texture texture) {
  texture.texels = counting_bytes(level_offset(texture, texture.levels));
  return texture;
}

// A counter-clockwise triangle over all of its targets. Its depth is an expression of `x`, which
// goes from -1 to 1.
inline Draw covering(std::string_view color, std::string_view depth = "0.5") {
  Draw draw{.vertex = stage_code(fmt::format(R"(
    @vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
      let x = f32(i & 1) * 4 - 1;
      return vec4(x, f32(i & 2) * 2 - 1, {}, 1);
    }})",
                                             depth))};
  if (!color.empty()) {
    draw.fragment = stage_code(
        fmt::format("@fragment fn main() -> @location(0) vec4f {{ return {}; }}", color));
    draw.colors = {{}};
  }
  return draw;
}

// One invocation, with its bindings in group 0 in their order.
inline Dispatch computing(std::string_view declarations, std::string_view body,
                          std::vector<JobBinding> bindings) {
  for (uint32_t i = 0; i < bindings.size(); ++i) {
    bindings[i].point = {0, i};
  }
  return {stage_code(fmt::format("{}\n@compute @workgroup_size(1) fn main() {{ {} }}", declarations,
                                 body)),
          std::move(bindings)};
}

inline ResidentResult run_resident(const Job& job, const Residence& residence) {
  return value_of(shared_runner().run(job, residence, 60));
}

// By way of the device, with no call.
inline Texture seen_on_device(const Texture& texture, Look look = {}) {
  look.version = {texture_id(0)};
  return std::get<Texture>(run_resident({.textures = {texture}}, {.looks = {look}}).seen[0]);
}

}  // namespace shadestep::test

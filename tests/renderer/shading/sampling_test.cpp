// Samples and gathers, against a sampler that is written here from the WebGPU specification.
// Coordinates lie on quarters of a texel, which every device filters exactly.

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/renderer/shading/each_target.h"

namespace shadestep::test {
namespace {

using enum AddressMode;
using enum TextureDimension;

constexpr TextureFormat halves = TextureFormat::rgba16float;

Texel mix(Texel a, const Texel& b, double t) {
  std::ranges::transform(a, b, a.begin(), [&](double x, double y) { return std::lerp(x, y, t); });
  return a;
}

int address(int i, int size, AddressMode mode) {
  if (mode == clamp_to_edge) {
    return std::clamp(i, 0, size - 1);
  }
  const int period = mode == repeat ? size : 2 * size;
  const int wrapped = (i % period + period) % period;
  return wrapped < size ? wrapped : period - 1 - wrapped;
}

struct Lookup {
  double u = 0;
  double v = 0;
  int plane = 0;
  int level = 0;
  std::array<int, 2> offset{};
  AddressMode mode = repeat;
};

// The four texels around a point, in the order of a gather, and how far the point is between them.
struct Footprint {
  std::array<Texel, 4> texels{};
  double right = 0;
  double down = 0;

  Footprint(const Texture& texture, const Lookup& at) {
    const auto extent = level_extent(texture, at.level);
    const auto width = static_cast<int>(extent[0]);
    const auto height = static_cast<int>(extent[1]);
    const double x = at.u * width - 0.5 + at.offset[0];
    const double y = at.v * height - 0.5 + at.offset[1];
    right = x - std::floor(x);
    down = y - std::floor(y);
    const auto corner = [&](int dx, int dy) {
      return patterned_texel(texture, address(static_cast<int>(std::floor(x)) + dx, width, at.mode),
                             address(static_cast<int>(std::floor(y)) + dy, height, at.mode),
                             at.plane, at.level);
    };
    texels = {corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)};
  }

  Texel filtered() const {
    return mix(mix(texels[3], texels[2], right), mix(texels[0], texels[1], right), down);
  }
  Texel gathered(size_t channel = 0) const {
    return {texels[0][channel], texels[1][channel], texels[2][channel], texels[3][channel]};
  }
  // With the comparison `less`.
  Footprint compared(double reference) const {
    Footprint result = *this;
    for (Texel& texel : result.texels) {
      texel = splat(reference < texel[0] ? 1 : 0);
    }
    return result;
  }
};

Texel sample(const Texture& texture, const Lookup& at) { return Footprint(texture, at).filtered(); }

constexpr double u = 0.34375;
constexpr double v = 0.65625;
constexpr std::string_view common = R"(
  const uv = vec2(0.34375, 0.65625);
  @group(0) @binding(0) var s: sampler;)";

TEST_CASE("a sample's level comes from derivatives, a bias, gradients or an argument") {
  const Texture t = patterned({.format = halves, .width = 8, .height = 8, .levels = 4});
  const auto level = [&](int n) { return sample(t, {u, v, 0, n}); };
  check_probes(
      std::string(common) + "@group(0) @binding(1) var t: texture_2d<f32>;", {{"t", t}},
      {{"s", {}}},
      {
          {"textureSample(t, s, uv + d / 16)", level(0)},
          {"textureSample(t, s, uv + d / 4)", level(1)},
          {"textureSample(t, s, uv + d * vec2(0.125, 0.5))", level(2)},
          {"textureSample(t, s, uv + d / 8, vec2(2, -1))", sample(t, {u, v, 0, 0, {2, -1}})},
          {"textureSampleBias(t, s, uv + d / 4, 1)", level(2)},
          {"textureSampleBias(t, s, uv + d / 4, d.x - 1)", level(0)},
          {"textureSampleLevel(t, s, uv + d, 1)", level(1)},
          {"textureSampleLevel(t, s, uv, 1.5)", mix(level(1), level(2), 0.5)},
          {"textureSampleLevel(t, s, uv, 9)", level(3)},
          {"textureSampleLevel(t, s, uv, 1, vec2(-1, 1))", sample(t, {u, v, 0, 1, {-1, 1}})},
          {"textureSampleGrad(t, s, uv, vec2(0.25, 0), vec2(0, 0.125))", level(1)},
          {"textureSampleGrad(t, s, uv, vec2(0.1, 0), vec2(0, 0.5), vec2(1, 0))",
           sample(t, {u, v, 0, 2, {1, 0}})},
      });
}

TEST_CASE("a sampler's filter, address modes and range of levels apply") {
  const Texture t = patterned({.format = halves, .width = 8, .height = 4, .levels = 3});
  const auto outside = [&](AddressMode mode) { return sample(t, {u - 1, 1.3125, 0, 0, {}, mode}); };
  check_probes(std::string(common) + R"(
      @group(0) @binding(1) var t: texture_2d<f32>;
      @group(0) @binding(2) var nearest: sampler;
      @group(0) @binding(3) var mirrored: sampler;
      @group(0) @binding(4) var clamped: sampler;
      @group(0) @binding(5) var coarse: sampler;
      @group(0) @binding(6) var video: texture_external;
      const outside = vec2(uv.x - 1, 1.3125);)",
               {{"t", t}, {"video", t}},
               {{"s", {}},
                {"nearest", {Filter::nearest, Filter::nearest, Filter::nearest}},
                {"mirrored", {.address = {mirror_repeat, mirror_repeat}}},
                {"clamped", {.address = {clamp_to_edge, clamp_to_edge}}},
                {"coarse", {.min_level = 1}}},
               {
                   {"textureSampleLevel(t, nearest, uv, 0.75)", patterned_texel(t, 1, 1, 0, 1)},
                   {"textureSampleLevel(t, s, outside, 0)", outside(repeat)},
                   {"textureSampleLevel(t, mirrored, outside, 0)", outside(mirror_repeat)},
                   {"textureSampleLevel(t, clamped, outside, 0)", outside(clamp_to_edge)},
                   {"textureSampleLevel(t, coarse, uv, 0)", sample(t, {u, v, 0, 1})},
                   {"textureSampleBaseClampToEdge(t, s, outside + d)", outside(clamp_to_edge)},
                   {"textureSampleBaseClampToEdge(video, s, vec2(uv.x, 1))", sample(t, {u, 0.875})},
               });
}

TEST_CASE("layers, slices and faces are sampled where the coordinates say") {
  const Texture line = patterned({d1, halves, {}, 8});
  const Texture layers = patterned({d2_array, halves, {}, 8, 8, 1, 3, 2});
  const Texture volume = patterned({d3, halves, {}, 8, 8, 4});
  const Texture sky = patterned({cube, halves, {}, 8, 8, 1, 6, 2});
  const Texture skies = patterned({cube_array, halves, {}, 8, 8, 1, 12});
  check_probes(
      std::string(common) + R"(
      @group(0) @binding(1) var line: texture_1d<f32>;
      @group(0) @binding(2) var layers: texture_2d_array<f32>;
      @group(0) @binding(3) var volume: texture_3d<f32>;
      @group(0) @binding(4) var sky: texture_cube<f32>;
      @group(0) @binding(5) var skies: texture_cube_array<f32>;
      const face = uv * 2 - 1;)",
      {{"line", line}, {"layers", layers}, {"volume", volume}, {"sky", sky}, {"skies", skies}},
      {{"s", {}}},
      {
          {"textureSample(line, s, uv.x)", sample(line, {u, 0.5})},
          {"textureSample(layers, s, uv + d / 4, 2u)", sample(layers, {u, v, 2, 1})},
          {"textureSampleLevel(layers, s, uv, i32(d.x) + 7, 0)", sample(layers, {u, v, 2})},
          {"textureSampleLevel(layers, s, uv, i32(d.x) - 1, 0)", sample(layers, {u, v, 0})},
          {"textureSample(volume, s, vec3(uv, 0.4375))",
           mix(sample(volume, {u, v, 1}), sample(volume, {u, v, 2}), 0.25)},
          {"textureSampleLevel(volume, s, vec3(uv, 0.125), 0, vec3(1, 0, 2))",
           sample(volume, {u, v, 2, 0, {1, 0}})},
          {"textureSample(sky, s, vec3(1, -face.y, -face.x))", sample(sky, {u, v, 0})},
          {"textureSample(sky, s, vec3(face.x, -1, -face.y) * 4)", sample(sky, {u, v, 3})},
          {"textureSampleLevel(sky, s, vec3(-face, -1), 1)", sample(sky, {u, v, 5, 1})},
          {"textureSample(skies, s, vec3(face.x, 1, face.y), 1)", sample(skies, {u, v, 8})},
      });
}

TEST_CASE("a gather gives one channel of four texels, from the bottom left round") {
  const Texture t = patterned({.format = halves, .width = 8, .height = 8, .levels = 2});
  const Texture ints = patterned({d2_array, TextureFormat::rgba8sint, {}, 8, 8, 1, 2});
  const Texture sky = patterned({cube, halves, {}, 8, 8, 1, 6});
  check_probes(std::string(common) + R"(
      @group(0) @binding(1) var t: texture_2d<f32>;
      @group(0) @binding(2) var ints: texture_2d_array<i32>;
      @group(0) @binding(3) var sky: texture_cube<f32>;)",
               {{"t", t}, {"ints", ints}, {"sky", sky}}, {{"s", {}}},
               {
                   {"textureGather(0, t, s, uv + d)", Footprint(t, {u, v}).gathered(0)},
                   {"textureGather(3u, t, s, uv)", Footprint(t, {u, v}).gathered(3)},
                   {"textureGather(1, t, s, uv, vec2(5, -3))",
                    Footprint(t, {u, v, 0, 0, {5, -3}}).gathered(1)},
                   {"textureGather(2, ints, s, uv, 1)", Footprint(ints, {u, v, 1}).gathered(2)},
                   {"textureGather(1, sky, s, vec3(uv.x * 2 - 1, 1 - uv.y * 2, 1))",
                    Footprint(sky, {u, v, 4}).gathered(1)},
               });
}

TEST_CASE("depths are sampled, gathered and compared before they are filtered") {
  const Texture t = patterned({d2, TextureFormat::depth32float, {}, 8, 8, 1, 1, 2});
  const Texture layers = patterned({d2_array, TextureFormat::depth32float, {}, 8, 8, 1, 2});
  const Texture sky = patterned({cube, TextureFormat::depth32float, {}, 8, 8, 1, 6});
  const auto lit = [](const Texture& texture, const Lookup& at) {
    const Footprint compared = Footprint(texture, at).compared(0.5);
    REQUIRE(compared.gathered() != compared.texels[0]);  // The shadow's edge crosses it.
    return compared;
  };
  check_probes(
      std::string(common) + R"(
      @group(0) @binding(1) var t: texture_depth_2d;
      @group(0) @binding(2) var layers: texture_depth_2d_array;
      @group(0) @binding(3) var sky: texture_depth_cube;
      @group(0) @binding(4) var less: sampler_comparison;
      const forward = vec3(uv.x * 2 - 1, 1 - uv.y * 2, 1);)",
      {{"t", t}, {"layers", layers}, {"sky", sky}},
      {{"s", {Filter::nearest, Filter::nearest, Filter::nearest}},
       {"less", {.comparison = Comparison::less}}},
      {
          {"textureSample(t, s, uv)", patterned_texel(t, 2, 5)},
          {"textureSampleLevel(t, s, uv, 1)", patterned_texel(t, 1, 2, 0, 1)},
          {"textureGather(layers, s, uv, 1)", Footprint(layers, {u, v, 1}).gathered()},
          {"textureSampleCompare(t, less, uv + d / 4, 0.5)", lit(t, {u, v, 0, 1}).filtered()},
          {"textureSampleCompareLevel(t, less, uv + d / 4, 0.5)", lit(t, {u, v}).filtered()},
          {"textureSampleCompare(layers, less, uv, 1, 0.5, vec2(1, 1))",
           lit(layers, {u, v, 1, 0, {1, 1}}).filtered()},
          {"textureSampleCompareLevel(layers, less, uv, 1, 0.5)",
           lit(layers, {u, v, 1}).filtered()},
          {"textureSampleCompareLevel(sky, less, forward, 0.5)", lit(sky, {u, v, 4}).filtered()},
          {"textureGatherCompare(t, less, uv, 0.5, vec2(1, 0))",
           lit(t, {u, v, 0, 0, {1, 0}}).gathered()},
          {"textureGatherCompare(sky, less, forward, 0.5)", lit(sky, {u, v, 4}).gathered()},
      });
}

}  // namespace
}  // namespace shadestep::test

// Differences between two runs are counted and named.

#include "renderer/verify/compare.h"

#include <cmath>

#include "tests/renderer/device/planned.h"

namespace shadestep::test {
namespace {

Written floats(Type type, const std::vector<float>& values) {
  return {"0:0", "data", type, Blob::of(values)};
}

Written picture(const std::vector<float>& values) {
  return {
      .place = "location 0",
      .name = "color",
      .texture = Texture{
          .format = TextureFormat::r32float, .width = 2, .height = 2, .texels = Blob::of(values)}};
}

TEST_CASE("every level, sample and compressed block is compared") {
  const auto with_last_byte_set = [](const Texture& zeros) {
    std::vector<uint8_t> bytes(level_offset(zeros, zeros.levels));
    bytes.back() = 1;
    Texture changed = zeros;
    changed.texels = Blob(bytes);
    return describe(
        compare({{.name = "t", .texture = zeros}}, {{.name = "t", .texture = changed}}, 0)
            .outputs.at(0));
  };
  CHECK(with_last_byte_set({.format = TextureFormat::r8uint, .width = 4, .levels = 2}) ==
        "t: 1 pixel, first pixel 1, 0 of level 1: (0) -> (1)");
  CHECK(with_last_byte_set({.format = TextureFormat::r8uint, .samples = 4}) ==
        "t: 1 pixel, first pixel 0, 0, 3: (0) -> (1)");
  CHECK(with_last_byte_set({.format = TextureFormat::bc4_r_unorm, .width = 8, .height = 4}) ==
        "t: 1 pixel, first block 1, 0: (0, 0) -> (0, 16777216)");
}

TEST_CASE("the first differing member of a buffer is named") {
  const Program program = request_for(R"(
    struct Light { color: vec3f, @align(16) id: u32 }
    struct Data { turn: mat2x2f, lights: array<Light> }
    @compute @workgroup_size(1) fn main() {})")
                              .shader.program;
  const Type type = program.find_global("Data").type();
  const std::vector<float> ones(20, 1);
  const auto change = [&](size_t index, float value, double tolerance = default_tolerance) {
    std::vector<float> values = ones;
    values[index] = value;
    const Differences differences =
        compare({floats(type, ones)}, {floats(type, values)}, tolerance);
    return differences.empty() ? "same" : describe(differences.outputs[0]);
  };
  CHECK(change(2, 3) == "data: 4 bytes, first data.turn[1].x: 1 -> 3");
  CHECK(change(13, -2) == "data: 4 bytes, first data.lights[1].color.y: 1 -> -2");
  CHECK(
      change(7, 0.25) ==
      "data: 1 byte, first data.lights[0].color (byte 31, in the padding after it): 0x3f -> 0x3e");
  CHECK(change(0, 1.00005F) == "same");
  CHECK(change(0, 1.00005F, 0) != "same");
  CHECK(change(0, 1.5, 0.5) == "same");
  CHECK(change(0, INFINITY, 0.5) != "same");
  CHECK(change(8, 1.00005F).starts_with("data: 4 bytes, first data.lights[0].id"));
}

TEST_CASE("differing pixels are counted, and any NaN is like any other") {
  const Differences differences =
      compare({picture({NAN, 0, 1, 1})}, {picture({-NAN, -0.0F, 0.5, NAN})});
  REQUIRE(differences.outputs.size() == 1);
  CHECK(describe(differences.outputs[0]) == "color: 2 pixels, first pixel 0, 1: (1) -> (0.5)");
  CHECK(differences.outputs[0].picture.width == 2);
}

TEST_CASE("a pixel that differs in colour and in depth counts once") {
  const auto both = [](const std::vector<float>& color, const std::vector<float>& depth) {
    std::vector<Written> written{picture(color), picture(depth)};
    written[1].place = "depth";
    written[0].attachment = written[1].attachment = true;
    return written;
  };
  CHECK(compare(both({0, 0, 0, 0}, {0, 0, 0, 0}), both({1, 1, 0, 0}, {0, 1, 1, 0})).pixels() == 3);
}

TEST_CASE("an output that only one side has is a difference") {
  CHECK(compare({picture({0, 0, 0, 0})}, {floats({}, {1})}).amount() == "4 pixels and 4 bytes");
}

}  // namespace
}  // namespace shadestep::test

// Meshes, images and files of numbers, as the programs that people use write them.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "renderer/image/image_file.h"
#include "renderer/image/mip_levels.h"
#include "renderer/image/orientation.h"
#include "renderer/scene/mesh_file.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

using Outline = std::vector<std::array<double, 2>>;

// How much of its bounding box a face covers. Every triangle must turn as `sign` says.
double share_covered(const Outline& outline, double sign = 1) {
  std::string obj;
  std::string face = "f";
  for (size_t i = 0; i < outline.size(); ++i) {
    obj += fmt::format("v {} {} 0\n", outline[i][0], outline[i][1]);
    face += fmt::format(" {}", i + 1);
  }
  const Mesh mesh = value_of(read_obj(obj + face, "a.obj")).fitted();
  double area = 0;
  std::array<double, 2> reach{};
  for (size_t i = 0; i < mesh.size(); ++i) {
    reach = {std::fmax(reach[0], mesh[i].position[0]), std::fmax(reach[1], mesh[i].position[1])};
    if (i % 3 == 0) {
      const auto edge = [&](size_t to, size_t axis) {
        return double{mesh[i + to].position[axis]} - mesh[i].position[axis];
      };
      const double twice = edge(1, 0) * edge(2, 1) - edge(1, 1) * edge(2, 0);
      REQUIRE(twice * sign > -1e-6);
      area += std::abs(twice) / 2;
    }
  }
  return area / (4 * reach[0] * reach[1]);
}

TEST_CASE("input files: a face is covered exactly, from any corner and either side") {
  const Outline ell{{2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}, {2, 0}};
  const Outline dart{{0, 0}, {1, 8}, {2, 0}, {1, 10}};
  const Outline frame{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                      {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
  for (auto [outline, share] : {std::pair(ell, 0.75), {dart, 0.1}, {frame, 8.0 / 9}}) {
    for (size_t i = 0; i < outline.size(); ++i) {
      std::ranges::rotate(outline, outline.begin() + 1);
      CHECK(share_covered(outline) == doctest::Approx(share));
      CHECK(share_covered({outline.rbegin(), outline.rend()}, -1) == doctest::Approx(share));
    }
  }
  CHECK(share_covered({{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 0) == doctest::Approx(0.5));

  Outline star;
  const double turn = 2 * std::numbers::pi / 512;
  for (int i = 0; i < 512; ++i) {
    const double radius = i % 2 == 0 ? 1 : 0.5;
    star.push_back({radius * std::cos(i * turn), radius * std::sin(i * turn)});
  }
  CHECK(share_covered(star) == doctest::Approx(512 * 0.25 * std::sin(turn) / 4));
}

std::string big_endian(uint32_t number, int bytes) {
  std::string text;
  while (bytes-- > 0) {
    text += static_cast<char>(number >> (8 * bytes));
  }
  return text;
}

// The reader does not look at checksums.
std::string png_chunk(const std::string& name, const std::string& data) {
  return big_endian(data.size(), 4) + name + data + big_endian(0, 4);
}

// Grey, with 16 bits a pixel, and not compressed.
std::string deep_png(uint32_t width, const std::vector<uint32_t>& greys,
                     const std::string& more = "") {
  std::string rows;
  for (size_t i = 0; i < greys.size(); ++i) {
    rows += big_endian(greys[i], i % width == 0 ? 3 : 2);
  }
  const auto size = static_cast<char>(rows.size());
  const std::string block{'\x78', 1, 1, size, 0, static_cast<char>(~size), '\xFF'};
  return "\x89PNG\r\n\x1A\n" +
         png_chunk("IHDR", big_endian(width, 4) + big_endian(greys.size() / width, 4) + '\x10' +
                               big_endian(0, 4)) +
         more + png_chunk("IDAT", block + rows + big_endian(0, 4)) + png_chunk("IEND", "");
}

std::string exif_with(uint32_t orientation) {
  return "MM" + big_endian(42, 2) + big_endian(8, 4) + big_endian(1, 2) + big_endian(0x112, 2) +
         big_endian(3, 2) + big_endian(1, 4) + big_endian(orientation, 2) + std::string(6, '\0');
}

TEST_CASE("input files: an image stands upright in each EXIF orientation") {
  const std::vector<std::string> shown{"123/456/",  "321/654/",  "654/321/",  "456/123/",
                                       "14/25/36/", "41/52/63/", "63/52/41/", "36/25/14/"};
  for (uint32_t orientation = 1; orientation <= 8; ++orientation) {
    const Texture image = value_of(decode_image(
        deep_png(3, {1, 2, 3, 4, 5, 6}, png_chunk("eXIf", exif_with(orientation))), "a.png"));
    std::string rows;
    for (uint32_t y = 0; y < image.height; ++y) {
      for (uint32_t x = 0; x < image.width; ++x) {
        rows += std::to_string(std::lround(texel_at(image, x, y)[0] * 65535));
      }
      rows += '/';
    }
    CHECK(rows == shown[orientation - 1]);
  }

  // A JPEG's segments: XMP, then EXIF.
  const auto segment = [](const std::string& data) {
    return "\xFF\xE1" + big_endian(data.size() + 2, 2) + data;
  };
  const std::string jpeg = "\xFF\xD8" + segment("http://ns.adobe.com/xap/1.0/") +
                           segment("Exif" + big_endian(0, 2) + exif_with(6));
  CHECK(upright(value_of(decode_image(deep_png(2, {1, 2}), "a.png")), jpeg).height == 2);
}

// What the shader reads at one place of one level.
double texel_read(const std::string& file, std::string_view type, std::string_view place,
                  bool srgb = false) {
  Scene scene = scene_of();
  scene.textures["t"] = {.file = "a", .image = value_of(decode_image(file, "a")), .srgb = srgb};
  const Pipeline pipeline(fmt::format(R"(
    @group(0) @binding(0) var t: texture_{};
    @fragment fn main() -> @location(0) vec4f {{ return vec4f(textureLoad(t, {})); }})",
                                      type, place),
                          scene);
  return texel_at(pipeline.run().outputs.at(0).texture, 0, 0)[0];
}

TEST_CASE("input files: 16-bit and HDR images reach the shader whole") {
  const std::string png = deep_png(2, {40000, 40010});
  CHECK(texel_read(png, "2d<f32>", "vec2(1, 0), 0") * 65535 == doctest::Approx(40010));
  CHECK(texel_read(png, "2d<u32>", "vec2(0), 0") == 40000);
  CHECK(texel_read(png, "2d<i32>", "vec2(0), 1") == 40005);
  CHECK(texel_read(png, "2d<f32>", "vec2(0), 0", true) == doctest::Approx(0.33081).epsilon(1e-4));
  const std::string sun = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x92";
  CHECK(texel_read(sun, "2d<f32>", "vec2(0), 0") == 131072);
  CHECK(texel_read(sun, "2d<f32>", "vec2(0), 0", true) == 131072);
}

TEST_CASE("input files: a mip level is the mean of all the light above it") {
  const std::string halves = encode_png({2, 1, {0, 0, 0, 255, 255, 255, 255, 0}});
  CHECK(std::abs(texel_read(halves, "2d<f32>", "vec2(0), 1", true) - 0.5) < 0.005);
  const std::string odd = deep_png(3, {0, 0, 65535, 0, 0, 65535, 65535, 65535, 65535});
  CHECK(texel_read(odd, "2d<f32>", "vec2(0), 1") == doctest::Approx(5.0 / 9));
  CHECK(texel_read(odd, "2d_array<f32>", "vec2(0), 5, 1") == doctest::Approx(5.0 / 9));

  const Texture volume{.dimension = TextureDimension::d3,
                       .format = TextureFormat::r8unorm,
                       .width = 2,
                       .depth = 3,
                       .levels = 2};
  std::vector<uint8_t> texels{0, 0, 0, 0, 60, 120, 0};
  fill_mip_levels(volume, texels);
  CHECK(texels.back() == 30);
}

Outcome<Inputs> with_file(const std::string& wgsl, const std::string& contents,
                          const std::string& name = "a.txt", const std::string& toml = "") {
  Scene scene = scene_of(toml);
  scene.buffers["data"] = {name, Blob::of(contents)};
  return make_inputs(Pipeline(wgsl).plan, scene);
}

std::string reading(std::string_view type) {
  return fmt::format(R"(
    struct Item {{ count: u32, weight: f32 }}
    struct List {{ scale: f32, points: array<vec3f> }}
    @group(0) @binding(0) var<storage> data: {};
    @compute @workgroup_size(1) fn main() {{ _ = &data; }})",
                     type);
}

TEST_CASE("input files: a text of numbers fills a buffer in its layout") {
  for (const char* text :
       {"1 2.5 3 4", "1\n2.5\n3\n4\n", "\xEF\xBB\xBFx,y\r\n1,2.5\r\n3,4\r\n,\r\n", "1;2.5\r3;4",
        "# A note\n\"1\"\t+2.5f\n3e0\t0x4", "[\n  [1, 2.5],\n  [3, 4]\n]", "[[1,2.5],[3,4]]"}) {
    CAPTURE(text);
    CHECK(value_of(with_file(reading("array<vec2f>"), text)).buffers[0].bytes.as<float>() ==
          std::vector<float>{1, 2.5, 3, 4});
  }
  CHECK(value_of(with_file(reading("List"), "9\n1 2 3\n4 5 6")).buffers[0].bytes.as<float>() ==
        std::vector<float>{9, 0, 0, 0, 1, 2, 3, 0, 4, 5, 6, 0});
  for (const auto& [contents, name] :
       {std::pair("1 2\n", "a.bin"), {"333?", "a.dat"}, {"Word", "a.txt"}}) {
    CHECK(value_of(with_file(reading("array<u32>"), contents, name)).buffers[0].bytes ==
          Blob::of(std::string_view(contents)));
  }
}

TEST_CASE("input files: numbers that could be misread are refused with the cause") {
  for (const auto& [type, text, cause] :
       {std::tuple("array<f32>", "1,5\n2\n", "may be one number or two"),
        {"array<f32>", "1\n#N/A\n2", "line 2 has '#N/A'"},
        {"array<f32>", "1.0,,2", "line 1 has ''"},
        {"array<f32>", "id,value\n1,0.5", "has 2 columns"},
        {"array<vec4f>", "1 2 3\n1 2 3\n1 2 3\n1 2 3", "has 3 columns"},
        {"array<vec2f>", "1 2 3", "has 3 numbers"},
        {"array<f32, 2>", "1 2 3", "takes 2"},
        {"array<Item>", "-1 2", "-1 is not a value of type u32"}}) {
    check_fails(with_file(reading(type), text), FailureKind::usage, cause);
  }
  check_fails(with_file(reading("array<f32>"), {'\xFF', '\xFE', '1'}, "a.csv"), FailureKind::usage,
              "UTF-16");
}

TEST_CASE("input files: an attribute takes its vertices from bytes or from numbers") {
  const std::string wgsl = R"(
    @vertex fn main(@location(0) data: vec2f) -> @builtin(position) vec4f {
      return vec4f(data, 0, 1);
    })";
  const std::vector<float> corners{-1, -1, 3, -1, -1, 3};
  const std::string raw(reinterpret_cast<const char*>(corners.data()), 24);
  for (const std::string& contents : {raw, std::string("-1 -1\n3 -1\n-1 3\n")}) {
    const Inputs inputs = value_of(with_file(wgsl, contents));
    CHECK(inputs.draw->call.vertices == 3);
    CHECK(inputs.draw->attributes[0].bytes.as<float>() == corners);
    CHECK(inputs.unused.empty());
  }
  check_fails(with_file(wgsl, raw.substr(4)), FailureKind::usage, "takes 8 for each vertex");
  check_fails(with_file(wgsl, raw, "a.bin", "draw.call = { vertices = 6 }"), FailureKind::usage,
              "needs 6 of 'data', and its file has 3");
  CHECK(Pipeline(wgsl, "textures.data.pattern = 'sky'").inputs.unused.contains("data"));
}

TEST_CASE("input files: a value out of range is set aside, however it is given") {
  const std::string wgsl = R"(
    enable f16;
    struct Mixed { count: u32, weight: f32, small: f16 }
    @group(0) @binding(0) var<storage> all: array<Mixed, 2>;
    @vertex fn main(@location(0) id: u32) -> @builtin(position) vec4f {
      return vec4f(all[id].weight);
    })";
  for (const auto& [value, cause] :
       {std::pair("'all[0]' = [-1, 2, 3]", "-1 is not a value of type u32"),
        {"all = 0.5", "0.5 is not a value of type u32"},
        {"all = [1, 2, 3, 4, 5, 65520]", "65520 is not a value of type f16"},
        {"'all[].weight' = 1e39", "1e+39 is not a value of type f32"},
        {"id = [1, 2, -3]", "-3 is not a value of type u32"}}) {
    const Pipeline pipeline(wgsl, std::string("[values]\n") + value);
    REQUIRE(pipeline.inputs.unused.size() == 1);
    CHECK(pipeline.inputs.unused.begin()->second == cause);
  }
  CHECK(Pipeline(wgsl, "values.all = [4294967295, 3.4028235e38, 65504, 0, inf, nan]")
            .inputs.unused.empty());
}

}  // namespace
}  // namespace shadestep::test

// Parts of buffers and textures as bindings, and the formats that only textures have.

#include "renderer/image/picture.h"
#include "tests/renderer/device/small_jobs.h"

namespace shadestep::test {
namespace {

Job viewing_job(std::string_view type, std::string_view expression, const Texture& texture,
                const TextureView& view) {
  return {{Blob::of(Floats(4))},
          {texture},
          {{Filter::nearest, Filter::nearest}},
          {computing(fmt::format(R"(
             @group(0) @binding(0) var<storage, read_write> out: vec4f;
             @group(0) @binding(1) var t: {};
             @group(0) @binding(2) var s: sampler;)",
                                 type),
                     fmt::format("out = vec4f({});", expression),
                     {{.kind = BindingKind::writable_buffer},
                      {.kind = BindingKind::sampled_texture, .view = view},
                      {.kind = BindingKind::sampler}})}};
}

Floats viewed(std::string_view type, std::string_view expression, const Texture& texture,
              const TextureView& view = {}) {
  return run_on_device(viewing_job(type, expression, texture, view)).buffers[0].as<float>();
}

TEST_CASE("a part of a buffer is bound at any offset") {
  for (const uint32_t words : {1U, 64U}) {
    Words given(72, 7);
    given[words + 1] = 30;
    const Job job{{Blob::of(given), Blob::of(given)},
                  {},
                  {},
                  {computing(R"(@group(0) @binding(0) var<storage, read_write> out: array<u32>;
                                @group(0) @binding(1) var<uniform> pair: vec2u;)",
                             "out[0] = arrayLength(&out); out[1] += pair.y;",
                             {{{}, BindingKind::writable_buffer, 0, words * uint64_t{4}, 12},
                              {{}, BindingKind::uniform_buffer, 1, words * uint64_t{4}}})}};
    given[words] = 3;
    given[words + 1] = 60;
    CHECK(run_on_device(job).buffers[0].as<uint32_t>() == given);
  }
}

TEST_CASE("a view picks levels, layers, a dimension, sRGB and an aspect") {
  using enum TextureDimension;
  const Texture layers = with_counting_bytes({d2_array, TextureFormat::r8uint, {}, 2, 2, 1, 8, 2});
  const char* corner =
      "vec4(textureLoad(t, vec2(0), 0).x, textureNumLevels(t), textureDimensions(t))";
  CHECK(viewed("texture_2d<u32>", corner, layers, {.dimension = d2, .first_layer = 3}) ==
        Floats{13, 2, 2, 2});
  CHECK(viewed("texture_2d<u32>", corner, layers,
               {.dimension = d2, .first_level = 1, .first_layer = 3}) == Floats{36, 1, 1, 1});
  CHECK(viewed("texture_2d_array<u32>", "f32(textureNumLayers(t))", layers,
               {.first_layer = 3})[0] == 5);
  CHECK(viewed("texture_cube<u32>", "textureGather(0, t, s, vec3(0, -1, 0))", layers,
               {.dimension = cube, .first_layer = 2}) == Floats{23, 24, 22, 21});

  const char* load = "textureLoad(t, vec2(0), 0)";
  const Texture grey{.texels = Blob::of(Words{0x80})};
  CHECK(viewed("texture_2d<f32>", load, grey, {.format = TextureFormat::rgba8unorm_srgb})[0] ==
        doctest::Approx(0.2159).epsilon(0.01));
  const Texture both{.format = TextureFormat::depth24plus_stencil8,
                     .texels = Blob::of(Words{std::bit_cast<uint32_t>(0.25F), 77})};
  CHECK(viewed("texture_depth_2d", load, both)[0] == 0.25);
  CHECK(viewed("texture_2d<u32>", load, both, {.aspect = Aspect::stencil_only})[0] == 77);
  check_fails(shared_runner().run(viewing_job("texture_2d<u32>", load, layers, {})),
              FailureKind::usage,
              "expects a 2d texture of u32 at @group(0) @binding(1), and the inputs have a "
              "2d_array texture of r8uint");
}

TEST_CASE("one level is stored to while another is read, also in bgra8unorm") {
  const Job job{
      {},
      {with_counting_bytes({.format = TextureFormat::bgra8unorm, .width = 2, .levels = 2})},
      {},
      {computing(R"(@group(0) @binding(0) var above: texture_2d<f32>;
                              @group(0) @binding(1) var below: texture_storage_2d<bgra8unorm, write>;)",
                 "textureStore(below, vec2(0), vec4(1, textureLoad(above, vec2(1, 0), 0).rgb));",
                 {{.kind = BindingKind::sampled_texture, .view = {.levels = 1}},
                  {.kind = BindingKind::writable_texture, .view = {.first_level = 1}}})}};
  CHECK(run_on_device(job).textures[0].texels.as<uint8_t>() ==
        Octets{1, 2, 3, 4, 5, 6, 7, 8, 6, 7, 255, 5});
}

TEST_CASE("a shared exponent is written and read as the device reads it") {
  uint32_t bits = 0;
  encode_texel(TextureFormat::rgb9e5ufloat, {1, 0.5, 3}, reinterpret_cast<uint8_t*>(&bits));
  CHECK(bits == (128U | 64U << 9U | 384U << 18U | 17U << 27U));
  const Texture texture{.format = TextureFormat::rgb9e5ufloat, .texels = Blob::of(Words{bits})};
  CHECK(texel_at(texture, 0, 0) == Texel{1, 0.5, 3, 1});
  CHECK(viewed("texture_2d<f32>", "textureLoad(t, vec2(0), 0)", texture) == Floats{1, 0.5, 3, 1});
}

// Its channels hold different values in each texel, which any format can.
Texture with_distinct_texels(Texture texture) {
  const TexelLayout layout = texel_layout(texture.format);
  Octets bytes(level_offset(texture, texture.levels));
  for (size_t i = 0; i < bytes.size() / layout.bytes; ++i) {
    const double value = static_cast<double>(i + 1) / (layout.is_integer() ? 1 : 64);
    encode_texel(texture.format,
                 {value, layout.stencil ? 255 - 7.0 * static_cast<double>(i) : value, 0, 1},
                 &bytes[i * layout.bytes]);
  }
  texture.texels = Blob(bytes);
  return texture;
}

TEST_CASE("every format goes in and comes back whole and as a picture, or is refused by name") {
  const DeviceInfo device = value_of(shared_runner().device());
  for (size_t index = 0; index < spellings(TextureFormat{}).size(); ++index) {
    const auto format = static_cast<TextureFormat>(index);
    INFO(std::string(spelling(format)));
    const TexelLayout layout = texel_layout(format);
    const Texture shape{TextureDimension::d2_array, format, {}, 3U * layout.block_width,
                        layout.block_height,        1,      2,  2};
    const Texture given =
        layout.is_compressed() ? with_counting_bytes(shape) : with_distinct_texels(shape);
    const std::string feature = spelling(format).starts_with("bc") ? "textureCompressionBC"
                                : spelling(format).starts_with("astc")
                                    ? "textureCompressionASTC_LDR"
                                    : "textureCompressionETC2";
    if (layout.is_compressed() && !device.features.at(feature)) {
      check_fails(shared_runner().run({.textures = {given}}, {.looks = {{{texture_id(0)}}}}),
                  FailureKind::unsupported,
                  fmt::format("{} needs the feature {}", spelling(format), feature));
      continue;
    }
    CHECK(seen_on_device(given) == given);
    const Texture texels = seen_on_device(given, {.decompress = true});
    CHECK_FALSE(texel_layout(texels.format).is_compressed());
    CHECK(to_picture(texels, default_view(texels)).rgba.size() ==
          size_t{4} * shape.width * shape.height);
  }
}

TEST_CASE("a texture may be wider than any target") {
  const uint64_t most = value_of(shared_runner().device()).limits.at("maxImageDimension2D");
  const Texture given = with_counting_bytes({.width = static_cast<uint32_t>(most)});
  CHECK(seen_on_device(given) == given);
}

TEST_CASE("multisampled colour, depth and stencil go in and come back whole") {
  using enum TextureFormat;
  for (const TextureFormat format : {rgba8unorm_srgb, rgba16float, rg16sint, rgb10a2unorm, stencil8,
                                     depth16unorm, depth24plus, depth32float_stencil8}) {
    INFO(std::string(spelling(format)));
    const Texture given =
        with_distinct_texels({.format = format, .width = 3, .height = 2, .samples = 4});
    CHECK(seen_on_device(given).texels.as<uint8_t>() == given.texels.as<uint8_t>());
  }
}

TEST_CASE("the device decodes compressed blocks") {
  // Red and blue as the two colours. The first block has blue only at 1, 0; the second is all blue.
  const Texture blocks{TextureDimension::d2_array,
                       TextureFormat::bc1_rgba_unorm,
                       {},
                       4,
                       4,
                       1,
                       2,
                       1,
                       1,
                       Blob::of(Words{0x001F'F800, 0b0100, 0x001F'F800, 0x5555'5555})};
  constexpr Texel red{1, 0, 0, 1};
  constexpr Texel blue{0, 0, 1, 1};
  const Texture texels = seen_on_device(blocks, {.decompress = true});
  CHECK(texel_at(texels, 0, 0) == red);
  CHECK(texel_at(texels, 1, 0) == blue);
  CHECK(texel_at(texels, 0, 0, 1) == blue);
  CHECK(texel_at(seen_on_device(blocks, {.area = Area{1, 0, 1, 1}}), 0, 0) == blue);
  CHECK(viewed("texture_2d_array<f32>", "textureLoad(t, vec2(2), 0, 0)", blocks) ==
        Floats{1, 0, 0, 1});
}

}  // namespace
}  // namespace shadestep::test

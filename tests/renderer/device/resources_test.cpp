// Each kind of resource reaches the shader, and what the shader writes comes back.

#include <fmt/core.h>

#include "tests/renderer/device/on_device.h"

namespace shadestep::test {
namespace {

using enum BindingKind;

// Each texel's channels all hold its own number among the texels.
Texture numbered(Texture texture) {
  const size_t bytes = texel_layout(texture.format).bytes;
  std::vector<uint8_t> texels(level_offset(texture, texture.levels));
  for (size_t i = 0; i < texels.size() / bytes; ++i) {
    const double value = static_cast<double>(i) / (texel_layout(texture.format).depth ? 4 : 1);
    encode_texel(texture.format, {value, value, value, value}, &texels[i * bytes]);
  }
  texture.texels = Blob(texels);
  return texture;
}

// `expression` reads the texture `t`, perhaps through the sampler `s`.
float read_texture(std::string_view type, std::string_view expression, const Texture& texture,
                   const Sampler& state = {}) {
  const StageCode code = stage_code(
      fmt::format(R"(
    @group(0) @binding(0) var<storage, read_write> out: f32;
    @group(0) @binding(1) var t: {};
    @group(0) @binding(2) var s: {};
    @compute @workgroup_size(1) fn main() {{ out = f32({}); }})",
                  type, state.comparison ? "sampler_comparison" : "sampler", expression));
  const Job job{
      {Blob::of(std::array{-1.0F})},
      {texture},
      {state},
      {Dispatch{
          code,
          {{{0, 0}, writable_buffer, 0}, {{0, 1}, sampled_texture, 0}, {{0, 2}, sampler, 0}}}}};
  return run_on_device(job).buffers[0].as<float>()[0];
}

TEST_CASE("buffers are bound at their exact size, beside push constants") {
  const StageCode code = stage_code(R"(
    @group(0) @binding(7) var<uniform> scale: u32;
    @group(2) @binding(0) var<storage> from_host: array<u32>;
    @group(2) @binding(1) var<storage, read_write> out: array<u32>;
    var<immediate> bias: u32;
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
      out[id.y] = from_host[id.y] * scale + bias + arrayLength(&from_host) * 1000;
    })");
  const Job job{.buffers = {Blob::of(std::array{10U}), Blob::of(std::array{1U, 2U, 3U}),
                            Blob::of(std::array{0U, 0U, 9U})},
                .calls = {Dispatch{code,
                                   {{{0, 7}, uniform_buffer, 0},
                                    {{2, 0}, read_only_buffer, 1},
                                    {{2, 1}, writable_buffer, 2}},
                                   {5, 0, 0, 0},
                                   {1, 2, 1}}}};
  const Result result = run_on_device(job);
  CHECK(result.buffers[2].as<uint32_t>() == std::vector<uint32_t>{3015, 3025, 9});
  CHECK(result.buffers[1].data() == job.buffers[1].data());
}

TEST_CASE("levels, layers, slices, faces and samples lie where Texture says") {
  using enum TextureDimension;
  constexpr TextureFormat format = TextureFormat::r32float;
  CHECK(read_texture("texture_1d<f32>", "textureLoad(t, 2, 0).r", numbered({d1, format, {}, 4})) ==
        2);
  CHECK(read_texture("texture_2d_array<f32>", "textureLoad(t, vec2(1, 0), 2, 1).r",
                     numbered({d2_array, format, {}, 4, 4, 1, 3, 2})) == 4 * 4 * 3 + 2 * 2 * 2 + 1);
  CHECK(read_texture("texture_3d<u32>", "textureLoad(t, vec3(1, 0, 1), 0).r",
                     numbered({d3, TextureFormat::r8uint, {}, 2, 2, 2})) == 5);
  CHECK(read_texture("texture_cube_array<f32>", "textureSampleLevel(t, s, vec3(0, -1, 0), 1, 0).r",
                     numbered({cube_array, format, {}, 1, 1, 1, 12}),
                     {Filter::nearest, Filter::nearest}) == 9);
  CHECK(read_texture("texture_multisampled_2d<f32>", "textureLoad(t, vec2(1, 0), 2).r",
                     numbered({.format = format, .width = 2, .samples = 4})) == 5);
  CHECK(read_texture("texture_depth_multisampled_2d", "textureLoad(t, vec2(0), 3)",
                     numbered({.format = TextureFormat::depth32float, .samples = 4})) == 0.75);
}

TEST_CASE("samplers filter, wrap, compare and decode sRGB") {
  const Texture ramp = numbered({.format = TextureFormat::r16float, .width = 4});
  const char* between = "textureSampleLevel(t, s, vec2(1.4375, 0.5), 0).r";
  CHECK(read_texture("texture_2d<f32>", between, ramp) == doctest::Approx(1.25).epsilon(0.01));
  CHECK(read_texture("texture_2d<f32>", between, ramp, {Filter::nearest, Filter::nearest}) == 1);
  CHECK(read_texture("texture_2d<f32>", between, ramp, {.address = {AddressMode::clamp_to_edge}}) ==
        3);
  CHECK(read_texture("texture_2d<u32>", "textureGather(0, t, s, vec2(0.5)).y",
                     numbered({.format = TextureFormat::r32uint, .width = 2, .height = 2})) == 3);

  const Texture depths = numbered({.format = TextureFormat::depth32float, .width = 4});
  const char* compare = "textureSampleCompareLevel(t, s, vec2(0.625, 0.5), 0.4)";
  CHECK(read_texture("texture_depth_2d", compare, depths, {.comparison = Comparison::less}) == 1);
  CHECK(read_texture("texture_depth_2d", compare, depths, {.comparison = Comparison::greater}) ==
        0);

  const Texture grey{.format = TextureFormat::rgba8unorm_srgb,
                     .texels = Blob::of(std::array{0x808080U})};
  CHECK(read_texture("texture_2d<f32>", "textureLoad(t, vec2(0), 0).r", grey) ==
        doctest::Approx(0.2159).epsilon(0.01));
}

TEST_CASE("the device reads every texel format as we write it") {
  for (size_t index = 0; index < spellings(TexelFormat{}).size(); ++index) {
    const auto format = static_cast<TextureFormat>(index);
    const TexelLayout layout = texel_layout(format);
    INFO(std::string(spelling(format)));
    const Texel texel = layout.is_integer() ? Texel{7, 5, 3, 2} : Texel{0.75, 0.5, 0.25, 1};
    std::vector<uint8_t> bytes(layout.bytes);
    encode_texel(format, texel, bytes.data());
    const Texel stored = decode_texel(format, bytes.data());
    const char* type = layout.kind == ChannelKind::uint   ? "texture_2d<u32>"
                       : layout.kind == ChannelKind::sint ? "texture_2d<i32>"
                                                          : "texture_2d<f32>";
    CHECK(stored[layout.channels - 1] == doctest::Approx(texel[layout.channels - 1]).epsilon(0.01));
    CHECK(read_texture(type, "dot(vec4f(textureLoad(t, vec2(0), 0)), vec4(1, 10, 100, 1000))",
                       {.format = format, .texels = Blob(bytes)}) ==
          doctest::Approx(stored[0] + stored[1] * 10 + stored[2] * 100 + stored[3] * 1000));
  }
}

TEST_CASE("a storage texture keeps the texels that are not stored") {
  const StageCode code = stage_code(R"(
    @group(0) @binding(0) var t: texture_storage_2d_array<r32sint, read_write>;
    @compute @workgroup_size(1) fn main() { textureStore(t, vec2(0), 1, -textureLoad(t, vec2(1, 0), 1)); })");
  const Texture texture =
      numbered({TextureDimension::d2_array, TextureFormat::r32sint, {}, 2, 1, 1, 2});
  const Result result = run_on_device(
      {.textures = {texture}, .calls = {Dispatch{code, {{{0, 0}, writable_texture, 0}}}}});
  CHECK(result.textures[0].texels.as<int32_t>() == std::vector{0, 1, -3, 3});
}

TEST_CASE("what the device lacks is refused by name, and does not cost the child") {
  Runner& runner = shared_runner();
  const auto dispatch = [](std::string_view size) {
    return Dispatch{stage_code(fmt::format("@compute @workgroup_size({}) fn main() {{}}", size))};
  };
  run_on_device({.calls = {dispatch("1")}});
  const int child = runner.child_id();
  check_fails(runner.run({.calls = {dispatch("256, 256")}}), FailureKind::unsupported,
              "maxComputeWorkGroupInvocations");
  Job job{.calls = {dispatch("1")}};
  job.dispatch()->workgroup_bytes = 1U << 30U;
  check_fails(runner.run(job), FailureKind::unsupported, "maxComputeSharedMemorySize");
  check_fails(runner.run({.textures = {{.width = 1U << 20U}}}), FailureKind::unsupported,
              "maxImageDimension2D");

  const StageCode far = stage_code(R"(
    @group(1000) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(1) fn main() { out = 1; })");
  job = {.buffers = {Blob::of(std::array{0U})},
         .calls = {Dispatch{far, {{{1000, 0}, writable_buffer, 0}}}}};
  check_fails(runner.run(job), FailureKind::unsupported, "maxBoundDescriptorSets");
  job.dispatch()->bindings[0].kind = uniform_buffer;
  check_fails(runner.run(job), FailureKind::usage,
              "expects a storage buffer at @group(1000) @binding(0)");
  CHECK(runner.child_id() == child);
}

}  // namespace
}  // namespace shadestep::test

// Copies and clears.

#include "tests/renderer/device/small_jobs.h"

namespace shadestep::test {
namespace {

Octets texels_left(const Job& job, uint32_t texture = 0) {
  return run_on_device(job).textures[texture].texels.as<uint8_t>();
}

Octets bytes_left(const Job& job, uint32_t buffer = 0) {
  return run_on_device(job).buffers[buffer].as<uint8_t>();
}

TEST_CASE("ranges of buffers are copied and cleared") {
  Job job{.buffers = {counting_bytes(10), Blob(Octets(4, 99))},
          .calls = {Copy{RowsInBuffer{1, 1}, RowsInBuffer{0, 2}, 2}, Clear{buffer_id(0), 4, 4}}};
  CHECK(bytes_left(job) == Octets{1, 2, 99, 99, 0, 0, 0, 0, 9, 10});
  job.calls = {Clear{buffer_id(0), 8}, Copy{RowsInBuffer{0}, RowsInBuffer{0, 5}, 0}};
  CHECK(bytes_left(job) == Octets{1, 2, 3, 4, 5, 6, 7, 8, 0, 0});
}

TEST_CASE("padded rows go into layers and slices, and out again") {
  using enum TextureDimension;
  for (const Texture& shape : {Texture{d2_array, TextureFormat::r8uint, {}, 2, 2, 1, 3},
                               Texture{d3, TextureFormat::r8uint, {}, 2, 2, 3}}) {
    const Job job{{counting_bytes(16), Blob(Octets(8))},
                  {shape},
                  {},
                  {Copy{RowsInBuffer{0, 1, 3, 3}, TexelOrigin{0, 0, {1, 0, 1}}, 0, {1, 2, 2}},
                   Copy{TexelOrigin{0, 0, {0, 1, 1}}, RowsInBuffer{1, 1, 4}, 0, {2, 1, 2}}}};
    CHECK(texels_left(job) == Octets{0, 0, 0, 0, 0, 2, 0, 5, 0, 11, 0, 14});
    CHECK(bytes_left(job, 1) == Octets{0, 0, 5, 0, 0, 0, 14, 0});
  }
}

TEST_CASE("texels are copied between levels and dimensions") {
  using enum TextureDimension;
  constexpr TextureFormat format = TextureFormat::r8uint;
  const Job job{
      .textures = {with_counting_bytes({d2_array, format, {}, 2, 1, 1, 2, 2}),
                   {d3, format, {}, 1, 1, 3},
                   {d1, format, {}, 3}},
      .calls = {Copy{TexelOrigin{0, 1}, TexelOrigin{1, 0, {0, 0, 1}}, 0, {1, 1, 2}},
                Copy{TexelOrigin{0, 0, {0, 0, 1}}, TexelOrigin{2, 0, {1, 0, 0}}, 0, {2, 1, 1}},
                Copy{TexelOrigin{1, 0, {0, 0, 2}}, TexelOrigin{0}}}};
  CHECK(texels_left(job, 1) == Octets{0, 5, 6});
  CHECK(texels_left(job, 2) == Octets{0, 3, 4});
  CHECK(texels_left(job, 0) == Octets{6, 2, 3, 4, 5, 6});
}

TEST_CASE("depth and stencil are copied and cleared apart or together") {
  constexpr auto quarter = std::bit_cast<uint32_t>(0.25F);
  constexpr auto half = std::bit_cast<uint32_t>(0.5F);
  const Texture both{.format = TextureFormat::depth32float_stencil8, .width = 2};
  const Job job{
      {Blob::of(Words(3))},
      {both, both},
      {},
      {Clear{.resource = texture_id(0), .value = {0.25, 9}},
       Copy{TexelOrigin{0}, TexelOrigin{1}, 0, {2, 1, 1}},
       Clear{.resource = texture_id(0), .view = {.aspect = Aspect::depth_only}, .value = {0.5, 1}},
       Clear{.resource = texture_id(1), .view = {.aspect = Aspect::stencil_only}, .value = {1, 3}},
       Copy{TexelOrigin{.aspect = Aspect::depth_only}, RowsInBuffer{}, 0, {2, 1, 1}},
       Copy{TexelOrigin{.texture = 1, .aspect = Aspect::stencil_only},
            RowsInBuffer{0, 8},
            0,
            {2, 1, 1}}}};
  const Result result = run_on_device(job);
  CHECK(result.textures[0].texels.as<uint32_t>() == Words{half, 9, half, 9});
  CHECK(result.textures[1].texels.as<uint32_t>() == Words{quarter, 3, quarter, 3});
  CHECK(result.buffers[0].as<uint32_t>() == Words{half, half, 0x0303});
}

TEST_CASE("compressed blocks are copied, also of a level that is smaller than one") {
  const Texture shape{
      .format = TextureFormat::bc1_rgba_unorm, .width = 8, .height = 4, .levels = 3};
  const Job job{{counting_bytes(16)},
                {shape},
                {},
                {Copy{RowsInBuffer{0, 8}, TexelOrigin{0, 2}, 0, {4, 4, 1}},
                 Copy{TexelOrigin{0, 2}, TexelOrigin{0, 0, {4, 0, 0}}, 0, {4, 4, 1}}}};
  CHECK(run_on_device(job).textures[0].texels.as<uint32_t>() ==
        Words{0, 0, 0x0C0B0A09, 0x100F0E0D, 0, 0, 0x0C0B0A09, 0x100F0E0D});
}

TEST_CASE("a view is cleared to a value") {
  using enum TextureDimension;
  const auto cleared_to = [](const Texture& texture, const TextureView& view, const Texel& value) {
    return texels_left({.textures = {with_counting_bytes(texture)},
                        .calls = {Clear{.resource = texture_id(0), .view = view, .value = value}}});
  };
  CHECK(cleared_to({d2_array, TextureFormat::r8sint, {}, 2, 1, 1, 2, 2}, {.first_layer = 1},
                   {-500}) == Octets{1, 2, 128, 128, 5, 128});
  CHECK(cleared_to({d3, TextureFormat::r8unorm, {}, 3, 1, 2}, {.dimension = d2, .first_layer = 1},
                   {0.2}) == Octets{1, 2, 3, 51, 51, 51});
  CHECK(cleared_to({.format = TextureFormat::r8uint, .samples = 4}, {}, {7}) == Octets(4, 7));
  const Texel value{0.2159, 0, 1, 0.2};
  const Texture srgb{.format = TextureFormat::rgba8unorm_srgb};
  CHECK(cleared_to(srgb, {}, value) == Octets{128, 0, 255, 51});
  CHECK(cleared_to({}, {.format = srgb.format}, value) == Octets{128, 0, 255, 51});
  CHECK(cleared_to(srgb, {.format = TextureFormat::rgba8unorm}, value) == Octets{55, 0, 255, 51});
}

}  // namespace
}  // namespace shadestep::test

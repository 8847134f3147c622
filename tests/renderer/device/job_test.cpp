// Jobs as data: texel formats, archives, flaws and the choice of a device. Nothing here runs.

#include <doctest/doctest.h>

#include <cmath>

#include "renderer/job/archive.h"
#include "renderer/job/device_info.h"
#include "renderer/job/soundness.h"

namespace shadestep {
namespace {

uint32_t encoded(TextureFormat format, const Texel& texel) {
  uint32_t word = 0;
  encode_texel(format, texel, reinterpret_cast<uint8_t*>(&word));
  return word;
}

Job sample_job(const Blob& bytes) {
  return {.buffers = {bytes, bytes},
          .textures =
              {{.width = 2, .height = 2, .levels = 2, .texels = Blob(std::vector<uint8_t>(20, 7))},
               {.format = TextureFormat::depth32float}},
          .samplers = {{.comparison = Comparison::less}},
          .calls = {Dispatch{{{}, "main"}, {{{1, 2}, BindingKind::writable_buffer, 1}}, {1, 2, 3}},
                    Draw{.vertex_buffers = {{0, 4, 8, true, {{3, 0, VertexFormat::uint32x2}}}},
                         .viewport = Viewport{-1, -2, 3, 4},
                         .colors = {{.location = 1,
                                     .attachment = {0, 1},
                                     .clear = Texel{1, 2, 3, 4},
                                     .blend = Blend{}}},
                         .depth = DepthTarget{.attachment = {1}, .clear = 0.5F}}}};
}

TEST_CASE("texels have the bits that their formats specify") {
  CHECK(encoded(TextureFormat::rgba8unorm, {1, 0, 0.2, 7}) == 0xff3300ff);
  CHECK(encoded(TextureFormat::bgra8unorm, {1, 0, 0.2, 0}) == 0x00ff0033);
  CHECK(encoded(TextureFormat::rg16snorm, {-3, 1}) == 0x7fff8001);
  CHECK(encoded(TextureFormat::rg8sint, {-1, 500}) == 0x7fff);
  CHECK(encoded(TextureFormat::rg16float, {1, -2}) == 0xc0003c00);
  CHECK(encoded(TextureFormat::rgb10a2uint, {1, 2, 3, 2}) ==
        (1U | 2U << 10U | 3U << 20U | 2U << 30U));
  CHECK(encoded(TextureFormat::rg11b10ufloat, {1, -1, 2}) == (15U << 6U | 16U << 27U));
  CHECK(encoded(TextureFormat::r8unorm, {NAN}) == 0);
}

TEST_CASE("an archive gives a job back, and holds shared bytes once") {
  const Blob large(std::vector<uint8_t>(10000, 1));
  const Job job = sample_job(large);
  BlobTable sent;
  BlobTable received;
  Archive first = Archive::for_writing(&sent);
  first.write(job);
  CHECK(first.written().size() < 11000);
  Archive reader = Archive::for_reading(first.written(), &received);
  CHECK(reader.read<Job>() == job);

  Archive second = Archive::for_writing(&sent);
  second.write(job);
  CHECK(second.written().size() < 1000);
  CHECK(Archive::for_reading(second.written(), &received).read<Job>() == job);
}

TEST_CASE("an archive that is cut short anywhere is refused") {
  Archive archive = Archive::for_writing();
  archive.write(sample_job(Blob(std::vector<uint8_t>(16))));
  for (size_t size = 0; size < archive.written().size(); ++size) {
    CHECK_THROWS_AS(Archive::for_reading(std::span(archive.written()).first(size)).read<Job>(),
                    MalformedArchive);
  }
}

TEST_CASE("a job's flaws are named") {
  Job job = sample_job(Blob(std::vector<uint8_t>(16)));
  CHECK_FALSE(find_flaw(job).has_value());
  std::string expected;
  SUBCASE("texels") {
    job.textures[0].levels = 1;
    expected = "a texture has the wrong number of bytes for its size";
  }
  SUBCASE("binding") {
    job.dispatch()->bindings[0].resource = 2;
    expected = "a binding has no resource";
  }
  SUBCASE("indices") {
    job.draw()->indices = IndexBuffer{0, 8};
    expected = "the draw goes beyond the end of the index buffer";
  }
  CHECK(find_flaw(job).value_or("") == expected);
}

TEST_CASE("a device is chosen by index, by name or by speed") {
  const std::vector<DeviceInfo> devices{{0, "llvmpipe (LLVM 15)", "CPU"},
                                        {1, "Old Card", "discrete GPU", "", "", "too old"},
                                        {2, "Laptop 1000", "integrated GPU"}};
  CHECK(choose_device(devices, "")->index == 2);
  CHECK(choose_device(devices, "0")->index == 0);
  CHECK(choose_device(devices, "Lavapipe")->index == 0);
  CHECK(choose_device(devices, "LAPTOP")->index == 2);
  CHECK(choose_device(devices, "1").failure().kind == FailureKind::device);
  CHECK(choose_device(devices, "3").failure().kind == FailureKind::usage);
}

}  // namespace
}  // namespace shadestep

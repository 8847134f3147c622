// Vertex formats, indices and indirect calls.

#include "tests/renderer/device/small_jobs.h"

namespace shadestep::test {
namespace {

// Each vertex is a point in the pixel with its index, which it gives its instance's index plus 1.
Job points_job() {
  constexpr std::string_view shader = R"(
    struct Point { @builtin(position) at: vec4f, @location(0) @interpolate(flat) tag: u32 }
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) instance: u32) -> Point {
      return Point(vec4(f32(i) * 0.5 - 0.75, 0, 0, 1), instance + 1);
    }
    @fragment fn fs(point: Point) -> @location(0) u32 { return point.tag; })";
  return {.textures = {{.format = TextureFormat::r32uint, .width = 4}},
          .calls = {Draw{.vertex = stage_code(shader, "vs"),
                         .fragment = stage_code(shader, "fs"),
                         .topology = Topology::point_list,
                         .colors = {{.clear = Texel{}}}}}};
}

Words tags_left(const Job& job) { return run_on_device(job).textures[0].texels.as<uint32_t>(); }

TEST_CASE("vertex formats have the values that WebGPU gives them") {
  using enum VertexFormat;
  const Words bits{0x807F'FF00, 0xC000'3C00, 0x6007'FE00};
  const auto* bytes = reinterpret_cast<const uint8_t*>(bits.data());
  CHECK(decode_vertex(uint8x2, bytes) == Texel{0, 255, 0, 1});
  CHECK(decode_vertex(sint8x4, bytes) == Texel{0, -1, 127, -128});
  CHECK(decode_vertex(snorm8x4, bytes) == Texel{0, -1.0 / 127, 1, -1});
  CHECK(decode_vertex(unorm8x4_bgra, bytes) == Texel{127.0 / 255, 1, 0, 128.0 / 255});
  CHECK(decode_vertex(float16x2, bytes + 4) == Texel{1, -2, 0, 1});
  CHECK(decode_vertex(uint32x3, bytes) == Texel{0x807F'FF00, 0xC000'3C00, 0x6007'FE00, 1});
  CHECK(decode_vertex(snorm10_10_10_2, bytes + 8) == Texel{-1, 1, -1, 1});
  CHECK(decode_vertex(unorm10_10_10_2, bytes + 8) ==
        Texel{512.0 / 1023, 511.0 / 1023, 512.0 / 1023, 1.0 / 3});
}

TEST_CASE("the device reads every vertex format as we do") {
  const Blob bytes = Blob::of(Words{0, 0x3C81'B802, 0xC103'4084, 0x4205'BE06, 0xBF07'3A88});
  for (size_t index = 0; index < spellings(VertexFormat{}).size(); ++index) {
    const auto format = static_cast<VertexFormat>(index);
    INFO(std::string(spelling(format)));
    const ChannelKind kind = vertex_layout(format).kind;
    const std::string shader = fmt::format(R"(
      struct Point {{ @builtin(position) at: vec4f, @location(0) @interpolate(flat) value: vec4f }}
      @vertex fn vs(@location(0) value: vec4<{}>) -> Point {{ return Point(vec4(0, 0, 0, 1), vec4f(value)); }}
      @fragment fn fs(point: Point) -> @location(0) vec4f {{ return point.value; }})",
                                           kind == ChannelKind::uint   ? "u32"
                                           : kind == ChannelKind::sint ? "i32"
                                                                       : "f32");
    const Job job{{bytes},
                  {{.format = TextureFormat::rgba32float}},
                  {},
                  {Draw{.vertex = stage_code(shader, "vs"),
                        .fragment = stage_code(shader, "fs"),
                        .vertex_buffers = {{.attributes = {{0, 4, format}}}},
                        .vertex_count = 1,
                        .topology = Topology::point_list,
                        .colors = {{}}}}};
    const Outcome<Result> result = shared_runner().run(job, 60);
    if (!result && format == VertexFormat::snorm10_10_10_2) {  // Vulkan does not promise it.
      check_fails(result, FailureKind::unsupported, "snorm10-10-10-2");
      continue;
    }
    const Texel read = texel_at(value_of(result).textures[0], 0, 0);
    for (size_t i = 0; i < 4; ++i) {
      CHECK(read[i] == doctest::Approx(decode_vertex(format, bytes.data() + 4)[i]));
    }
  }
}

TEST_CASE("the highest index restarts a strip, in 16 and in 32 bits") {
  Job job{.textures = {{.format = TextureFormat::r32float, .width = 3}},
          .calls = {covering("vec4f(1)")}};
  Draw& draw = *job.draw();
  draw.vertex = stage_code(R"(
    @vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4(f32(i / 2) / 1.5 - 1, f32(i & 1) * 3 - 1, 0, 1);
    })");
  draw.topology = Topology::triangle_strip;
  draw.vertex_count = 9;
  job.buffers = {Blob::of(std::vector<uint16_t>{9, 0, 1, 2, 3, 0xFFFF, 4, 5, 6, 7})};
  draw.indices = IndexBuffer{0, 2, 0, IndexFormat::uint16};
  CHECK(run_on_device(job).textures[0].texels.as<float>() == Floats{1, 0, 1});
  job.buffers = {Blob::of(Words{2, 3, 4, 5, ~0U, 6, 7, 8, 9})};
  draw.indices = IndexBuffer{0, 0, -2};
  CHECK(run_on_device(job).textures[0].texels.as<float>() == Floats{1, 0, 1});
}

TEST_CASE("an indirect draw takes what a dispatch wrote") {
  Job job = points_job();
  job.buffers = {Blob::of(Words(5))};
  job.draw()->indirect = BufferOffset{0, 4};
  job.calls.insert(
      job.calls.begin(),
      computing("@group(0) @binding(0) var<storage, read_write> given: array<u32, 5>;",
                "given = array(9u, 2, 1, 1, 6);", {{.kind = BindingKind::writable_buffer}}));
  CHECK(tags_left(job) == Words{0, 7, 7, 0});
}

TEST_CASE("an indirect draw whose indices would run out draws nothing") {
  Job job = points_job();
  job.draw()->indirect = BufferOffset{0};
  job.draw()->indices = IndexBuffer{1, 4, 0, IndexFormat::uint16};
  const auto tags_with = [&](uint32_t count, uint32_t first) {
    job.buffers = {Blob::of(Words{count, 1, first, 1, 0}),
                   Blob::of(std::vector<uint16_t>{9, 9, 1, 2, 0})};
    return tags_left(job);
  };
  CHECK(tags_with(2, 1) == Words{0, 1, 0, 1});
  CHECK(tags_with(3, 1) == Words(4));
  CHECK(tags_with(2, ~0U) == Words(4));
  CHECK(tags_with(~0U, 2) == Words(4));
}

TEST_CASE("an indirect dispatch past the device's limit runs nothing") {
  Job job{.calls = {computing("@group(0) @binding(0) var<storage, read_write> runs: atomic<u32>;",
                              "atomicAdd(&runs, 1);", {{.kind = BindingKind::writable_buffer}})}};
  job.dispatch()->indirect = BufferOffset{1, 4};
  const auto runs_with = [&](uint32_t y) {
    job.buffers = {Blob::of(Words{0}), Blob::of(Words{9, 2, y, 5})};
    return run_on_device(job).buffers[0].as<uint32_t>()[0];
  };
  const uint64_t most = value_of(shared_runner().device()).limits.at("maxComputeWorkGroupCount[1]");
  CHECK(runs_with(3) == 30);
  CHECK(runs_with(static_cast<uint32_t>(most) + 1) == 0);
}

TEST_CASE("an attribute that the draw lacks is refused") {
  Job job = points_job();
  job.draw()->vertex = stage_code(
      "@vertex fn main(@location(3) at: vec4f) -> @builtin(position) vec4f { return at; }");
  check_fails(shared_runner().run(job), FailureKind::usage,
              "expects an attribute of f32 at @location(3)");
}

}  // namespace
}  // namespace shadestep::test

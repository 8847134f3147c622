// Each piece of a draw's state does what WebGPU says.

#include <cmath>

#include "tests/renderer/device/on_device.h"

namespace shadestep::test {
namespace {

// A counter-clockwise triangle over the bottom left half of a 4x4 picture, at a depth of 0.5.
Draw half_picture(std::string_view fragment =
                      "@fragment fn main() -> @location(0) vec4f { return vec4(1, 0, 0, 0.5); }") {
  return {.vertex = stage_code(R"(
            @vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
              return vec4(f32(i & 1) * 2 - 1, f32(i & 2) - 1, 0.5, 1);
            })"),
          .fragment = stage_code(fragment),
          .colors = {{.clear = Texel{0, 0, 1, 1}}},
          .depth = DepthTarget{.clear = 1.0F}};
}

// With new targets of 4x4. An attachment's format, if it has one, is its texture's.
Job job_with_targets(Draw draw, uint32_t samples = 1) {
  Job job;
  const auto attach = [&](auto& target, TextureFormat usual) {
    attach_new_texture(job, target,
                       {.format = target.attachment.format.value_or(usual),
                        .width = 4,
                        .height = 4,
                        .samples = samples});
  };
  for (ColorTarget& target : draw.colors) {
    attach(target, TextureFormat::rgba32float);
  }
  attach(*draw.depth, TextureFormat::depth32float);
  job.calls = {draw};
  return job;
}

Drawn drawn_by(const Draw& draw, uint32_t samples = 1) {
  const Job job = job_with_targets(draw, samples);
  return last_drawn(job, run_on_device(job));
}

Texel bottom_left(const Draw& draw) { return texel_at(drawn_by(draw).colors[0], 0, 3); }

constexpr Texel drawn{1, 0, 0, 0.5};
constexpr Texel cleared{0, 0, 1, 1};

TEST_CASE("Y is up, and depth is mapped to its range") {
  Draw draw = half_picture();
  draw.min_depth = 0.5;
  const Drawn result = drawn_by(draw);
  CHECK(texel_at(result.colors[0], 0, 3) == drawn);
  CHECK(texel_at(result.colors[0], 3, 0) == cleared);
  CHECK(texel_at(result.colors[0], 1, 0) == cleared);
  CHECK(texel_at(*result.depth, 0, 3)[0] == 0.75);
  const bool counts = value_of(shared_runner().device()).features.at("pipelineStatisticsQuery");
  CHECK(result.statistics.primitives == (counts ? std::optional<uint64_t>(1) : std::nullopt));
  CHECK(result.statistics.samples_passed == 6);
}

TEST_CASE("a larger viewport is scissored to the target") {
  Draw draw = half_picture();
  draw.viewport = Viewport{0, -8, 12, 12};
  CHECK(drawn_by(draw).statistics.samples_passed == 16);
}

TEST_CASE("culling and the depth test") {
  Draw draw = half_picture();
  draw.cull = CullMode::back;
  CHECK(bottom_left(draw) == drawn);
  draw.front_face = FrontFace::cw;
  CHECK(bottom_left(draw) == cleared);
  draw.cull = CullMode::none;
  draw.depth->comparison = Comparison::greater;
  CHECK(bottom_left(draw) == cleared);
}

TEST_CASE("blending, from one source and from two") {
  Draw draw = half_picture();
  draw.colors[0].blend = Blend{{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha}, {}};
  CHECK(bottom_left(draw) == Texel{0.5, 0, 0.5, 0.5});
  if (!value_of(shared_runner().device()).features.at("dualSrcBlend")) {
    return;
  }
  draw = half_picture(R"(
    enable dual_source_blending;
    struct Out { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
    @fragment fn main() -> Out { return Out(vec4(1), vec4(0.25)); })");
  draw.colors[0].blend = Blend{{BlendFactor::src1, BlendFactor::one_minus_src1}, {}};
  CHECK(bottom_left(draw) == Texel{0.25, 0.25, 1, 1});
}

TEST_CASE("samples are averaged, alpha gives coverage, and sRGB is encoded") {
  Draw draw = half_picture();
  const Drawn result = drawn_by(draw, 4);
  CHECK(texel_at(result.colors[0], 1, 1)[0] == 0.5);
  CHECK(texel_at(*result.depth, 0, 3)[0] == 0.5);
  draw.alpha_to_coverage = true;
  CHECK(texel_at(drawn_by(draw, 4).colors[0], 0, 3)[0] == 0.5);

  draw = half_picture("@fragment fn main() -> @location(0) vec4f { return vec4(0.2159); }");
  draw.colors = {{.attachment = {.format = TextureFormat::rgba8unorm_srgb}, .clear = Texel{}}};
  CHECK(bottom_left(draw)[0] == doctest::Approx(128.0 / 255).epsilon(0.005));
}

TEST_CASE("several outputs keep integers, infinities and NaN") {
  Draw draw = half_picture(R"(
    struct Out { @location(0) odd: vec2f, @location(3) id: vec4i }
    @fragment fn main(@builtin(position) at: vec4f) -> Out {
      let zero = u32(at.x);
      return Out(bitcast<vec2f>(vec2(0x7f800000u, 0x7fc00000u) + zero), vec4(-2147483647));
    })");
  draw.colors = {
      {.location = 3, .attachment = {.format = TextureFormat::rgba32sint}, .clear = Texel{-5}},
      {.clear = Texel{0, 0, 9}, .write_mask = 3}};
  const Drawn result = drawn_by(draw);
  CHECK(texel_at(result.colors[0], 0, 3)[0] == -2147483647);
  CHECK(texel_at(result.colors[0], 3, 0)[0] == -5);
  const Texel odd = texel_at(result.colors[1], 0, 3);
  CHECK(std::isinf(odd[0]));
  CHECK(std::isnan(odd[1]));
  CHECK(odd[2] == 9);
}

TEST_CASE("a dispatch feeds an indexed, instanced draw of points") {
  constexpr std::string_view shader = R"(
    @group(0) @binding(0) var<storage, read_write> xs: array<f32>;
    @compute @workgroup_size(4) fn place(@builtin(local_invocation_index) i: u32) { xs[i] = f32(i) * 0.5 - 0.75; }
    struct Point { @builtin(position) at: vec4f, @location(0) @interpolate(flat) tag: u32 }
    @vertex fn vs(@location(0) x: f32, @location(5) row: vec2u) -> Point {
      return Point(vec4(x, 0.5 - f32(row.x), 0, 1), row.y);
    }
    @fragment fn fs(point: Point) -> @location(0) u32 { return point.tag; })";
  const Job job{
      .buffers = {Blob(std::vector<uint8_t>(16)), Blob::of(std::array{9U, 9U, 0U, 11U, 1U, 22U}),
                  Blob::of(std::array{9U, 9U, 2U, 0U})},
      .textures = {{.format = TextureFormat::r32uint, .width = 4, .height = 2}},
      .calls = {Dispatch{stage_code(shader, "place"), {{{0, 0}, BindingKind::writable_buffer, 0}}},
                Draw{.vertex = stage_code(shader, "vs"),
                     .fragment = stage_code(shader, "fs"),
                     .vertex_buffers = {{0, 0, 4, false, {{0, 0, VertexFormat::float32}}},
                                        {1, 8, 8, true, {{5, 0, VertexFormat::uint32x2}}}},
                     .indices = IndexBuffer{2, 4, 1},
                     .vertex_count = 2,
                     .first_vertex = 1,
                     .instance_count = 2,
                     .topology = Topology::point_list,
                     .colors = {{.clear = Texel{}}}}}};
  CHECK(run_on_device(job).textures[0].texels.as<uint32_t>() ==
        std::vector<uint32_t>{0, 11, 0, 11, 0, 22, 0, 22});
}

TEST_CASE("a message from the validation layer fails the run") {
  Runner runner(validated());
  const Draw unfed = half_picture(
      "@fragment fn main(@location(2) color: vec4f) -> @location(0) vec4f { return color; }");
  check_fails(runner.run(job_with_targets(unfed), 60), FailureKind::device, "validation layer");
}

}  // namespace
}  // namespace shadestep::test

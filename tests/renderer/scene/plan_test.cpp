// Whole pipelines on the device: pairing, the targets' rules, feeds, and what a result is said to
// mean.

#include <fmt/format.h>

#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

const std::string triangle = R"(
  @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1);
  })";

std::string colouring(std::string_view body, std::string_view globals = "") {
  return fmt::format(
      "{} @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {{ {} }}", globals,
      body);
}

Texel pixel(const StepRun& run, uint32_t x = 0, uint32_t y = 0, size_t output = 0) {
  return texel_at(run.outputs.at(output).texture, x, y);
}

TEST_CASE("a generated vertex stage covers the picture, with uv from the top left") {
  const StepRun run = Pipeline(R"(
    struct Out { @location(0) color: vec4f, @location(2) id: u32, @builtin(frag_depth) depth: f32 }
    @fragment fn fs(@location(3) uv: vec2f, @location(1) @interpolate(flat) n: u32) -> Out {
      return Out(vec4f(uv, 0, 1), n, 0.25);
    })",
                               "size = [8, 4]\n[values]\nn = 77")
                          .run();
  CHECK(pixel(run, 0, 0)[0] == doctest::Approx(0.5 / 8));
  CHECK(pixel(run, 7, 3)[1] == doctest::Approx(3.5 / 4));
  CHECK(run.outputs[1].name == "id");
  CHECK(pixel(run, 7, 3, 1)[0] == 77);
  CHECK(pixel(run, 2, 2, 2)[0] == 0.25);
  CHECK(run.blank.empty());
}

TEST_CASE("the partner is the one that fits and is named most alike") {
  const std::string wgsl = R"(
    struct V { @builtin(position) p: vec4f, @location(0) uv: vec2f }
    @vertex fn vs_sky_box() -> V { return V(); }
    @vertex fn vs_sky() -> V { return V(); }
    @vertex fn sky() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn fs_sky(v: V) -> @location(0) vec4f { return v.p; }
    @fragment fn other(@location(0) uv: vec3f) {})";
  CHECK(Pipeline(wgsl, "entry = \"fs_sky\"").plan.stages[0].interface.name == "vs_sky");
  CHECK(Pipeline(wgsl, "entry = \"other\"").plan.stages[0].origin == StageOrigin::generated);
  CHECK(default_entry(shader_of(wgsl).program) == "fs_sky");
  check_fails(
      make_plan({shader_of(wgsl), {.entry = "other"}}, scene_of("[stages]\nvertex = \"vs_sky\"")),
      FailureKind::usage, "'other' takes a vec3f at @location(0), which 'vs_sky' does not give");
}

TEST_CASE("a second file's stage shares the pipeline, and its faults name that file") {
  const PlanRequest request{
      .shader = shader_of(triangle),
      .fragment_file = shader_of(colouring("\nwhile p.x > 0 {} return p;"), "second.wgsl")};
  const Plan plan = value_of(make_plan(request, scene_of("loop_budget = 100")));
  const Inputs inputs = value_of(make_inputs(plan, scene_of("size = [2, 2]")));
  const StepRun run = value_of(run_step(shared_runner(), plan, inputs, 0));
  REQUIRE(run.fault.has_value());
  CHECK(run.fault->kind == FailureKind::device);
  CHECK(run.fault->message().starts_with("second.wgsl:2:1: this loop was stopped"));
}

TEST_CASE("both stages share one push-constant block, and attributes follow the first index") {
  const std::string wgsl = R"(
    var<immediate> blue: f32;
    struct V { @builtin(position) p: vec4f, @location(0) @interpolate(flat) seen: vec4f }
    @vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32,
                  @location(0) position: vec2f, @location(1) instance_tag: f32) -> V {
      return V(vec4f(position, 0, 1), vec4f(f32(v), f32(i), 0, instance_tag));
    }
    struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    @fragment fn fs(v: V) -> Out { return Out(v.seen + vec4f(0, 0, blue, 0), 2); })";
  const std::tuple<std::string, double, double> targets[] = {
      {"vulkan", 1, 2}, {"glsl", 1, 0}, {"hlsl", 0, 0}, {"msl", 1, 2}};
  for (const auto& [target, vertex_before, instance_before] : targets) {
    INFO(target);
    const Pipeline pipeline(wgsl, "target = \"" + target + R"("
      [values]
      blue = 5
      position = [9, 9, -1, -1, 3, -1, -1, 3]
      instance_tag = [10, 11, 12]
      [draw]
      call = { first_vertex = 1, first_instance = 2 }
      depth_range = [0.25, 0.75]
      depth_test = "always")");
    CHECK(pixel(pipeline.run(0)) == Texel{vertex_before, instance_before, 5, 12});
    const StepRun last = pipeline.run();
    CHECK(pixel(last) == Texel{1, 2, 5, 12});
    if (target == "vulkan" || target == "glsl") {
      CHECK(pixel(last, 0, 0, 1)[0] == 0.75);
    }
  }
}

TEST_CASE("arrayLength is right on every target, down to glslang's step") {
  for (const std::string target : {"vulkan", "glsl", "hlsl", "msl"}) {
    const Pipeline pipeline(R"(
      @group(1) @binding(2) var<storage, read_write> data: array<vec3u>;
      @compute @workgroup_size(1) fn main() { data[0].x = arrayLength(&data); })",
                            "target = \"" + target + "\"\n[buffers]\ndata = { elements = 5 }");
    CHECK(pipeline.plan.steps.back().way_to_run.has_value() == (target == "glsl"));
    CHECK(pipeline.run().result.buffers[0].as<uint32_t>()[0] == 5);
  }
}

TEST_CASE("a compute stage feeds the draw") {
  Pipeline pipeline(
      R"(
    @group(0) @binding(0) var<storage> old: array<f32>;
    @group(0) @binding(1) var<storage, read_write> next: array<f32>;
    @group(0) @binding(2) var canvas: texture_storage_2d<rgba16float, write>;
    @compute @workgroup_size(1) fn advance() {
      next[0] = old[0] + 1;
      textureStore(canvas, vec2u(0), vec4f(next[0] * 10));
    }
    @group(0) @binding(0) var<storage> shown: array<f32>;
    @group(0) @binding(1) var painted: texture_2d<f32>;)" +
          colouring("return vec4f(shown[0], textureLoad(painted, vec2u(0), 0).g, 0, 1);"),
      "entry = \"fs\"\neach_frame = true\n[values]\nold = 4");
  CHECK(pixel(pipeline.run()) == Texel{5, 50, 0, 1});
}

TEST_CASE("no feed is guessed over what the scene sets") {
  const auto fed = [](const std::string& keys) {
    const Pipeline pipeline(R"(
      @group(0) @binding(0) var<storage, read_write> count: vec2f;
      @group(0) @binding(1) var<uniform> pace: vec2f;
      @compute @workgroup_size(1) fn advance() { count += pace; }
      @group(0) @binding(2) var<storage> shown: vec2f;)" +
                                colouring("return vec4f(shown, 0, 1);"),
                            "entry = 'fs'\neach_frame = true\n" + keys);
    std::string names;
    for (const BufferInput& buffer : pipeline.inputs.buffers) {
      names += buffer.fed_by.empty() ? "" : buffer.name + " ";
    }
    return names;
  };
  CHECK(fed("") == "pace shown ");
  CHECK(fed("values.pace = 2") == "shown ");
  CHECK(fed("values.shown = 2") == "pace ");
  CHECK(fed("values.pace = 2\nfeeds.pace = 'count'") == "pace shown ");
}

TEST_CASE("a compute stage's particles become the draw's instances") {
  const Pipeline pipeline(R"(
    struct Particle { age: f32, position: vec2f }
    @group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
    @compute @workgroup_size(1) fn advance(@builtin(global_invocation_id) id: vec3u) {
      particles[id.x].position = vec2f(f32(id.x) - 0.5, 0.5);
    }
    @vertex fn vs(@location(0) position: vec2f, @location(1) corner: vec2f) -> @builtin(position) vec4f {
      return vec4f(position + corner * 0.25, 0, 1);
    })",
                          "entry = \"vs\"\n[buffers]\nparticles = { elements = 2 }");
  CHECK(covered_pixels(pipeline.run()) == 2 * 8 * 8);
}

TEST_CASE("every kind of texture has a default that the device takes") {
  const std::pair<std::string, std::string> reads[] = {
      {"texture_1d<f32>", "textureSample(T, s, 0.5).r"},
      {"texture_2d<u32>", "f32(textureLoad(T, vec2u(1), 1).b)"},
      {"texture_2d_array<i32>", "f32(textureLoad(T, vec2u(1), 5, 0).r)"},
      {"texture_3d<f32>", "textureSample(T, s, vec3f(0.5)).r"},
      {"texture_cube<f32>", "textureSample(T, s, vec3f(1)).b"},
      {"texture_cube_array<f32>", "textureSample(T, s, vec3f(1), 1).b"},
      {"texture_multisampled_2d<f32>", "textureLoad(T, vec2u(1), 3).b"},
      {"texture_depth_2d", "textureSampleCompare(T, c, vec2f(0.1), 0.5)"},
      {"texture_depth_cube", "textureSample(T, s, vec3f(1))"},
      {"texture_depth_multisampled_2d", "textureLoad(T, vec2u(1), 1)"},
      {"texture_external", "textureSampleBaseClampToEdge(T, s, vec2f(0.5)).r"},
      {"texture_storage_2d<r32float, read>", "textureLoad(T, vec2u(1)).r"},
      {"texture_storage_3d<rgba8uint, read>", "f32(textureLoad(T, vec3u(8)).r)"},
  };
  std::string globals =
      "@group(1) @binding(0) var s: sampler; @group(1) @binding(1) var c: sampler_comparison;";
  std::string body = "var seen = 0.0;";
  int count = 0;
  for (auto [type, read] : reads) {
    globals += fmt::format("@group(0) @binding({0}) var t{0}: {1};", count, type);
    body += fmt::format("seen += f32({} > 0);",
                        read.replace(read.find("(T") + 1, 1, fmt::format("t{}", count)));
    ++count;
  }
  std::string sizes = "[textures]\n";
  for (int i = 0; i < count; ++i) {
    sizes += fmt::format("t{} = {{ size = [16, 16] }}\n", i);
  }
  CHECK(pixel(Pipeline(colouring(body + "return vec4f(seen);", globals), sizes).run(0))[0] ==
        count);
}

TEST_CASE("draw state reaches the device") {
  const std::string half_red = triangle + colouring("return vec4f(1, 0, 0, 0.5);");
  const auto with = [&](const std::string& state) {
    return pixel(Pipeline(half_red, "[draw]\nbackground = [0, 0, 1, 1]\n" + state).run());
  };
  CHECK(with("blend = \"alpha\"") == Texel{0.5, 0, 0.5, 1});
  CHECK(with("samples = 4\nalpha_to_coverage = true")[0] == 0.5);
  CHECK(with("blend = \"alpha\"\nsrgb = true")[0] == doctest::Approx(0.7354).epsilon(0.005));
}

TEST_CASE("a blank picture names its cause") {
  const auto why = [](const std::string& wgsl, const std::string& state = "") {
    return Pipeline(wgsl, "[draw]\n" + state).run().blank;
  };
  const std::string white = colouring("return vec4f(1);");
  const auto at = [](std::string_view position) {
    return fmt::format(
        "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{ return {}; }}",
        position);
  };
  CHECK(why(triangle + white).empty());
  CHECK(why(triangle + white, "cull = \"front\"") == "every triangle was culled");
  CHECK(why(triangle + white, "depth_test = \"never\"") == "every fragment failed the depth test");
  CHECK(why(triangle + white, "call = { vertices = 2 }").find("too few vertices") !=
        std::string::npos);
  CHECK(why(at("vec4f(f32(i), f32(i * i), 5, 1)") + white).find("clipped") != std::string::npos);
  CHECK(why(at("vec4f(0, 0, 0, 1)") + white).find("no area") != std::string::npos);
  CHECK(why(colouring("if p.x > 0 { discard; } return p;")) == "every fragment was discarded");
  CHECK(why(colouring("return vec4f(sqrt(-p.x));")) == "every pixel that was drawn is NaN");
}

TEST_CASE("a guard that takes effect is reported at its line") {
  const Pipeline pipeline(colouring("var a = array(1.0, 2.0);\nreturn vec4f(a[u32(p.x)]);"));
  const StepRun source = pipeline.run(0);
  REQUIRE(source.warnings.size() == 1);
  CHECK(pipeline.plan.chosen().shader.source->place(source.warnings[0].span.begin).line == 2);
  CHECK(pipeline.run().warnings.empty());
}

TEST_CASE("a caller can swap a stage's program and bind a buffer for it") {
  const Pipeline pipeline(colouring("return p;"), "size = [1, 1]");
  const BindingPoint point = free_binding(pipeline.plan);
  const Shader probe =
      shader_of(colouring("seen = 9; return p;",
                          fmt::format("@group({}) @binding({}) var<storage, read_write> seen: u32;",
                                      point.group, point.binding)));
  const StepRun run =
      pipeline.run(0, {.transform =
                           [&](const PlannedStage& stage, const Program& program) {
                             return stage.origin == StageOrigin::chosen ? probe.program : program;
                           },
                       .extra_buffers = {{point, Blob(std::vector<uint8_t>(4))}}});
  CHECK(run.result.buffers[run.job.extra_buffers[0]].as<uint32_t>()[0] == 9);
}

}  // namespace
}  // namespace shadestep::test

// Calls that may loop for long run in short submissions, and give what they would have in one.

#include "renderer/device/pieces.h"

#include <fmt/core.h>

#include "renderer/hazards/stage_search.h"
#include "renderer/trace/recorder.h"
#include "renderer/trace/survey.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

// On a CPU, only a shader that does not hurry after a report is cut up, as an instrumented one is.
JobOptions without_hurry() {
  return {.transform = [](const PlannedStage&, const Program& program) { return program; }};
}

StepRun run_in_pieces(Runner& runner, const Pipeline& pipeline) {
  const uint64_t before = runner.counts().submissions;
  StepRun run = value_of(run_step(runner, pipeline.plan, pipeline.inputs,
                                  pipeline.plan.steps.size() - 1, without_hurry(), 60));
  const DeviceInfo device = value_of(runner.device());
  const bool is_multisampled = std::ranges::any_of(
      run.job.job.textures, [](const Texture& texture) { return texture.samples > 1; });
  if (device.kind == "CPU" && !(device.loop_limit && is_multisampled)) {
    CHECK(runner.counts().submissions - before > 8);
  }
  return run;
}

TEST_CASE("a walk through a grid takes each cell once, in order") {
  const vulkan::Cell size{5, 3, 4};
  for (const uint64_t most : {0, 1, 4, 5, 11, 15, 31, 60, 1000}) {
    CAPTURE(most);
    uint32_t taken = 0;
    for (vulkan::GridWalk walk(size); !walk.done();) {
      CHECK(walk.is_ahead({taken % 5, taken / 5 % 3, taken / 15}));
      const auto [first, count] = walk.next(most);
      CHECK(first[0] + 5 * first[1] + 15 * first[2] == taken);
      CHECK(vulkan::cell_count(count) <= std::max<uint64_t>(most, 1));
      CHECK_FALSE(walk.is_ahead(first));
      taken += static_cast<uint32_t>(vulkan::cell_count(count));
    }
    CHECK(taken == 60);
  }
}

TEST_CASE("a dispatch in pieces has the built-in values of the whole, and runs once") {
  constexpr std::string_view wgsl = R"(
    @group(0) @binding(0) var<storage, read_write> cells: array<u32, 131072>;
    @compute @workgroup_size(4, 4, 4)
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
            @builtin(num_workgroups) groups: vec3u) {
      let at = id.x + 32 * (id.y + 64 * id.z);
      var turns = 0u;
      while turns < select(1u, 5000u, at == 70000) { turns++; }
      cells[at] += turns + 10000 * (dot(group, vec3(1, 8, 128)) + dot(groups, vec3(1, 2, 3)));
    })";
  std::vector<uint32_t> expected;
  for (uint32_t at = 0; at < 131072; ++at) {
    const uint32_t group = at % 32 / 4 + 8 * (at / 32 % 64 / 4) + 128 * (at / 2048 / 4);
    expected.push_back((at == 70000 ? 5000 : 1) + 10000 * (group + 8 + 2 * 16 + 3 * 16));
  }
  for (const RunnerOptions& driver : each_driver()) {
    Runner runner(driver);
    for (const char* target : {"vulkan", "glsl"}) {
      const Pipeline pipeline(
          wgsl, fmt::format("target = '{}'\ndispatch = [8, 16, 16]\nvalues.cells = 0", target));
      const StepRun run = run_in_pieces(runner, pipeline);
      CHECK_FALSE(run.fault.has_value());
      CHECK((run.result.buffers.at(0).as<uint32_t>() == expected));
    }
  }
}

void check_pieces_draw_the_same(std::string_view wgsl, const std::string& toml) {
  const Pipeline pipeline(wgsl, value_of(parse_scene("version = 2\n" + toml, "test.scene.toml")));
  for (const RunnerOptions& driver : each_driver()) {
    Runner runner(driver);
    const StepRun whole = value_of(
        run_step(runner, pipeline.plan, pipeline.inputs, pipeline.plan.steps.size() - 1, {}, 60));
    const StepRun pieces = run_in_pieces(runner, pipeline);
    CHECK_FALSE(pieces.fault.has_value());
    CHECK((pieces.outputs.at(0).texture.texels == whole.outputs.at(0).texture.texels));
    const DrawStatistics& counted = whole.result.statistics.at(0);
    CHECK(counted.samples_passed > 1000);
    CHECK(pieces.result.statistics.at(0).samples_passed == counted.samples_passed);
    CHECK(pieces.result.statistics.at(0).primitives == counted.primitives);
  }
}

TEST_CASE("a draw in pieces of its area clears, blends, differentiates and resolves as one") {
  constexpr std::string_view wgsl = R"(
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32)
        -> @builtin(position) vec4f {
      return vec4(f32(i & 1) * 3 - 1, f32(i & 2) * 1.5 - 1 + f32(n) / 4, 0.5, 1);
    }
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      var turns = 0.0;
      while turns < p.y % 3 { turns += 1; }
      return vec4(dpdy(turns), p.x / 256, turns, 0.5);
    })";
  for (const int samples : {1, 4}) {
    check_pieces_draw_the_same(wgsl, fmt::format(R"(size = [256, 256]
      [draw]
      call = {{ vertices = 3, instances = 2 }}
      samples = {}
      blend = "alpha"
      scissor = {{ x = 3, y = 5, width = 240, height = 200 }})",
                                                 samples));
  }
}

TEST_CASE("a draw in pieces of its geometry keeps its indices and its order") {
  check_pieces_draw_the_same(R"(
    struct Corner { @builtin(position) at: vec4f, @location(0) @interpolate(flat) from_: vec3f }
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32) -> Corner {
      var turns = 0.0;
      while turns < select(1.0, 9000.0, i == 29997 && n == 1) { turns += 1; }
      let cell = vec2f(vec2(i / 3 % 16, i / 48 % 16)) + vec2(f32(i % 3 == 1), f32(i % 3 == 2));
      return Corner(vec4(cell / 8 - 1, 0.5, 1), vec3(f32(i), f32(n), turns));
    }
    @fragment fn fs(corner: Corner) -> @location(0) vec4f { return vec4(corner.from_, 1); })",
                             "size = [64, 64]\n[draw]\ncall = { vertices = 30000, instances = 2 }");
}

TEST_CASE("instruments stop early at an endless loop, but a traced invocation still runs") {
  const Pipeline pipeline(R"(
    @group(0) @binding(0) var<storage, read_write> out: array<u32>;
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      var x = id.x;
      while id.x != 200000 { x += 2; }
      out[0] = x;
    })",
                          "dispatch = [4096, 1, 1]\nloop_budget = 30000");
  const trace::DebugTarget target{shared_runner(),
                                  pipeline.plan,
                                  pipeline.inputs,
                                  Stage::compute,
                                  std::nullopt,
                                  DiscardMode::kill,
                                  60};
  const uint64_t before = shared_runner().counts().submissions;
  CHECK(value_of(hazards::find_hazards(target)).fault.has_value());
  CHECK(shared_runner().counts().submissions - before < 6);
  const Function entry = pipeline.plan.chosen().interface.entry;
  check_fails(trace::map_node(target, entry.body().child(0)), FailureKind::device, "was stopped");

  const trace::Trace traced =
      value_of(value_of(trace::Recorder::make(target)).record(target, {200000, 0, 0}));
  const trace::EventLog& log = traced.recordings.at(0);
  CHECK(log.describe(log.stops().at(log.stops().size() - 2)) == "out[0] = 200000");
  CHECK(traced.run.fault.has_value());
}

TEST_CASE("a run is tried with fewer iterations only where no helper can be cut short unnoticed") {
  const auto can_be_tried = [](std::string_view body) {
    const Pipeline pipeline(fmt::format(R"(
      fn slope(x: f32) -> f32 {{ return dpdx(x); }}
      @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {{
        var x = p.x;
        {}
        return vec4(x);
      }})",
                                        body));
    return pipeline.run().job.job.draw()->fragment.loops.value().can_be_tried;
  };
  CHECK(can_be_tried("x = slope(x); while x < p.y { x += 1; }"));
  CHECK(can_be_tried("for (var i = 0; i < 4; i++) { x += slope(x); }"));
  CHECK_FALSE(can_be_tried("while x < p.y { x += 1; } x = slope(x);"));
  CHECK_FALSE(can_be_tried("for (var i = 0; i < 4; i++) { x = dpdy(x); while x < 9 { x += 1; } }"));
}

TEST_CASE("a large constant table is read from a buffer, on every target") {
  std::string numbers;
  std::string rows;
  for (int i = 0; i < 1024; ++i) {
    numbers += fmt::format("{}.5, ", i * 37 % 101);
    rows += i < 100 ? fmt::format("array(vec2({0}, -{0}), vec2(7, {1})), ", i, i * i) : "";
  }
  const std::string wgsl = fmt::format(R"(
    const numbers = array({});
    const rows = array({});
    @group(0) @binding(0) var<storage, read_write> out: array<f32, 4>;
    @compute @workgroup_size(1) fn main() {{
      let i = u32(out[0]);
      out = array(numbers[i], numbers[i * 1000], f32(rows[i][0].y), f32(rows[i + 1][i & 1].y));
    }})",
                                       numbers, rows);
  for (const char* target : {"vulkan", "glsl", "hlsl", "msl"}) {
    const StepRun run =
        Pipeline(wgsl, fmt::format("target = '{}'\ndispatch = [1, 1, 1]\nvalues.out = 9", target))
            .run();
    CHECK(run.result.buffers.at(0).as<float>() == std::vector<float>{30.5, 77.5, -9, 100});
    CHECK(run.job.code.stages.at(0).first_status.size() == 16 + 4 * (1024 + 400));
  }
}

}  // namespace
}  // namespace shadestep::test

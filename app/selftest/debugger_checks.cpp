// Traces of each stage, a map of visits, and hazards.

#include "app/selftest/small_shader.h"
#include "compiler/source/needed.h"
#include "renderer/hazards/stage_search.h"
#include "renderer/trace/recorder.h"
#include "renderer/trace/survey.h"
#include "renderer/trace/travel.h"
#include "renderer/workgroup/memory_state.h"

namespace shadestep::selftest {
namespace {

trace::Trace trace_of(const SmallShader& shader, Stage stage, const trace::Invocation& pick) {
  const trace::DebugTarget target = shader.to_debug(stage);
  return needed(needed(trace::Recorder::make(target)).record(target, pick));
}

// All that a scalar was given, in order.
void expect_traced(const trace::EventLog& log, std::string_view name, const Numbers& expected) {
  Numbers found;
  for (const uint32_t event : trace::values_named(log, name)) {
    found.push_back(log.value(event).value().number());
  }
  expect_equal(fmt::format("the trace of '{}'", name), found, expected);
}

void check_compute_trace(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 128>;
    fn next(given: u32) -> u32 { return select(3 * given + 1, given / 2, given % 2 == 0); }
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      var n = id.x;
      while n > 1 { n = next(n); }
      out[id.x] = n;
    })";
  const SmallShader shader(device, wgsl, "dispatch = [2, 1, 1]");
  expect_traced(trace_of(shader, Stage::compute, {104, 0, 0}).recordings.at(0), "n",
                {104, 52, 26, 13, 40, 20, 10, 5, 16, 8, 4, 2, 1});
}

void check_memory_log(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    var<workgroup> tile: array<u32, 128>;
    var<workgroup> total: atomic<u32>;
    @compute @workgroup_size(128)
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
      tile[127 - i] = id.x;
      workgroupBarrier();
      atomicAdd(&total, tile[i]);
    })";
  const SmallShader shader(device, wgsl, "dispatch = [3, 1, 1]");
  const trace::DebugTarget target = shader.to_debug(Stage::compute);
  const workgroup::MemoryLog log = needed(
      needed(workgroup::MemoryRecorder::make(target)).record(target, {{1, 0, 0}, {128, 1, 1}}));
  expect_equal("the count of phases", log.phases.size(), size_t{2});
  const workgroup::MemoryState end(log, 1);
  for (uint32_t i = 0; i < 128; ++i) {
    expect_equal(log.fields.at(0).cell_name(i), end.cell(log.fields.at(0), i).latest.word, 255 - i);
  }
  expect_equal("total", end.cell(log.fields.at(1), 0).latest.word, (128U + 255U) * 64U);
}

// Each of three instances covers the picture, the second nearest.
constexpr std::string_view three_layers = R"(
  @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32)
      -> @builtin(position) vec4f {
    let x = f32(i & 1) * 4 - 1;
    return vec4(x, f32(i & 2) * 2 - 1, array(0.5, 0.25, 0.75)[n], 1);
  }
  @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
    let layer = round(p.z * 4);
    if u32(p.x) % 2 == 0 { discard; }
    let slope = dpdxFine(floor(p.x) * floor(p.x));
    return vec4(slope, layer, 0, 1);
  })";
constexpr std::string_view three_layers_scene =
    "size = [16, 16]\ndraw.call = { vertices = 3, instances = 3 }";

void check_vertex_trace(const TestedDevice& device) {
  const SmallShader shader(device, three_layers, three_layers_scene);
  expect_traced(trace_of(shader, Stage::vertex, {1, 0, 0}).recordings.at(0), "x", {3});
}

void check_pixel_trace(const TestedDevice& device) {
  const SmallShader shader(device, three_layers, three_layers_scene);
  const trace::Trace trace = trace_of(shader, Stage::fragment, {5, 9, 0});
  expect_equal("the count of fragments", trace.recordings.size(), size_t{3});
  expect_traced(trace.recordings.at(trace.main()), "layer", {1});
  for (const trace::EventLog& fragment : trace.recordings) {
    expect_traced(fragment, "slope", {5 * 5 - 4 * 4});
  }
}

void check_visits(const TestedDevice& device) {
  const SmallShader shader(device, three_layers, three_layers_scene);
  const trace::DebugTarget target = shader.to_debug(Stage::fragment);
  const Node first = target.traced().interface.entry.body().child(0);
  expect_red(needed(trace::map_node(target, first)).visits,
             [](uint32_t /*x*/, uint32_t /*y*/) { return 3; });
}

// Each as its line, its kind, how many invocations have it, and the first of them.
void expect_hazards(const SmallShader& shader, Stage stage,
                    const std::vector<std::string>& expected) {
  const hazards::Hazards all = needed(hazards::find_hazards(shader.to_debug(stage)));
  needed(all.fault);
  std::vector<std::string> found;
  found.reserve(all.found.size());
  for (const hazards::Hazard& hazard : all.found) {
    found.push_back(
        fmt::format("line {}: {} in {} from {}",
                    shader.plan.chosen().shader.source->place(hazard.first.node.span().begin).line,
                    hazard_name(hazard.kind), hazard.count,
                    trace::invocation_name(stage, hazard.first.invocation(stage))));
  }
  expect_equal("the list of hazards", found, expected);
}

void check_compute_hazards(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 128>;
    @group(0) @binding(1) var<storage> table: array<u32, 100>;
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      let read = table[id.x];
      out[id.x] = read / ((id.x + 1) % 8);
    })";
  expect_hazards(SmallShader(device, wgsl, "dispatch = [2, 1, 1]"), Stage::compute,
                 {"line 5: index out of bounds in 28 from invocation 100, 0, 0",
                  "line 6: integer division by zero in 16 from invocation 7, 0, 0"});
}

void check_pixel_hazards(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let root = sqrt(12 - p.y);
      return vec4(root);
    })";
  expect_hazards(SmallShader(device, wgsl, "size = [16, 16]"), Stage::fragment,
                 {"line 3: undefined argument in 64 from pixel 0, 12"});
}

}  // namespace

std::vector<DeviceCheck> debugger_checks() {
  return {{"traces", "an invocation", check_compute_trace},
          {"traces", "a workgroup's memory", check_memory_log},
          {"traces", "a vertex", check_vertex_trace},
          {"traces", "a pixel under three layers", check_pixel_trace},
          {"traces", "a heat map", check_visits},
          {"hazards", "indices and divisions", check_compute_hazards},
          {"hazards", "NaN", check_pixel_hazards}};
}

}  // namespace shadestep::selftest

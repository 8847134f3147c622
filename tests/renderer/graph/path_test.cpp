// How often a traced invocation passes each block and edge, on the device. Every count here was
// worked out from the shader's text.

#include "renderer/trace/path.h"

#include "tests/renderer/graph/graph_text.h"

namespace shadestep::test {
namespace {

using Numbers = std::vector<uint32_t>;

struct PathQuestion {
  std::string_view step = "source";
  trace::Invocation pick{};
  std::optional<Stage> stage;
  size_t recording = 0;
  DiscardMode discard = DiscardMode::kill;
};

Outcome<graph::PathCounts> path_of(const Pipeline& pipeline, const PathQuestion& asked) {
  const trace::DebugTarget target{shared_runner(),
                                  pipeline.plan,
                                  pipeline.inputs,
                                  asked.stage.value_or(pipeline.plan.chosen().stage()),
                                  pipeline.step(asked.step),
                                  asked.discard,
                                  60};
  const trace::Trace trace =
      value_of(value_of(trace::Recorder::make(target)).record(target, asked.pick));
  return trace::count_path(target, trace, asked.recording);
}

TEST_CASE("path: a loop with a continue, before and after SSA") {
  const Pipeline pipeline = with_optimiser(loop_with_continue, "dispatch = [2, 1, 1]");
  for (const char* step : {"source", "SPIR-V", "opt-ssa"}) {
    CAPTURE(step);
    const graph::FlowCounts counts = value_of(path_of(pipeline, {step, {7, 0, 0}})).back();
    CHECK(counts.blocks == Numbers{1, 8, 8, 7, 3, 4, 7, 1, 0, 1});
    CHECK(counts.edges == Numbers{1, 8, 7, 1, 3, 4, 3, 4, 7, 0, 1, 0});
  }
  CHECK(value_of(path_of(pipeline, {"source", {0, 0, 0}})).back().blocks ==
        Numbers{1, 1, 1, 0, 0, 0, 0, 1, 1, 1});
  CHECK(value_of(path_of(pipeline, {"source", {13, 0, 0}})).back().blocks ==
        Numbers{1, 14, 14, 13, 5, 8, 13, 1, 0, 1});
}

TEST_CASE(
    "path: calls add up, a switch and a short circuit count, and inlined copies count apart") {
  const Pipeline pipeline = with_optimiser(R"(
      @group(0) @binding(0) var<storage, read_write> result: array<i32, 8>;
      fn sort(n: i32) -> bool {
        var odd = false;
        switch n { case -1, 1: { odd = true; } case 2: {} default: { odd = n % 2 != 0; } }
        return odd;
      }
      @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) id: u32) {
        for (var n = -1; n < i32(id); n++) {
          if n != 0 && sort(n) { result[id]++; }
        }
        result[id] += i32(sort(i32(id)));
      })",
                                           "dispatch = [1, 1, 1]");
  // The loop has -1 to 4, and sorts all but 0. Then 5 is sorted.
  const graph::PathCounts counts = value_of(path_of(pipeline, {"source", {5, 0, 0}}));
  CHECK(counts.front().blocks == Numbers{6, 2, 1, 3, 6});
  CHECK(counts.back().blocks == Numbers{1, 7, 7, 6, 5, 6, 3, 6, 6, 1});

  const graph::ListedModule inlined = listed_at(pipeline, "opt-inline");
  const graph::FlowGraph& main = *inlined.find("main");
  const Numbers blocks =
      value_of(path_of(pipeline, {"opt-inline", {5, 0, 0}}))[&main - inlined.functions.data()]
          .blocks;
  Numbers cases;
  for (size_t i = 0; i < main.blocks.size(); ++i) {
    if (main.blocks[i].name == "case" || main.blocks[i].name == "default") {
      cases.push_back(blocks[i]);
    }
  }
  CHECK(cases == Numbers{2, 1, 2, 0, 0, 1});
}

TEST_CASE("path: it ends in the call that discards, until the discard is only a flag") {
  const Pipeline pipeline(R"(
      fn cut(n: f32) -> f32 { if n == 2 { discard; } return n; }
      @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
        var sum = 0.0;
        for (var n = 0.0; n < floor(p.x); n += 1) { sum += cut(n); }
        return vec4f(sum);
      })");
  const graph::PathCounts killed = value_of(path_of(pipeline, {"source", {5, 3, 0}}));
  CHECK(killed[0].blocks == Numbers{3, 1, 2});
  CHECK(killed[1].blocks == Numbers{1, 3, 3, 3, 2, 0});
  CHECK(value_of(path_of(pipeline, {"source", {2, 3, 0}}))[1].blocks == Numbers{1, 3, 3, 2, 2, 1});
  // With the device's demote there is no third function to do the killing.
  CHECK(value_of(path_of(pipeline, {.pick = {5, 3, 0}, .discard = DiscardMode::demote})) ==
        graph::PathCounts{killed[0], killed[1]});
  const graph::PathCounts demoted = value_of(path_of(pipeline, {"demote-to-helper", {5, 3, 0}}));
  CHECK(demoted[0].blocks == Numbers{5, 1, 5});
}

TEST_CASE("path: a vertex's instances and a pixel's fragments each have their own") {
  for (const char* target : {"vulkan", "glsl", "hlsl"}) {
    CAPTURE(target);
    const Pipeline pipeline(
        R"(
        struct Corner { @builtin(position) at: vec4f, @location(0) @interpolate(flat) layer: u32 }
        @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32) -> Corner {
          var layer = 0u;
          while layer < n { layer++; }
          return Corner(vec4(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, f32(max(n, 1)) / 8, 1), layer);
        }
        @fragment fn fs(corner: Corner) -> @location(0) vec4f {
          var sum = 0.0;
          for (var i = 0u; i <= corner.layer; i++) { sum += 0.1; }
          return vec4(sum);
        })",
        fmt::format("target = '{}'\ndraw.call = {{ vertices = 3, instances = 3 }}", target));
    constexpr size_t body = 3;
    CHECK(value_of(path_of(pipeline, {"source", {1, 0, 0}, Stage::vertex, 2}))[0].blocks[body] ==
          2);
    CHECK(value_of(path_of(pipeline, {"SPIR-V", {4, 4, 0}, Stage::fragment, 2}))
              .back()
              .blocks[body] == 3);
    // The first two have one depth.
    const Outcome<graph::PathCounts> tied =
        path_of(pipeline, {"SPIR-V", {4, 4, 0}, Stage::fragment, 1});
    if (shared_runner().device()->kind == "CPU") {
      CHECK(value_of(tied).back().blocks[body] == 2);
    } else {
      check_fails(tied, FailureKind::unsupported, "take different paths");
    }
  }
}

TEST_CASE("path: where the code needs its guards there are no counts, and it says why") {
  const Pipeline indexing(R"(
      @group(0) @binding(0) var<storage, read_write> result: u32;
      @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) zero: u32) {
        var few = array(1u, 2u);
        if zero == 0 { result = few[zero + 5]; }
      })",
                          "dispatch = [1, 1, 1]");
  check_fails(path_of(indexing, {"source"}), FailureKind::unsupported, "out of bounds");
  CHECK(value_of(path_of(indexing, {"robustness"})).back().blocks == Numbers{1, 1, 1});

  const Pipeline endless(R"(
      @group(0) @binding(0) var<storage, read_write> result: u32;
      @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) zero: u32) {
        while zero == 0 { result++; }
      })",
                         "dispatch = [1, 1, 1]\nloop_budget = 50");
  check_fails(path_of(endless, {"source"}), FailureKind::device, "this loop was stopped");
}

TEST_CASE("path: a loop that only a discarded pixel never leaves is stopped, and is not counted") {
  const Pipeline pipeline(R"(
      @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
        var left = 2u;
        if p.x < 1 { discard; left = 1; }
        loop {
          switch left { case 0u: { return vec4f(1); } default: { left -= 2; } }
        }
      })",
                          "loop_budget = 50");
  check_fails(path_of(pipeline, {"demote-to-helper", {0, 0, 0}}), FailureKind::device,
              "stopped after 50");
  // Its neighbour in the quad waits for it, and then has its own counts.
  const graph::FlowCounts counts =
      value_of(path_of(pipeline, {"demote-to-helper", {1, 0, 0}})).back();
  CHECK(Numbers(counts.blocks.begin(), counts.blocks.begin() + 5) == Numbers{1, 0, 1, 2, 2});
}

}  // namespace
}  // namespace shadestep::test

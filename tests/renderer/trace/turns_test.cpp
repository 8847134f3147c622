// Shaders that are large enough for a software device to record them in turns.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <set>

#include "renderer/trace/recorder.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

// `bulk(x)` gives x back, and has over 300 rows to record.
std::string with_bulk(std::string_view wgsl) {
  std::string text = "fn bulk(x: f32) -> f32 { var m = mat4x4f(); m[0].x = x;\n";
  for (int i = 0; i < 64; ++i) {
    text += "m = transpose(m);\n";
  }
  return text + "return m[0].x; }\n" + std::string(wgsl);
}

class LargeShader {
 public:
  LargeShader(std::string_view wgsl, const std::string& scene)
      : pipeline_(with_bulk(wgsl), scene) {}

  trace::Trace record(const trace::Invocation& pick, std::optional<Stage> stage = {}) {
    const trace::DebugTarget target{shared_runner(),
                                    pipeline_.plan,
                                    pipeline_.inputs,
                                    stage.value_or(pipeline_.plan.chosen().stage()),
                                    pipeline_.step("source"),
                                    DiscardMode::kill,
                                    60};
    if (!recorder_) {
      recorder_ = value_of(trace::Recorder::make(target));
    }
    trace::Trace made = value_of(recorder_->record(target, pick));
    CHECK(made.recordings.at(0).step().traced.takes_turns ==
          (value_of(shared_runner().device()).kind == "CPU"));
    return made;
  }

 private:
  Pipeline pipeline_;
  std::optional<trace::Recorder> recorder_;
};

// What `name` was last declared or assigned as.
std::string last_of(const trace::EventLog& log, std::string_view name) {
  std::string text;
  for (const uint32_t stop : log.stops()) {
    const SiteKind kind = log.site(stop).kind;
    if ((kind == SiteKind::declare || kind == SiteKind::assign) && log.name(stop) == name) {
      text = log.value(stop)->text();
    }
  }
  return text;
}

std::string large_fragment(std::string_view body) {
  return fmt::format(R"(
@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
  return vec4f(array(vec2f(0.25, 9), vec2f(0.25, -9), vec2f(-9, 0))[i], 0, 1);
}}
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {{
  var v = bulk(p.x);
  {}
  return vec4f(v);
}})",
                     body);
}

TEST_CASE("in turns, each pick has its own path, up to a discard") {
  LargeShader shader(large_fragment(R"(
      for (var i = 0.0; i < p.y - 4; i += 1) { if i > 1 { break; } v += 10; }
      switch u32(p.x) { case 3u { v = -v; discard; } default { v += 100; } })"),
                     "size = [8, 8]");
  CHECK(last_of(shader.record({0, 0, 0}).recordings.at(0), "v") == "100.5");
  CHECK(last_of(shader.record({1, 7, 0}).recordings.at(0), "v") == "121.5");
  const trace::EventLog discarded = shader.record({3, 0, 0}).recordings.at(0);
  CHECK(last_of(discarded, "v") == "-3.5");
  CHECK(discarded.discarded_at());
  CHECK_FALSE(discarded.truncated());
}

TEST_CASE("in turns, a branch that only a helper takes still reaches the derivative") {
  // The triangle ends at x = 5, in the middle of a quad.
  LargeShader shader(large_fragment("if p.x > 5 { v += 7.5; } v = dpdxFine(v);"), "size = [8, 8]");
  CHECK(last_of(shader.record({4, 2, 0}).recordings.at(0), "v") == "8.5");
}

constexpr std::string_view large_layers = R"(
struct Corner { @builtin(position) at: vec4f, @location(0) @interpolate(flat) layer: u32 }
@vertex fn corner(@builtin(vertex_index) i: u32, @builtin(instance_index) layer: u32) -> Corner {
  let own = bulk(f32(layer));
  return Corner(vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1), layer);
}
@fragment fn main(in: Corner) -> @location(0) vec4f {
  let own = bulk(f32(in.layer));
  return vec4f(own);
})";

TEST_CASE("in turns, fragments of one depth and instances of one vertex are kept apart") {
  for (const Stage stage : {Stage::fragment, Stage::vertex}) {
    LargeShader shader(large_layers,
                       "size = [8, 8]\n[draw]\ncall = { vertices = 3, instances = 3 }");
    std::multiset<std::string> layers;
    for (const trace::EventLog& log : shader.record({1, 1, 0}, stage).recordings) {
      layers.insert(last_of(log, "own"));
    }
    CHECK(layers == std::multiset<std::string>{"0.0", "1.0", "2.0"});
  }
}

TEST_CASE("in turns, a copy of a variable has its value, however that was written") {
  LargeShader shader(R"(
      struct Pair { a: vec2u, b: array<u32, 2> }
      var<private> shared_pair = Pair(vec2(1, 2), array(3, 4));
      fn bump(p: ptr<function, u32>) { *p += 1; shared_pair.b[1] += 10; }
      @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) zero: u32) {
        _ = bulk(0);
        var pointed = 5u;
        var indexed = vec3u(7);
        var swizzled = vec2u();
        bump(&pointed);
        indexed[zero + 1] = 8;
        swizzled.y++;
        for (var i = 0u; i < 2; i++) { var fresh: u32; let at_start = fresh; fresh = 9; }
        let a = pointed;
        let b = indexed;
        let c = swizzled;
        let d = shared_pair.b[1];
        let e = shared_pair.a.y;
        swizzled = vec2(swizzled.y, swizzled.x);
        let f = vec3(e, swizzled);
        let g = vec3f(f);
      })",
                     "dispatch = [1, 1, 1]");
  const trace::EventLog log = shader.record({}).recordings.at(0);
  std::string values;
  for (const std::string_view name : {"at_start", "a", "b", "c", "d", "e", "f", "g"}) {
    values += last_of(log, name) + " ";
  }
  CHECK(values == "0 6 (7, 8, 7) (0, 1) 14 2 (2, 1, 0) (2.0, 1.0, 0.0) ");
}

TEST_CASE("in turns, a record is read as following another only where it always does") {
  LargeShader shader(R"(
      fn twice(x: u32) -> u32 { if x > 9 { return 9; } return 2 * x; }
      @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {
        _ = bulk(0);
        var counts = array(1u, 2u, 3u);
        let either = lane == 0 || lane + 1 == 2;
        let both = lane == 1 && twice(lane) == 2;
        counts[lane] += twice(lane + 1);
        counts[twice(lane)]++;
        var parts = array(modf(0f), modf(0f));
        parts[lane] = modf(f32(lane) + 1.5);
        let whole = parts[lane].whole;
        { if lane == 0 { return; } }
        let all = counts;
      })",
                     "dispatch = [1, 1, 1]");
  const auto values = [&](uint32_t lane) {
    const trace::EventLog log = shader.record({lane, 0, 0}).recordings.at(0);
    return fmt::format("{} {} {} {}", last_of(log, "either"), last_of(log, "both"),
                       last_of(log, "whole"), last_of(log, "all"));
  };
  CHECK(values(0) == "true false 1.0 ");
  CHECK(values(1) == "true true 2.0 [1, 6, 4]");
}

TEST_CASE("in turns, an invocation knows its place in the whole dispatch") {
  LargeShader shader(R"(
      @compute @workgroup_size(2)
      fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) count: vec3u) {
        let place = u32(bulk(f32(group.x * 100u + count.x)));
      })",
                     "dispatch = [7, 1, 1]");
  CHECK(last_of(shader.record({11, 0, 0}).recordings.at(0), "place") == "507");
}

TEST_CASE("in turns, all values are of one run, though other workgroups change what is read") {
  LargeShader shader(R"(
      @group(0) @binding(0) var<storage, read_write> taken: atomic<u32>;
      @compute @workgroup_size(8) fn main() {
        let ticket = atomicAdd(&taken, 1u);
        let again = u32(bulk(f32(ticket)));
      })",
                     "dispatch = [2000, 1, 1]");
  const trace::EventLog log = shader.record({9000, 0, 0}).recordings.at(0);
  std::set<std::string> matrices;
  for (const uint32_t stop : log.stops()) {
    if (log.site(stop).kind == SiteKind::assign && log.name(stop) == "m") {
      matrices.insert(log.value(stop)->text());
    }
  }
  CHECK(matrices.size() == 1);
  CHECK(last_of(log, "again") == last_of(log, "ticket"));
}

}  // namespace
}  // namespace shadestep::test

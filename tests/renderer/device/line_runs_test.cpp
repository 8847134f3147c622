// How often each line ran, against counts that follow from the shaders' texts.

#include "renderer/cost/line_runs.h"

#include <map>

#include "compiler/instrument/counting.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

using RunsByLine = std::map<uint32_t, uint64_t>;

trace::DebugTarget counting_target(const Pipeline& pipeline) {
  return {shared_runner(),
          pipeline.plan,
          pipeline.inputs,
          pipeline.plan.chosen().stage(),
          std::nullopt,
          DiscardMode::kill,
          60};
}

// A line that ends in `// N` must have run N times, and no other line may have a count.
void check_runs(std::string_view wgsl, const std::string& toml) {
  const Pipeline pipeline(wgsl, toml);
  RunsByLine expected;
  uint32_t line = 1;
  for (size_t at = 0; at < wgsl.size(); ++at) {
    if (wgsl.substr(at).starts_with("// ")) {
      expected[line] = std::stoull(std::string(wgsl.substr(at + 3, 20)));
    }
    line += wgsl[at] == '\n' ? 1 : 0;
  }
  RunsByLine counted;
  for (const cost::LineRuns& each : value_of(cost::count_lines(counting_target(pipeline)))) {
    counted[each.line] = each.runs;
    CHECK_MESSAGE(each.runs == expected[each.line], each.text);
  }
  CHECK(counted == expected);
}

// Invocation n of 8 makes n turns, 28 in all, of which 12 have an odd i.
TEST_CASE("line runs: loops, jumps, chains of tests and calls") {
  check_runs(R"(
@group(0) @binding(0) var<storage, read_write> sums: array<u32, 8>;
fn unused() { sums[0] = 1; }
fn twice(v: u32) -> u32 {  // 16
  if v == 0 {  // 16
    return 0;  // 7
  }
  return 2 * v;  // 9
}
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) {  // 8
  const limit = 3;
  var sum = 0u;  // 8
  for (var i = 0u; i < id.x; i++) {  // 36
    if i % 2 == 1 {  // 28
      continue;  // 12
    }
    sum += twice(i);  // 16
  }
  var n = 0u;  // 8
  loop {  // 24
    n++;  // 24
    continuing {  // 24
      break if n == limit;  // 24
    }
  }
  while true {  // 8
    break;  // 8
  }
  if id.x < 2 {  // 8
    return;  // 2
  } else if id.x < 5 {  // 6
    sum += 1;  // 3
  } else if id.x > 100 {  // 3
    sum += 2;  // 0
  } else {  // 3
  }
  switch id.x {  // 6
    case 2, 3: {  // 2
      break;  // 2
    }
    default: {  // 4
      sum += n;  // 4
    }
  }
  sums[id.x] = sum;  // 6
})",
             "dispatch = [2, 1, 1]");
}

// Of 32 x 32 pixels, the 8 columns on the left are discarded. The two stages share a function.
TEST_CASE("line runs: both stages add up, and nothing counts after a discard") {
  for (const std::string target : {"vulkan", "hlsl"}) {
    check_runs(R"(
fn same(v: vec4f) -> vec4f {  // 771
  return v;  // 771
}
fn cut(x: f32) {  // 1024
  if x < 8 {  // 1024
    discard;  // 256
  }
}
@vertex fn corners(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {  // 3
  return same(vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1));  // 3
}
@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {  // 1024
  cut(at.x);  // 1024
  let slope = dpdx(at.x);  // 768
  return same(vec4f(slope));  // 768
})",
               "entry = 'shade'\ntarget = '" + target + "'\n[draw]\ncall = { vertices = 3 }");
  }
}

// Invocation n of 64 takes the first n branches.
TEST_CASE("line runs: more counters than a short array holds") {
  std::string wgsl = R"(
@group(0) @binding(0) var<storage, read_write> sums: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) n: u32) {  // 64
  var sum = 0u;  // 64
)";
  for (int i = 0; i < 40; ++i) {
    wgsl += "if n > " + std::to_string(i) + " {  // 64\n sum++;  // " + std::to_string(63 - i) +
            "\n}\n";
  }
  check_runs(wgsl + "sums[n] = sum;  // 64\n}", "dispatch = [1, 1, 1]");
}

TEST_CASE("line runs: a count carries past 32 bits") {
  const Pipeline pipeline(R"(
@group(0) @binding(0) var<storage, read_write> sums: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) n: u32) {
  for (var i = 0u; i < 10; i++) { sums[n] += i; }
})",
                          "dispatch = [1, 1, 1]");
  const trace::DebugTarget target = counting_target(pipeline);
  CountingProgram counting;
  const StepCode code = value_of(write_probed(target, [&](const ProbeSetup& setup) {
    counting = instrument_for_counts(setup);
    return counting.program;
  }));
  // As if earlier invocations had counted this far.
  constexpr uint64_t start = (uint64_t{5} << 32U) - 33;
  std::vector<uint32_t> report;
  trace::append_words<uint64_t>(report, std::vector(counting.counters + 1, start));
  report = value_of(run_for_all(target, code, report)).report;
  std::vector<uint64_t> added;
  added.reserve(counting.counters);
  for (size_t i = 0; i < counting.counters; ++i) {
    added.push_back(trace::value_at<uint64_t>(report, i * sizeof start) - start);
  }
  CHECK(added == std::vector<uint64_t>{64, 704, 640});
}

TEST_CASE("line runs: an endless loop has no count") {
  const Pipeline pipeline(R"(
@group(0) @binding(0) var<storage, read_write> word: u32;
@compute @workgroup_size(1) fn main() { while word != 1 { word = 2; } })",
                          "dispatch = [1, 1, 1]\nloop_budget = 100\n[values]\nword = 0");
  check_fails(cost::count_lines(counting_target(pipeline)), FailureKind::device,
              "loop was stopped");
}

}  // namespace
}  // namespace shadestep::test

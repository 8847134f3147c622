// A driver may cut a long loop short. Then the run must say so; otherwise its result must be right.

#include <doctest/doctest.h>

#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

void check_right_or_reported(const Pipeline& pipeline, const std::vector<uint32_t>& expected,
                             bool is_long) {
  for (const size_t step : {size_t{0}, pipeline.plan.steps.size() - 1}) {
    const StepRun run = pipeline.run(step);
    if (is_long && run.fault) {
      CHECK(run.fault->kind == FailureKind::device);
      CHECK(run.fault->message().find("the driver cut this loop") != std::string::npos);
      continue;
    }
    CHECK(!run.fault);
    CHECK(std::ranges::equal(run.result.buffers.at(0).as<uint32_t>(), expected));
  }
}

TEST_CASE("loops that lanes take in turns are right or reported, in every form") {
  for (const std::string loop : {
           "for (var i = 0u; i < n; i++) { sum++; }",
           "while sum < n { sum++; if sum % 2 == 0 { continue; } }",
           "loop { if sum == n { return sum; } sum++; }",
           "if n > 0 { loop { sum++; continuing { break if sum == n; } } }",
       }) {
    for (const uint32_t count : {100U, 20000U}) {
      INFO(loop, count);
      // Each invocation stays within its budget. With no outer loop, the last call is the one cut.
      const Pipeline pipeline("const count = " + std::to_string(count) + R"(u;
          @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
          fn work(n: u32) -> u32 { var sum = 0u; )" +
                                  loop + R"( return sum; }
          @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            let n = vec4u(vec4u(0, 1, 2, 3) == vec4(i)) * count;
            out[i] = work(n.x) + work(n.y) + work(n.z) + work(n.w);
          })",
                              "dispatch = [1, 1, 1]");
      check_right_or_reported(pipeline, std::vector(4, count), count > 100);
    }
  }
}

TEST_CASE("a copy of a large array is whole or reported") {
  for (const uint32_t count : {100U, 70000U}) {
    const Pipeline pipeline("alias Words = array<f32, " + std::to_string(count) + R"(>;
      @group(0) @binding(0) var<storage, read_write> out: Words;
      @group(0) @binding(1) var<storage> noise: Words;
      @compute @workgroup_size(1) fn main() { out = noise; })",
                            "dispatch = [1, 1, 1]");
    const auto noise = pipeline.inputs.buffers.at(1).bytes.as<uint32_t>();
    REQUIRE(noise.back() != 0);
    check_right_or_reported(pipeline, {noise.begin(), noise.end()}, count > 100);
  }
}

}  // namespace
}  // namespace shadestep::test

// Calls that may loop for long run in short submissions, and give what they would have in one.

#include "app/selftest/small_shader.h"

namespace shadestep::selftest {
namespace {

StepRun run_in_pieces(const SmallShader& shader) {
  const Runner& runner = *shader.device.runner;
  const uint64_t before = runner.counts().submissions;
  // A CPU cuts up only a shader that was transformed, as an instrumented one is.
  StepRun run = shader.run(
      {.transform = [](const PlannedStage& /*stage*/, const Program& same) { return same; }});
  if (const uint64_t made = runner.counts().submissions - before; made < 5) {
    throw WrongResult{fmt::format("it should have run in pieces, and took {} submissions", made)};
  }
  return run;
}

void check_dispatch_in_pieces(const TestedDevice& device) {
  // More than a first try allows each invocation.
  const uint32_t most_turns = device.info.kind == "CPU" ? 5000 : 100000;
  const std::string wgsl = fmt::format("const most_turns = {}u;", most_turns) + R"(
    @group(0) @binding(0) var<storage, read_write> cells: array<u32, 131072>;
    @compute @workgroup_size(4, 4, 4)
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
            @builtin(num_workgroups) groups: vec3u) {
      let at = id.x + 32 * (id.y + 64 * id.z);
      var turns = 0u;
      while turns < select(1u, most_turns, at == 70000) { turns++; }
      cells[at] += turns + 1000000 * (dot(group, vec3(1, 8, 128)) + dot(groups, vec3(1, 2, 3)));
    })";
  std::vector<uint32_t> expected(131072);
  for (uint32_t at = 0; at < expected.size(); ++at) {
    const uint32_t group = at % 32 / 4 + 8 * (at / 32 % 64 / 4) + 128 * (at / 2048 / 4);
    expected[at] = (at == 70000 ? most_turns : 1) + 1000000 * (group + 8 + 2 * 16 + 3 * 16);
  }
  const StepRun run =
      run_in_pieces(SmallShader(device, wgsl, "dispatch = [8, 16, 16]\nvalues.cells = 0"));
  expect_words("cells", run.result.buffers.at(0).as<uint32_t>(), expected);
}

// With a derivative after its loop, it runs under its full budget.
void check_draw_in_pieces(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      var turns = 0u;
      while turns < u32(p.y) % 3 { turns++; }
      return vec4(floor(p.x) * 10 + dpdyFine(f32(turns)), 0, 0, 1);
    })";
  const StepRun run = run_in_pieces(SmallShader(device, wgsl, "size = [256, 256]"));
  expect_red(run.outputs.at(0).texture,
             [](uint32_t x, uint32_t y) { return x * 10.0 + (y | 1U) % 3 - (y & ~1U) % 3; });
}

}  // namespace

std::vector<DeviceCheck> piece_checks() {
  return {{"pieces", "dispatch", check_dispatch_in_pieces},
          {"pieces", "draw", check_draw_in_pieces}};
}

}  // namespace shadestep::selftest

// Machine code from the null device, and what other makers' drivers say, in their own words.

#include "renderer/cost/instruction_kinds.h"
#include "tests/renderer/cost/on_gpu.h"

namespace shadestep::test {
namespace {

using cost::InstructionKind;

const cost::OpenGpu& navi21() {
  static const cost::OpenGpu gpu = absent_gpu("navi21");
  return gpu;
}

std::string assembly_at(const Pipeline& pipeline, std::string_view step) {
  const cost::MachineCode code =
      value_of(compile_step(navi21(), call_pipeline(pipeline), pipeline.step(step), true, 60));
  return value_of(listing_in(code, MachineForm::assembly, navi21().gpu)).text;
}

size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

// A newer RADV aligns a loop with `s_nop`s, which it lists but does not count.
uint32_t total_without_padding(std::string assembly) {
  for (size_t at = assembly.find("s_nop"); at != std::string::npos; at = assembly.find("s_nop")) {
    assembly.erase(at, 1);
  }
  return cost::sort_lines(assembly).total;
}

TEST_CASE("machine code: robustness costs a clamp, and no guard of ours is in the code" *
          doctest::skip(!has_null_device())) {
  const Pipeline pipeline(R"(
@group(0) @binding(0) var<storage, read_write> data: array<u32, 64>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  var at = i;
  while at != 0 { at = data[at]; }
  data[i] = 7;
})");
  const std::string before = assembly_at(pipeline, "source");
  const std::string after = assembly_at(pipeline, "robustness");
  CHECK(occurrences(before, "v_min_u32") == 0);
  CHECK(occurrences(after, "v_min_u32") >= 1);
  // A loop's guard would read the status buffer, and write it.
  CHECK(occurrences(after, "buffer_load") == 1);
  CHECK(occurrences(after, "buffer_store") == 1);

  const cost::CodeCosts costs =
      measure_code(navi21(), call_pipeline(pipeline), 60, [] { return true; });
  REQUIRE(costs.steps.size() == pipeline.plan.steps_that_run().size());
  const auto instructions = [&](std::string_view step) {
    return value_of(*cost::find_named(costs.steps, step)).instructions;
  };
  CHECK(instructions("source") == total_without_padding(before));
  CHECK(instructions("robustness") == total_without_padding(after));
  CHECK(instructions("robustness") > instructions("source"));
}

TEST_CASE("machine code: a vertex shader that stands alone keeps all its outputs" *
          doctest::skip(!has_null_device())) {
  const Pipeline pipeline(R"(
struct Out {
  @builtin(position) at: vec4f,
  @location(0) color: vec3f,
  @location(1) wave: f32,
  @location(2) @interpolate(flat) id: u32,
}
@vertex fn main(@location(0) position: vec4f, @builtin(vertex_index) i: u32) -> Out {
  return Out(position, vec3f(cos(position.y)), sin(position.x), reverseBits(i));
})");
  const std::string assembly = assembly_at(pipeline, "source");
  for (const std::string_view instruction : {"v_cos_f32", "v_sin_f32", "v_bfrev_b32"}) {
    CHECK(assembly.find(instruction) != std::string::npos);
  }
}

TEST_CASE("machine code: the null device runs nothing, and is offered to nobody" *
          doctest::skip(!has_null_device())) {
  const Pipeline pipeline("@compute @workgroup_size(1) fn main() {}");
  check_fails(run_step(*navi21().compiler, pipeline.plan, pipeline.inputs, 0),
              FailureKind::unsupported, "only compiles");

  RunnerOptions options = validated();
  options.environment.emplace_back("RADV_FORCE_FAMILY=navi21");
  Runner runner(options);
  const Outcome<std::vector<DeviceInfo>> devices = runner.devices();
  CHECK((!devices || std::ranges::none_of(*devices, &DeviceInfo::only_compiles)));
}

TEST_CASE("machine code: with no driver that shows any, it says why") {
  Machine machine{validated()};
  machine.runner.environment.insert(machine.runner.environment.end(),
                                    {"VK_ICD_FILENAMES=none.json", "VK_DRIVER_FILES=none.json"});
  const std::shared_ptr<Runner> runner = machine.new_runner();
  check_fails(cost::open_gpu(machine, *runner), FailureKind::unsupported,
              "no device has VK_KHR_pipeline_executable_properties, and RADV's null device");
  CHECK(cost::list_gpus(machine, *runner).gpus.empty());
  machine.gpu = "navi99";
  check_fails(cost::open_gpu(machine, *runner), FailureKind::usage, "navi21");
}

cost::MachineCode code_from(std::vector<DriverStatistic> statistics,
                            std::vector<DriverListing> listings = {}) {
  return value_of(
      cost::read_machine_code({{.stages = {Stage::vertex}, .statistics = {{"Instructions", "", 1}}},
                               {.stages = {Stage::fragment},
                                .statistics = std::move(statistics),
                                .listings = std::move(listings)}},
                              Stage::fragment));
}

TEST_CASE("machine code: other drivers have other names, and lack some figures and listings") {
  const cost::GpuName gpu{"Some GPU", "", true};

  const auto nvidia = code_from({{"Register Count", "", 24}, {"Binary Size", "", 1408}});
  CHECK(nvidia.registers == 24U);
  CHECK_FALSE(nvidia.instructions.has_value());
  check_fails(listing_in(nvidia, MachineForm::assembly, gpu), FailureKind::unsupported,
              "no listing; --gpu navi21");

  const auto nvk = code_from({{"Instruction count", "", 12}, {"Number of GPRs", "", 16}},
                             {{"NAK assembly", "", "exit"}});
  CHECK(nvk.instructions == 12U);
  CHECK(nvk.registers == 16U);
  CHECK(value_of(listing_in(nvk, MachineForm::assembly, gpu)).text == "exit");
  check_fails(listing_in(nvk, MachineForm::driver_ir, gpu), FailureKind::unsupported,
              "no intermediate form");

  const auto intel = code_from({{"Instruction Count", "", 40}, {"SEND Count", "", 2}},
                               {{"Final NIR", "", "impl main"}, {"GEN Assembly", "", "mov(8) g2"}});
  CHECK(intel.instructions == 40U);
  CHECK_FALSE(intel.registers.has_value());
  CHECK(value_of(listing_in(intel, MachineForm::driver_ir, gpu)).name == "Final NIR");
  check_fails(listing_in(intel, MachineForm::backend_ir, gpu), FailureKind::unsupported,
              "no second");

  const auto amd = code_from({{"numUsedVgprs", "", 5}, {"numUsedSgprs", "", 14}},
                             {{"PS", "", "main:\n  v_mov_b32 v0, 0\n  s_endpgm\n  s_code_end\n"}});
  CHECK(amd.instructions == 2U);
  CHECK(amd.registers == 5U);
}

TEST_CASE("machine code: each line of assembly has its kind") {
  using enum InstructionKind;
  const std::vector<std::pair<std::string_view, std::optional<InstructionKind>>> lines{
      {"\ts_and_saveexec_b64 s[0:1], vcc    ; be80246a", scalar},
      {"\tv_cmpx_ge_u32_e32 s3, v0", vector},
      {"\tv_exp_f32_e32 v0, v0", vector},
      {"\ts_buffer_load_dword s0, s[0:3], 0x10", memory},
      {"\timage_sample v[0:3], v[0:1], s[8:15], s[0:3] dmask:0xf", memory},
      {"\texp mrt0 v0, v1, v2, v3 done vm", memory},
      {"\tds_write_b32 v0, v1", memory},
      {"\ts_cbranch_execz BB4", branch},
      {"\ts_endpgm", branch},
      {"\ts_waitcnt vmcnt(0)", wait},
      {"\ts_barrier", wait},
      {"BB10:", {}},
      {"\t(then repeated 3 times)", {}},
      {"", {}},
      {"cmp.l.f0.0(16)  null<1>UD  g22<8,8,1>UD  g11<8,8,1>UD  { align1 1H };", vector},
      {"math inv(16)  g4<1>F  g2<8,8,1>F  null<8,8,1>F  { align1 1H };", vector},
      {"and(1)  g3<1>UD  g0<0,1,0>UD  0xffUD  { align1 WE_all 1N };", scalar},
      {"(+f0.0) if(16)  JIP:  LABEL1  UIP:  LABEL0  { align1 1H };", branch},
      {"send(16)  g11UD  g33UD  nullUD  0x04100580  0x00000000", memory},
      {"      ugm MsgDesc: ( load, a64, d32 )  base_offset 0  { align1 1H $1 };", {}},
      {"sync nop(1)  null<0,1,0>UB  { align1 WE_all 1N I@3 };", wait},
      {"   START B0 (120 cycles)", {}}};
  for (const auto& [line, kind] : lines) {
    CHECK_MESSAGE(cost::kind_of_line(line) == kind, std::string(line));
  }
  CHECK(cost::sort_lines("\ts_nop 0\n\t(then repeated 3 times)\n\ts_endpgm").counts ==
        std::array{0U, 0U, 0U, 1U, 4U});
}

}  // namespace
}  // namespace shadestep::test

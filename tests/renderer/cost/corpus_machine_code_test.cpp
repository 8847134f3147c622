// RADV compiles for AMD's GPUs without one: here every real shader, as it would be shipped and with
// the guards that our own runs have.

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "renderer/cost/instruction_kinds.h"
#include "tests/renderer/cost/on_gpu.h"

namespace shadestep::test {
namespace {

constexpr const char* real_shaders = "../shared/corpus/real.jsonl.xz";

void check_machine_code(const cost::OpenGpu& gpu, const Pipeline& pipeline) {
  const cost::MachineCode code = value_of(compile_last_step(gpu, call_pipeline(pipeline), 120));
  CHECK(code.instructions > 0U);
  CHECK(code.registers > 0U);
  for (const MachineForm form : {MachineForm::driver_ir, MachineForm::backend_ir}) {
    CHECK_FALSE(value_of(listing_in(code, form, gpu.gpu)).text.empty());
  }
  const std::string assembly = value_of(listing_in(code, MachineForm::assembly, gpu.gpu)).text;
  CHECK(assembly.find("s_endpgm") != std::string::npos);
  CHECK(cost::sort_lines(assembly).total > 0);

  const StepJob guarded = value_of(
      job_for_step(*gpu.compiler, pipeline.plan, pipeline.inputs, pipeline.plan.last_pass()));
  CHECK_FALSE(value_of(gpu.compiler->compile(guarded.job, false, 120)).empty());
}

TEST_CASE("every real entry point gives machine code for three generations of AMD's GPUs" *
          doctest::test_suite("corpus") *
          doctest::skip(!std::filesystem::exists(real_shaders) || !has_null_device())) {
  const std::array gpus{absent_gpu("polaris10"), absent_gpu("navi21"), absent_gpu("gfx1100")};
  size_t entries = 0;
  std::istringstream lines(run_program({"xz", "-dc", real_shaders}).out);
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json shader = nlohmann::json::parse(line);
    for (const nlohmann::json& entry : shader["entries"]) {
      Scene scene = scene_of();
      scene.entry = entry["name"];
      const Pipeline pipeline(shader["source"].get<std::string>(), scene);
      ++entries;
      for (const cost::OpenGpu& gpu : gpus) {
        INFO(
            fmt::format("{} {} on {}", shader["id"].get<std::string>(), scene.entry, gpu.gpu.name));
        check_machine_code(gpu, pipeline);
      }
    }
  }
  MESSAGE(fmt::format("entry points: {}", entries));
  CHECK(entries > 0);
}

}  // namespace
}  // namespace shadestep::test

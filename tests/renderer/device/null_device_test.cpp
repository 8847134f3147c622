// RADV compiles for AMD's GPUs without one. Its null device builds pipelines, under the validation
// layer, and runs nothing.

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

constexpr const char* real_shaders = "../shared/corpus/real.jsonl.xz";

// Empty if the driver is not installed.
std::string radv_manifest() {
  std::error_code missing;
  for (const auto& file : std::filesystem::directory_iterator("/usr/share/vulkan/icd.d", missing)) {
    if (file.path().filename().string().starts_with("radeon_icd.")) {
      return file.path();
    }
  }
  return "";
}

RunnerOptions null_device(const std::string& family) {
  RunnerOptions options = validated();
  options.environment.insert(options.environment.end(),
                             {"RADV_FORCE_FAMILY=" + family, "VK_ICD_FILENAMES=" + radv_manifest(),
                              "MESA_SHADER_CACHE_DISABLE=true"});
  return options;
}

void check_builds(Runner& runner, const Pipeline& pipeline) {
  const Job job =
      value_of(job_for_step(runner, pipeline.plan, pipeline.inputs, pipeline.plan.steps.size() - 1))
          .job;
  const Outcome<Result> result = runner.run(job, 120);
  const std::string message = result ? "it ran" : result.failure().message();
  CHECK_MESSAGE(message.ends_with(fmt::format("pipelines built: {}", job.calls.size())), message);
}

TEST_CASE("every real entry point builds for three generations of AMD's GPUs" *
          doctest::test_suite("corpus") *
          doctest::skip(!std::filesystem::exists(real_shaders) || radv_manifest().empty())) {
  std::array runners{Runner(null_device("polaris10")), Runner(null_device("navi21")),
                     Runner(null_device("gfx1100"))};
  size_t entries = 0;
  std::istringstream lines(run_program({"xz", "-dc", real_shaders}).out);
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json shader = nlohmann::json::parse(line);
    for (const nlohmann::json& entry : shader["entries"]) {
      Scene scene = scene_of();
      scene.entry = entry["name"];
      const Pipeline pipeline(shader["source"].get<std::string>(), scene);
      ++entries;
      for (Runner& runner : runners) {
        INFO(fmt::format("{} {} on {}", shader["id"].get<std::string>(), scene.entry,
                         value_of(runner.device()).name));
        check_builds(runner, pipeline);
      }
    }
  }
  CHECK(entries > 0);
}

}  // namespace
}  // namespace shadestep::test

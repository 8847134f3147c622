// Whatever a shader holds, both looks at its values are valid SPIR-V, with any checks as suspects.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "compiler/hazards/following.h"
#include "compiler/hazards/subgroup_size.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/spirv/writer.h"
#include "compiler/text/inspect.h"
#include "tests/renderer/scene/pipeline.h"
#include "tests/support/random_shaders.h"

namespace shadestep::test {
namespace {

constexpr const char* language_corpus = "../shared/corpus/tint.jsonl.xz";

std::string complaint_about(const Program& program, const LoweringOptions& options) {
  const Outcome<SpirvModule> module = write_spirv(program, options);
  return module ? spirv_complaint(module->words).value_or("") : module.failure().message();
}

// How many checks were followed. None where the shader cannot be written as it is.
size_t check_value_probes(const Program& source, const std::string& entry) {
  const Lowering plain = lower(source, {.entry = entry});
  if (plain.failure || !complaint_about(plain.steps.back().program, plain.options).empty()) {
    return 0;
  }
  const hazards::FlatProgram flat = hazards::flatten({source, plain.options, true, {3, 900}});
  hazards::find_size_assumptions(flat);
  const hazards::Screening screening = hazards::instrument_for_screening(flat);
  std::vector<hazards::SuspectCheck> suspects;
  for (size_t i = 0; i < screening.sites.size();
       i += 1 + screening.sites.size() / hazards::most_followed) {
    suspects.push_back(screening.sites[i].suspect);
  }
  if (!suspects.empty()) {
    CHECK(complaint_about(screening.program, flat.setup.options) == "");
    const hazards::Following following = hazards::instrument_for_following(flat, suspects, {16384});
    CHECK(complaint_about(following.program, flat.setup.options) == "");
  }
  return suspects.size();
}

TEST_CASE("value probes: random shaders") {
  size_t followed = 0;
  for (uint32_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const Program program = shader_of(generate_shader(seed)).program;
    CHECK_NOTHROW(followed += check_value_probes(program, ""));
  }
  CHECK(followed > 30);
}

TEST_CASE("value probes: the public corpus of the language" * doctest::test_suite("corpus") *
          doctest::skip(!std::filesystem::exists(language_corpus))) {
  size_t followed = 0;
  std::istringstream lines(run_program({"xz", "-dc", language_corpus}).out);
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json shader = nlohmann::json::parse(line);
    const std::string id = shader["id"];
    CAPTURE(id);
    const Checked checked = check(Source(id, shader["source"].get<std::string>()));
    if (checked.valid && !checked.program.entry_points().empty()) {
      const std::string entry(checked.program.name(checked.program.entry_points().back()));
      CHECK_NOTHROW(followed += check_value_probes(checked.program, entry));
    }
  }
  CHECK(followed > 1000);
}

}  // namespace
}  // namespace shadestep::test

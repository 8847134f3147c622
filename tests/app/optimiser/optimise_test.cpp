// `--optimise`, as a user gives it to each command.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using nlohmann::json;

constexpr std::string_view squares =
    R"(@group(0) @binding(0) var<storage, read_write> o: array<u32, 2>;
fn square(x: u32) -> u32 { return x * x; }
@compute @workgroup_size(1) fn main() {
  var sum = 0u;
  for (var i = 1u; i < 4; i++) {
    sum += square(i);
  }
  o[1] = sum;
})";

struct Squares {
  std::string output_of(const std::string& command, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {command, shader});
    const Finished finished = run_shadestep(flags);
    INFO(finished.err);
    REQUIRE(finished.status == 0);
    return finished.out;
  }

  Scratch folder;
  std::string shader = folder.write("squares.wgsl", squares);
};

bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

json step_named(const std::string& report, std::string_view name) {
  const json whole = json::parse(report);
  for (const json& step : whole["steps"]) {
    if (step["pass"] == name) {
      return step;
    }
  }
  return {};
}

TEST_CASE_FIXTURE(Squares, "optimise: steps lists edits by the user's lines") {
  CHECK(!mentions(output_of("steps", {}), "opt-"));
  const std::string report = output_of("steps", {"--optimise", "--json"});
  CHECK(step_named(report, "opt-merge-returns")["changed"] == false);
  CHECK(step_named(report, "opt-inline")["edits"][1]["line"] == 6);
  // The function, a label, a pointer, the store of 14, the return and the end.
  CHECK(step_named(report, "opt-merge-blocks")["instructions"] == 6);
  CHECK(mentions(output_of("steps", {"--until", "opt-ssa", "--diff"}), "+   %i_0 = OpPhi"));
  CHECK(step_named(output_of("steps", {"--optimise", "--skip", "opt-ssa", "--json"}), "opt-ssa")
            .is_null());
}

TEST_CASE_FIXTURE(Squares, "optimise: compile writes the optimised module in every language") {
  const std::string assembly = output_of("compile", {"--optimise"});
  CHECK(mentions(assembly, "%uint_14"));
  // The store still has its line.
  CHECK(mentions(assembly, " 8 3\n"));
  CHECK(mentions(output_of("compile", {"--optimise", "--skip", "opt-unroll"}), "OpLoopMerge"));
  for (const std::string target : {"glsl", "hlsl", "msl"}) {
    CHECK(mentions(output_of("compile", {"--optimise", "--target", target}), "14u"));
    CHECK(
        !mentions(output_of("compile", {"--until", "opt-inline", "--target", target}), "square("));
  }
}

TEST_CASE_FIXTURE(Squares, "optimise: steps lists what SPIR-V forced, before the optimiser") {
  const std::string text = output_of("steps", {"--optimise", "--diff"});
  CHECK(text.find("squares.wgsl:5): A loop is blocks and jumps") < text.find("opt-inline"));
  const json report = json::parse(output_of("steps", {"--json"}));
  CHECK(mentions(report["spirv"]["edits"].dump(), R"("topic":"loop")"));
}

TEST_CASE_FIXTURE(Squares, "optimise: a wrong name is refused") {
  for (const std::string flag : {"--skip", "--until"}) {
    const Finished finished = run_shadestep({"steps", shader, flag, "opt-sas"});
    CHECK(finished.status == 2);
    CHECK(mentions(finished.err, "opt-ssa"));
  }
}

TEST_CASE_FIXTURE(Squares, "optimise: runs, recordings, traces and pages have the steps") {
  const std::string recording = folder.path("squares.recording");
  output_of("run", {"--optimise", "--skip", "opt-simplify", "--record", recording, "--dump",
                    "0:0=" + folder.path("o.bin")});
  CHECK(read_file(folder.path("o.bin")).substr(4) == std::string("\x0e\0\0\0", 4));
  CHECK(mentions(output_of("trace", {"--optimise", "--invocation", "0,0,0"}), "14"));
  CHECK(step_named(output_of("verify", {"--optimise", "--target", "glsl", "--json"}),
                   "opt-unroll")["result"] == "same");
  output_of("export", {"--optimise", "-o", folder.path("page.html")});
  CHECK(mentions(read_file(folder.path("page.html")), "so a phi picks one"));

  shader = recording;
  const std::string recorded = output_of("steps", {});
  CHECK(mentions(recorded, "opt-unroll"));
  CHECK(!mentions(recorded, "opt-simplify"));
}

TEST_CASE_FIXTURE(Squares, "optimise: a frame runs to the optimiser's last step") {
  shader = folder.write("squares.scene.toml",
                        "version = 2\n[[calls]]\nlabel = \"one\"\n[[calls]]\nlabel = \"two\"\n");
  const std::string dump = folder.path("o.bin");
  CHECK(mentions(output_of("run", {"--optimise", "--json", "--dump", "o=" + dump}),
                 "opt-merge-blocks"));
  CHECK(read_file(dump).substr(4) == std::string("\x0e\0\0\0", 4));
}

TEST_CASE_FIXTURE(Squares, "optimise: a lesson can show a step") {
  shader = folder.write("ssa.md",
                        "# SSA\n\nPhis.\n\n```lesson\nversion 1\nshader squares.wgsl\n```\n\n"
                        "## Phis\n\n```show\nstep opt-ssa\nskip opt-inline\n```\n\nTwo of them.\n\n"
                        "```check\nacts opt-ssa\nidle opt-unroll\noutput stays\n```\n");
  const Finished finished = run_shadestep({"lesson", shader, "--check"});
  // Unrolling does have something to do, so that one claim fails.
  CHECK(finished.status == 1);
  CHECK(mentions(finished.out + finished.err, "`opt-unroll` rewrites the shader"));
}

}  // namespace
}  // namespace shadestep::test

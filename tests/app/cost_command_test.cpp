// `cost`, `compile --emit isa`, and the GPUs that `devices` lists.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/null_device.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr std::string_view gathering =
    R"(@group(0) @binding(0) var<storage, read_write> data: array<u32, 64>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) n: u32) {
  for (var i = 0u; i < n; i++) {
    data[n] += data[8 + data[32 + i] % 99]; // <b>
  }
})";

bool has_part(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE("cost: steps, lines and the change since an earlier report" *
          doctest::skip(!has_null_device())) {
  const Scratch scratch;
  const std::string shader = scratch.write("gather.wgsl", gathering);
  const Finished first =
      run_shadestep({"cost", shader, "--dispatch", "1,1,1", "--gpu", "polaris10", "--json"});
  REQUIRE_MESSAGE(first.status == 0, first.err);
  const auto report = nlohmann::json::parse(first.out);
  CHECK(report["gpu"] == "polaris10");
  CHECK(report["lines"] == nlohmann::json::parse(R"([{"line": 2, "runs": 8},
                           {"line": 3, "runs": 36}, {"line": 4, "runs": 28}])"));
  CHECK(report["steps"][0]["pass"] == "source");
  for (const auto& step : report["steps"]) {
    CHECK(step["instructions"] > 0);
    CHECK(step["registers"] > 0);
    CHECK(step["milliseconds"] > 0);
  }
  CHECK(report["steps"].back()["instructions"] > report["steps"][0]["instructions"]);

  const Finished second =
      run_shadestep({"cost", shader, "--dispatch", "1,1,1", "--gpu", "polaris10", "--skip",
                     "robustness", "--since", scratch.write("before.json", first.out), "--json"});
  const auto last = nlohmann::json::parse(second.out)["steps"].back();
  CHECK(last["since"]["instructions"] < 0);
  CHECK(last["since"]["instructions"] ==
        last["instructions"].get<int>() - report["steps"].back()["instructions"].get<int>());
  CHECK(run_shadestep({"cost", shader, "--since", shader}).status == 2);
  CHECK(run_shadestep({"cost", shader, "--gpu", "navi99"}).status == 2);
}

TEST_CASE("cost: each call of a frame has its time") {
  const std::vector<std::string> frame{"assets/examples/shadows.scene.toml", "--size", "32x32",
                                       "--json"};
  const auto report_of = [&](std::vector<std::string> command) {
    command.insert(command.end(), frame.begin(), frame.end());
    return nlohmann::json::parse(run_shadestep(command).out)["calls"];
  };
  const auto calls = report_of({"calls"});
  const auto timed = report_of({"cost"});
  REQUIRE(timed.size() == calls.size());
  for (size_t i = 0; i < calls.size(); ++i) {
    CHECK(timed[i]["label"] == calls[i]["label"]);
    CHECK(timed[i]["milliseconds"] > 0);
    CHECK(timed[i]["spread"] >= 0);
  }
}

TEST_CASE("cost: --emit isa, the driver's steps, and a page" * doctest::skip(!has_null_device())) {
  const Scratch scratch;
  const std::string shader = scratch.write("gather.wgsl", gathering);
  const auto emitted = [&](const std::string& step) {
    return run_shadestep({"compile", shader, "--emit", "isa", "--gpu", "navi21", "--until", step})
        .out;
  };
  CHECK_FALSE(has_part(emitted("source"), "v_min_u32"));
  CHECK(has_part(emitted("driver-ir"), "MESA_SHADER_COMPUTE"));
  const std::string assembly = emitted("machine-code");
  CHECK(has_part(assembly, "v_min_u32"));
  const auto steps =
      nlohmann::json::parse(run_shadestep({"steps", shader, "--gpu", "navi21", "--json"}).out);
  CHECK(steps["steps"].back()["listing"] == assembly);
  CHECK(run_shadestep({"compile", shader, "--gpu", "navi21"}).status == 2);

  const std::string page =
      run_shadestep({"export", shader, "--dispatch", "1,1,1", "--gpu", "navi21"}).out;
  CHECK(has_part(page, "Instructions and registers are those of navi21"));
  CHECK(has_part(page, "<div><b>28</b><b>4</b>"));
  CHECK(has_part(page, "// &lt;b&gt;"));
  CHECK(has_part(page, ">wait</i></b>"));

  const auto listed = nlohmann::json::parse(run_shadestep({"devices", "--json"}).out);
  CHECK(has_part(listed["gpus"].dump(), "\"navi21\""));
  CHECK_FALSE(has_part(listed["devices"].dump(), "Null hardware"));
}

}  // namespace
}  // namespace shadestep::test

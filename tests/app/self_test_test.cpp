// `devices --test`: it passes on a sound device, excuses only what is known, and fails on the rest.

#include <doctest/doctest.h>

#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

Finished test_lavapipe(std::vector<std::string> flags,
                       const std::vector<std::string>& environment = {}) {
  flags.insert(flags.begin(), {"devices", "--test", "--device", "lavapipe"});
  return run_shadestep(flags, environment);
}

// By result, the names of the checks that had it.
std::map<std::string, std::set<std::string>> checks_by_result(const Finished& finished) {
  const nlohmann::json report = nlohmann::json::parse(finished.out);
  std::map<std::string, std::set<std::string>> names;
  for (const nlohmann::json& check : report["checks"]) {
    names[check["result"]].insert(check["name"].get<std::string>());
  }
  return names;
}

TEST_CASE("the self-test passes, but for what is known of the driver") {
  const Finished finished = test_lavapipe({"--json", "--timeout", "120"},
                                          {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
  INFO(finished.out, finished.err);
  CHECK(finished.status == 0);
  auto checks = checks_by_result(finished);
  CHECK(checks["passed"].size() > 40);
  CHECK(checks["skipped"].empty());
  if (finished.out.find("Mesa 22.") != std::string::npos) {
    CHECK(checks["known"] == std::set<std::string>{"demote", "helpers at an edge", "long loops",
                                                   "multisampled scissor"});
  }
}

TEST_CASE("the self-test excuses nothing on a newer driver" *
          doctest::skip(std::getenv("SHADESTEP_SECOND_DRIVER") == nullptr)) {
  const Finished finished =
      run_shadestep({"devices", "--test", "--only", "driver:", "--timeout", "120"},
                    {std::string("VK_ICD_FILENAMES=") + std::getenv("SHADESTEP_SECOND_DRIVER")});
  INFO(finished.out, finished.err);
  CHECK(finished.out.find("4 passed, 0 failed, 0 known") != std::string::npos);
}

TEST_CASE("the self-test fails on a driver that draws nothing, also where it has known faults") {
  const auto failed = [](const std::string& only) {
    const Finished finished =
        test_lavapipe({"--json", "--timeout", "120", "--only", only}, {"LP_NO_RAST=true"});
    CHECK(finished.status == 1);
    return checks_by_result(finished)["failed"];
  };
  CHECK(failed("driver:") ==
        std::set<std::string>{"demote", "helpers at an edge", "multisampled scissor"});
  CHECK(failed("examples:") == std::set<std::string>{"array_length", "discard", "first_index",
                                                     "flock", "padding", "shadows"});
}

TEST_CASE("the self-test goes on after its driver is stopped, and its report says where it ran") {
  const Finished finished = test_lavapipe({"--only", "pieces", "--timeout", "0.000001"});
  INFO(finished.out, finished.err);
  CHECK(finished.status == 1);
  for (const char* words : {"Shadestep ", "Device    llvmpipe", "Driver    llvmpipe Mesa",
                            "FAILED  dispatch: the device timed out",
                            "FAILED  draw: the device timed out", "0 passed, 2 failed"}) {
    CHECK_MESSAGE(finished.out.find(words) != std::string::npos, words);
  }
}

TEST_CASE("the self-test refuses flags that pick nothing") {
  CHECK(test_lavapipe({"--only", "no such check"}).status == 2);
  CHECK(run_shadestep({"devices", "--test", "--device", "no such device"}).status == 2);
  CHECK(run_shadestep({"devices", "--only", "examples"}).status == 2);
}

}  // namespace
}  // namespace shadestep::test

#include <doctest/doctest.h>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

TEST_CASE("steps --compare: any two steps, from the earlier to the later") {
  const auto compare = [](const std::string& pair) {
    return run_shadestep({"steps", "tests/pages/stripes.wgsl", "--optimise", "--compare", pair});
  };
  const std::string trees = compare("lower-loops,source").out;
  CHECK(trees.starts_with("source to lower-loops\n"));
  CHECK(trees.find("-   for (") != std::string::npos);
  CHECK(trees.find("+     loop {") != std::string::npos);
  CHECK(compare("SPIR-V,opt-ssa").out.find("OpPhi") != std::string::npos);
  CHECK(compare("source,source").out == "source to source\n    no difference\n");
  for (const char* wrong : {"source", "source,loops"}) {
    const Finished refused = compare(wrong);
    CHECK(refused.status == 2);
    CHECK(refused.err.find("the steps are source, ") != std::string::npos);
  }
}

}  // namespace
}  // namespace shadestep::test

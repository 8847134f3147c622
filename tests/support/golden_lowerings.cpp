#include "tests/support/golden_lowerings.h"

#include <doctest/doctest.h>

#include <filesystem>

#include "compiler/check/check.h"
#include "tests/support/process.h"

namespace shadestep::test {

Program program_of(const std::string& wgsl) {
  const Checked checked = check(Source("test.wgsl", wgsl));
  REQUIRE_MESSAGE(checked.valid, wgsl);
  return checked.program;
}

std::vector<GoldenLowering> golden_lowerings() {
  std::vector<GoldenLowering> all;
  for (const auto& file : std::filesystem::recursive_directory_iterator("tests/golden")) {
    if (!file.is_regular_file()) {
      continue;
    }
    const std::string text = read_file(file.path());
    const Program program = program_of(text.substr(0, text.find("// ---- expected")));
    for (const Target target : {Target::glsl, Target::hlsl}) {
      LoweringOptions options{.target = target};
      options.with = {file.path().parent_path().filename()};
      all.push_back({file.path().string() + " for " + std::string(spelling(target)),
                     lower(program, options)});
    }
  }
  return all;
}

}  // namespace shadestep::test

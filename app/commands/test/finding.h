// The files that `test` is to run.

#pragma once

#include <string>
#include <vector>

namespace shadestep::commands {

struct TestFiles {
  std::vector<std::string> scenes;  // With those beside the shaders.
  std::vector<std::string> recordings;
  std::vector<std::string> shaders;
};

// Each file once, in order. It throws a Failure for a path that is not there.
TestFiles find_test_files(const std::vector<std::string>& paths);

}  // namespace shadestep::commands

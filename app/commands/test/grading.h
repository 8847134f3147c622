// `test --passes`: grades each program of a folder as a pass.

#pragma once

#include "app/commands/test/grade.h"
#include "app/commands/test/tester.h"

namespace shadestep::commands {

constexpr Flag passes_flag() {
  return {"--passes", "FOLDER", "Grade each program in the folder as a pass, on these shaders"};
}

// `print` gets each row as soon as it is known. It throws a Failure.
std::vector<Grade> grade_passes(const Arguments& arguments, const TestFiles& files,
                                const TestOptions& options,
                                const std::function<void(const std::string&)>& print);

}  // namespace shadestep::commands

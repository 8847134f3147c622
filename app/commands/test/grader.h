// Tries one pass of the user's after another on the same shaders, as `verify` would.

#pragma once

#include "app/commands/test/grade.h"
#include "app/commands/test/tester.h"
#include "compiler/pipeline/own_pass.h"

namespace shadestep::commands {

class Grader {
 public:
  // It warns of each shader that does not run even without a pass, and leaves that out. It throws a
  // Failure if none is left.
  Grader(const TestFiles& files, const TestOptions& options, const Machine& machine);

  // It stops at the first shader on which the pass goes wrong.
  Grade grade(const std::string& file, const OwnPassChoice& choice);

 private:
  struct Subject {
    std::string label;
    testing::TestRun run;
  };

  void add_file(const std::string& path, const TestOptions& options);
  void add_subject(Subject subject, std::set<std::string>& entries_run);
  void judge(Project& project, Grade& grade) const;

  testing::Rig rig_;
  double tolerance_;
  std::vector<Subject> subjects_;
};

}  // namespace shadestep::commands

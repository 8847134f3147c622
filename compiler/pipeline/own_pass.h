// A pass of the user's own, as the pipeline sees it. compiler/ownpass makes one of a program.

#pragma once

#include <string>

#include "compiler/pipeline/lowering.h"

namespace shadestep {

struct OwnPassChoice {
  static constexpr double default_seconds = 10;

  std::string name;
  std::string command;
  std::string after = "source";  // Or `link`, one of our passes, or an own pass listed before it.
  double seconds = default_seconds;
};

// Any thread may use it.
class OwnPass {
 public:
  explicit OwnPass(OwnPassChoice choice);
  OwnPass(const OwnPass&) = delete;
  OwnPass& operator=(const OwnPass&) = delete;
  virtual ~OwnPass() = default;

  const OwnPassChoice& choice() const { return choice_; }
  const Pass& pass() const { return pass_; }

  // Makes the step after the last of `so_far`, and gives PassResult::messages. It throws a
  // CompileError that `is_own_fault`, or system::Interruption if its thread's work is cancelled.
  virtual std::string rewrite(Rewriter& r, const Lowering& so_far) const = 0;
  virtual bool is_running() const = 0;
  // Whether it may keep the user waiting, to judge by its last run.
  virtual bool is_slow() const = 0;

 private:
  OwnPassChoice choice_;
  Pass pass_;
};

// Whether it is an own pass that failed. The message names it, and only labels quote the program.
bool is_own_fault(const Diagnostic& diagnostic);

const OwnPass* find_own_pass(const LoweringOptions& options, std::string_view name);
// Also with none of their names. If `until` was one, it is the step that this came after.
LoweringOptions without_own_passes(LoweringOptions options);
// Gives `to` the own passes of `from`, each on or off as it is there.
void copy_own_passes(const LoweringOptions& from, LoweringOptions& to);

}  // namespace shadestep

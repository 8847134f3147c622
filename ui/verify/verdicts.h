// What background verification found, in the words of the step list and the Verify pane.

#pragma once

#include <string>
#include <vector>

#include "renderer/verify/verify.h"
#include "ui/verify/background_verifier.h"

namespace shadestep::ui {

enum class VerdictKind : uint8_t {
  same,
  meant,    // The pass is there to change the output.
  excused,  // A race, or behaviour that is still undefined.
  unmeant,  // The pass should have preserved it.
  not_run,
};

VerdictKind kind_of_verdict(const StepVerdict& verdict);
// One or two words: `meant to`, `a race`.
std::string_view cause_text(const StepVerdict& verdict);
// `Changes 212 pixels`.
std::string headline(const StepVerdict& verdict);
// Where it differs first, with both values. `Backticks` mark code.
std::string first_difference_text(const Difference& difference);

// None for a step that has no run of its own, or that has not been reached.
const StepVerdict* verdict_for(const VerifyResults& verify_results, const Step& step);

struct NotableStep {
  const Step* step = nullptr;
  const StepVerdict* verdict = nullptr;
};
// The steps that changed the output. Of failures in a row, only the first.
std::vector<NotableStep> notable_steps(const VerifyResults& verify_results,
                                       std::span<const Step> steps);

// How far it has got, or what it found, in a line. `steps` is how many there are to run.
std::string verify_summary(const VerifyResults& verify_results, size_t steps, bool playing);

}  // namespace shadestep::ui

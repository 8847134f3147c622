#include "ui/verify/verdicts.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/widgets/wording.h"

namespace shadestep::ui {

VerdictKind kind_of_verdict(const StepVerdict& verdict) {
  if (verdict.result != Verdict::changed) {
    return verdict.result == Verdict::same ? VerdictKind::same : VerdictKind::not_run;
  }
  return verdict.cause != Cause::pass ? VerdictKind::excused
         : verdict.expected           ? VerdictKind::meant
                                      : VerdictKind::unmeant;
}

std::string_view cause_text(const StepVerdict& verdict) {
  // In the order of VerdictKind.
  const std::array<std::string_view, 5> texts{"the same", "meant to",
                                              verdict.cause == Cause::race ? "a race" : "undefined",
                                              "not meant to", "failed"};
  return texts.at(static_cast<size_t>(kind_of_verdict(verdict)));
}

std::string headline(const StepVerdict& verdict) {
  switch (verdict.result) {
    case Verdict::same:
      return "Gives the same output as the step before";
    case Verdict::changed:
      return "Changes " + verdict.differences.amount();
    case Verdict::failed:
      break;
  }
  return "Did not run";
}

std::string first_difference_text(const Difference& difference) {
  const std::string place = difference.pixels > 0
                                ? fmt::format("`{}`, {}", difference.name, difference.first)
                                : fmt::format("`{}`", difference.first);
  return fmt::format("First at {}: {} → {}", place, difference.before, difference.after);
}

const StepVerdict* verdict_for(const VerifyResults& verify_results, const Step& step) {
  if (!verify_results.verification || !step.way_to_run) {
    return nullptr;
  }
  const std::vector<StepVerdict>& steps = verify_results.verification->steps;
  const auto found = std::ranges::find(steps, step.way_to_run->name, &StepVerdict::name);
  return found != steps.end() ? &*found : nullptr;
}

std::vector<NotableStep> notable_steps(const VerifyResults& verify_results,
                                       std::span<const Step> steps) {
  std::vector<NotableStep> notable;
  bool failing = false;
  for (const Step& step : steps) {
    if (const StepVerdict* verdict = verdict_for(verify_results, step)) {
      const bool failed_before = std::exchange(failing, verdict->result == Verdict::failed);
      if (verdict->result == Verdict::changed || (failing && !failed_before)) {
        notable.push_back({&step, verdict});
      }
    }
  }
  return notable;
}

std::string verify_summary(const VerifyResults& verify_results, size_t steps, bool playing) {
  if (verify_results.steps_done) {
    return fmt::format("Verifying step {} of {}…", std::min(*verify_results.steps_done + 1, steps),
                       steps);
  }
  if (!verify_results.current) {
    return playing ? "Verifying waits for a pause" : "Not verified";
  }
  const auto count = [&](Verdict wanted) {
    return std::ranges::count(verify_results.verification->steps, wanted, &StepVerdict::result);
  };
  if (count(Verdict::failed) > 0) {
    return counted(count(Verdict::failed), "step") + " did not run";
  }
  if (!verify_results.verification->compared()) {
    return "Nothing was compared";
  }
  const auto changed = count(Verdict::changed);
  if (changed == 0 && !verify_results.verification->races.empty()) {
    return "No step changes the output, but the shader has a data race";
  }
  return changed == 0
             ? "No step changes the output"
             : counted(changed, "step") + (changed == 1 ? " changes" : " change") + " the output";
}

}  // namespace shadestep::ui

#include "ui/model/verdicts.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/model/readouts.h"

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

const StepVerdict* verdict_for(const Proof& proof, const Stop& stop) {
  if (!proof.verification || stop.kind == StopKind::skipped) {
    return nullptr;
  }
  const std::vector<StepVerdict>& steps = proof.verification->steps;
  const auto found =
      std::ranges::find(steps, stop.run != stop.step ? "glslang" : stop.name, &StepVerdict::name);
  return found != steps.end() ? &*found : nullptr;
}

std::vector<StopVerdict> notable_stops(const Proof& proof, const std::vector<Stop>& stops) {
  std::vector<StopVerdict> notable;
  bool failing = false;
  for (const Stop& stop : stops) {
    if (const StepVerdict* verdict = verdict_for(proof, stop)) {
      const bool failed_before = std::exchange(failing, verdict->result == Verdict::failed);
      if (verdict->result == Verdict::changed || (failing && !failed_before)) {
        notable.push_back({&stop, verdict});
      }
    }
  }
  return notable;
}

std::string proof_summary(const Proof& proof, size_t steps, bool playing) {
  if (proof.steps_done) {
    return fmt::format("Verifying step {} of {}…", std::min(*proof.steps_done + 1, steps), steps);
  }
  if (!proof.current) {
    return playing ? "Verifying waits for a pause" : "Not verified";
  }
  const auto count = [&](Verdict wanted) {
    return std::ranges::count(proof.verification->steps, wanted, &StepVerdict::result);
  };
  if (count(Verdict::failed) > 0) {
    return counted(count(Verdict::failed), "step") + " did not run";
  }
  if (!proof.verification->compared()) {
    return "Nothing was compared";
  }
  const auto changed = count(Verdict::changed);
  return changed == 0
             ? "No step changes the output"
             : counted(changed, "step") + (changed == 1 ? " changes" : " change") + " the output";
}

}  // namespace shadestep::ui

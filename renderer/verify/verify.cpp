// A pass that should preserve the output is blamed for a change only when nothing else explains it.
// The change is put down to a race if the check for races finds one that can reach it, or if it
// also appears between runs of one binary, as the order of atomics may. It is put down to undefined
// behaviour if a later pass that restores WGSL's behaviour makes it go away.

#include "renderer/verify/verify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "compiler/pipeline/pipeline.h"
#include "renderer/frame/building.h"
#include "renderer/job/targets.h"
#include "renderer/verify/no_output.h"
#include "renderer/verify/unsteady.h"

namespace shadestep {
namespace {

// Enough to notice that a restoring pass is not the only thing at work.
constexpr int reruns_for_expected_change = 2;

struct Stopped {};

bool restores(const Step& step) {
  return step.pass != nullptr && step.pass->effect == Effect::restores;
}

// What all targets need is a promise of WGSL's that no machine keeps. The others fit one machine,
// which was wrong before them but not unpredictable.
bool defines_behaviour(const Step& step) {
  const auto entry = std::ranges::find(all_passes(), step.name,
                                       [](const PipelineEntry& each) { return each.pass.name; });
  return restores(step) &&
         (entry == all_passes().end() || entry->targets.size() == spellings(Target{}).size());
}

class Verifier {
 public:
  Verifier(Runner& runner, const PlanRequest& request, const Plan& plan, const Inputs& inputs,
           const VerifyOptions& options)
      : runner_(runner),
        request_(request),
        plan_(plan),
        inputs_(inputs),
        options_(options),
        steps_(plan.steps_that_run()) {}

  Verification run() {
    try {
      for (size_t step = 0; step < steps_.size(); ++step) {
        verify_step(step);
      }
      for (size_t step = 0; step < steps_.size(); ++step) {
        settle_cause(step);
        check_hidden_change(step);
      }
      verify_end();
      check_for_output();
      if (last_run_ && !verification_.steps.back().failure) {
        known_races();
      }
      verification_.complete = true;
    } catch (Stopped) {
      verification_.complete = false;
    }
    return std::move(verification_);
  }

 private:
  void take_turn() const {
    if (options_.progress && !options_.progress(verification_)) {
      throw Stopped{};
    }
  }

  // A job that crashed or timed out is not tried again, since each try may cost a whole timeout.
  Outcome<StepRun> run_on_device(const Plan& plan, const StepJob& job) {
    if (last_failed_ && last_failed_->first == job.job) {
      return last_failed_->second;
    }
    take_turn();
    Outcome<StepRun> run = run_job(runner_, plan, inputs_, job, options_.timeout_seconds);
    if (!run) {
      last_failed_.emplace(job.job, run.failure());
    } else if (&plan == &plan_) {
      has_output_ = has_output_ || shows_output(plan, job.job, run->result, inputs_.buffers.size());
      verification_.blank =
          last_drawn(job.job, run->result).statistics.samples_passed == 0 ? run->blank : "";
    }
    return run;
  }

  Outcome<StepJob> job_for(const Plan& plan, size_t step,
                           const std::map<Stage, StageCode>& foreign = {}) {
    return job_for_step(runner_, plan, inputs_, step,
                        {.discard = options_.discard, .foreign = foreign});
  }

  // An early step may loop for ever on a length that is still wrong, so only the last must not.
  Outcome<Tried> try_job(const Plan& plan, const Outcome<StepJob>& job, bool is_last) {
    const Outcome<StepRun> run = job ? run_on_device(plan, *job) : job.failure();
    if (!run || (run->fault && is_last)) {
      return run ? *run->fault : run.failure();
    }
    const Trial trial = [this, &plan, job = *job]() -> Outcome<std::vector<Written>> {
      const Outcome<StepRun> again = run_on_device(plan, job);
      return again ? Outcome(collect_written(plan_, inputs_, *again)) : again.failure();
    };
    return Tried{trial, collect_written(plan_, inputs_, *run), run->fault.has_value()};
  }

  void verify_step(size_t index) {
    const Step& step = *steps_[index];
    if (index > 0 && !step.changed) {
      const std::optional<Failure> failure = verification_.steps.back().failure;
      verification_.steps.push_back(
          {.name = step.name,
           .result = failure ? Verdict::failed : Verdict::same,
           .why = failure ? "It has the same code as the step before." : "",
           .failure = failure});
      return;
    }
    const bool is_last = std::ranges::none_of(
        std::span(steps_).subspan(index + 1),
        [](const Step* later) { return later->applies_pass() && later->changed; });
    Outcome<Tried> now = try_job(plan_, job_for(plan_, step.run), is_last);
    if (now) {
      last_run_ = std::min(step.run, plan_.last_pass());
      endless_since_ =
          now->loop_was_stopped ? endless_since_.value_or(index) : std::optional<size_t>();
    } else if (is_last && endless_since_) {
      // The loop never ended at any step since, so this pass is not what broke it.
      for (StepVerdict& earlier : std::span(verification_.steps).subspan(*endless_since_)) {
        earlier = {.name = earlier.name, .result = Verdict::failed, .failure = now.failure()};
      }
    }
    add_verdict(step.way_to_run->name, std::move(now), step.pass, step.way_to_run->if_changed);
  }

  void verify_end() {
    if (plan_.failure) {
      verification_.steps.push_back(
          {.name = plan_.failed_step, .result = Verdict::failed, .failure = plan_.failure});
    } else if (!options_.foreign.empty()) {
      const Outcome<StepJob> job = job_for(plan_, plan_.last_pass(), options_.foreign);
      add_verdict("spirv", try_job(plan_, job, true), nullptr,
                  "The other compiler's binary does not do the same as ours.");
    }
  }

  void check_for_output() {
    if (last_run_ && !has_output_) {
      take_turn();
      const uint32_t built = runner_.counts().pipelines_built;
      verification_.no_output = why_no_output(
          {runner_, plan_, inputs_, *last_run_, options_.discard, options_.timeout_seconds});
      verification_.probes += runner_.counts().pipelines_built - built;
    }
  }

  std::span<const KnownRace> known_races() {
    if (!std::exchange(has_sought_races_, true)) {
      take_turn();
      const uint32_t built = runner_.counts().pipelines_built;
      verification_.races = find_known_races(runner_, plan_, inputs_, options_.timeout_seconds);
      verification_.probes += runner_.counts().pipelines_built - built;
    }
    return verification_.races;
  }

  void add_verdict(std::string_view name, Outcome<Tried> now, const Pass* pass,
                   std::string_view why) {
    const bool meant = pass != nullptr && pass->effect == Effect::restores;
    StepVerdict verdict{.name = std::string(name)};
    if (!now) {
      verdict.result = Verdict::failed;
      verdict.failure = now.failure();
    } else if (latest_) {
      verdict.differences = compare(latest_->written, now->written, options_.tolerance);
    } else if (!verification_.steps.empty()) {
      verdict.why = "It is the first step that ran, so only later ones are compared with it.";
    }
    if (!verdict.differences.empty()) {
      verdict.result = Verdict::changed;
      verdict.expected = meant;
      verdict.why = why;
      // What varied before a restoring pass and not after it, that pass has repaired. What
      // varies only after a pass of the user's, that pass has broken.
      const std::array<const Tried*, 2> both{&*now, &*latest_};
      const std::span<const Tried* const> suspects = pass != nullptr && pass->own != nullptr
                                                         ? std::span(both).subspan(1)
                                                         : std::span(both).first(meant ? 1 : 2);
      if (now->loop_was_stopped && latest_->loop_was_stopped) {
        excuse(verdict, Cause::undefined,
               "A loop is still endless here, so the output depends on where it was stopped.");
      } else if (const KnownRace* race = race_behind(verdict.differences, known_races())) {
        excuse(verdict, Cause::race,
               fmt::format("A data race decides this output: {}.", race->message));
      } else if (varies_by_itself(verdict.differences, suspects,
                                  meant ? reruns_for_expected_change : reruns_before_blame,
                                  options_.tolerance)) {
        excuse(verdict, Cause::race, "The same binary gives different results from run to run.");
      }
    }
    verification_.steps.push_back(std::move(verdict));
    if (now) {
      latest_ = *std::move(now);
    }
  }

  static void excuse(StepVerdict& verdict, Cause cause, std::string why) {
    verdict.cause = cause;
    verdict.expected = true;
    verdict.why = std::move(why);
  }

  void settle_cause(size_t index) {
    StepVerdict& verdict = verification_.steps[index];
    const bool settled = (verdict.expected && verdict.cause != Cause::race) ||
                         race_behind(verdict.differences, verification_.races) != nullptr;
    if (verdict.result != Verdict::changed || settled || index + 1 == steps_.size() ||
        verification_.steps.back().failure) {
      return;
    }
    const std::optional<size_t> definer = later_definer(index);
    const bool goes_away = verdict.cause == Cause::race
                               ? definer && !varies_at_end(verdict)
                               : repaired_without(index).value_or(definer.has_value());
    if (goes_away) {
      excuse(verdict, Cause::undefined,
             fmt::format("The shader does something that is undefined until {}.",
                         definer ? fmt::format("'{}'", steps_[*definer]->name) : "a later pass"));
    }
  }

  bool varies_at_end(const StepVerdict& verdict) const {
    return varies_by_itself(verdict.differences, std::array{&*latest_}, reruns_before_blame,
                            options_.tolerance);
  }

  // The first later pass that defines something, and is seen to change the same output.
  std::optional<size_t> later_definer(size_t index) const {
    for (size_t later = index + 1; later < steps_.size(); ++later) {
      if (defines_behaviour(*steps_[later]) &&
          overlap(verification_.steps[index].differences, verification_.steps[later].differences)) {
        return later;
      }
    }
    return std::nullopt;
  }

  Outcome<Plan> plan_without(size_t index) const {
    PlanRequest without = request_;
    without.options.skip.emplace_back(steps_[index]->name);
    if (without.passes) {
      std::erase(*without.passes, steps_[index]->pass);
    }
    return make_plan(without, scene_to_plan(inputs_.scene));
  }

  Outcome<Tried> try_end_of(const Plan& plan) {
    ++verification_.cross_checks;
    return try_job(plan, job_for(plan, plan.steps.size() - 1), true);
  }

  // While the target is still wrong, as with a length of 0, that can hide what a pass of the user's
  // has broken. So if the output changes further on, the end is compared with and without the pass.
  void check_hidden_change(size_t index) {
    StepVerdict& verdict = verification_.steps[index];
    if (!steps_[index]->is_own() || !steps_[index]->changed || verdict.result != Verdict::same ||
        verification_.steps.back().failure ||
        std::ranges::count(std::span(verification_.steps).subspan(index), Verdict::changed,
                           &StepVerdict::result) == 0) {
      return;
    }
    const Outcome<Plan> plan = plan_without(index);
    const Outcome<Tried> end = !plan           ? plan.failure()
                               : plan->failure ? *plan->failure
                                               : try_end_of(*plan);
    Differences differences =
        end ? compare(end->written, latest_->written, options_.tolerance) : Differences{};
    if (!differences.empty() && race_behind(differences, known_races()) == nullptr &&
        !varies_by_itself(differences, std::array{&*end}, reruns_before_blame,
                          options_.tolerance)) {
      verdict.result = Verdict::changed;
      verdict.differences = std::move(differences);
      verdict.expected = false;
      verdict.why = "The output is the same here, but at the last step it differs with this pass.";
    }
  }

  // Whether later passes bring about the same end when this one is left out. That is the surest
  // test of a pass, but there is no answer for one that others need.
  std::optional<bool> repaired_without(size_t index) {
    const Outcome<Plan> plan = plan_without(index);
    if (!plan || plan->failure) {
      return std::nullopt;
    }
    const auto repairs = [](const Step& step) { return step.changed && restores(step); };
    if (std::ranges::none_of(std::span(plan->steps).subspan(steps_[index]->run), repairs)) {
      return false;
    }
    const Outcome<Tried> end = try_end_of(*plan);
    if (!end) {
      return std::nullopt;
    }
    return !overlap(verification_.steps[index].differences,
                    compare(latest_->written, end->written, options_.tolerance));
  }

  Runner& runner_;
  const PlanRequest& request_;
  const Plan& plan_;
  const Inputs& inputs_;
  const VerifyOptions& options_;
  std::vector<const Step*> steps_;  // One for each of the first verdicts.
  Verification verification_;
  std::optional<Tried> latest_;          // The last step that ran.
  std::optional<size_t> endless_since_;  // The first of the latest steps that had a loop stopped.
  std::optional<size_t> last_run_;       // The last pass that ran.
  std::optional<std::pair<Job, Failure>> last_failed_;
  bool has_output_ = false;  // At any step.
  bool has_sought_races_ = false;
};

}  // namespace

Spellings spellings(Verdict /*unused*/) {
  static constexpr std::array<std::string_view, 3> names{"same", "changed", "failed"};
  return names;
}

Spellings spellings(Cause /*unused*/) {
  static constexpr std::array<std::string_view, 3> names{"pass", "race", "undefined"};
  return names;
}

bool Verification::compared() const {
  return no_output.empty() && std::ranges::any_of(steps, [](const StepVerdict& step) {
           return step.result != Verdict::failed;
         });
}

std::string Verification::caveat() const {
  if (!no_output.empty()) {
    return fmt::format("Nothing was compared: {}.", no_output);
  }
  std::vector<std::string> sentences;
  if (!blank.empty()) {
    sentences.push_back(fmt::format("The last step drew nothing, since {}.", blank));
  }
  for (const KnownRace& race : races) {
    sentences.push_back(fmt::format("Data race: {}; {}.", race.message, race.advice));
  }
  return fmt::to_string(fmt::join(sentences, "\n"));
}

bool Verification::ok() const {
  return complete && compared() && std::ranges::all_of(steps, [](const StepVerdict& step) {
           return step.result != Verdict::failed && step.expected;
         });
}

Verification verify(Runner& runner, const PlanRequest& request, const Plan& plan,
                    const Inputs& inputs, const VerifyOptions& options) {
  return Verifier(runner, request, plan, inputs, options).run();
}

}  // namespace shadestep

#include "ui/verify/background_verifier.h"

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "ui/verify/lab_view.h"

namespace shadestep::ui {
namespace {

constexpr std::chrono::milliseconds tick(20);
constexpr int ticks_before_starting = 12;
constexpr int niceness = 5;
// At its lower priority, a run may take this many times as long on a busy machine.
constexpr double patience = 4;

// What timed out, crashed or used up its loop budget on show would do so at every step.
bool worth_verifying(const Preview& preview, const Scene& scene) {
  const std::optional<Rendered>& rendered = preview.rendered();
  return !preview.playing && !preview.cancelled() && rendered && rendered->inputs &&
         rendered->has_real_inputs && rendered->request.setup.scene == scene &&
         rendered->clock.frame == scene.clock.frame &&
         (!rendered->after.run || !rendered->after.run->fault) &&
         (!rendered->after.failure || rendered->after.failure->kind != FailureKind::device);
}

bool same_pipeline(const Lowered& a, const Lowered& b) {
  return a.plan.target == b.plan.target &&
         a.plan.chosen().interface.name == b.plan.chosen().interface.name;
}

}  // namespace

bool VerifyRequest::same_runs(const VerifyRequest& other) const {
  return lowered == other.lowered && inputs == other.inputs &&
         machine.runner.device == other.machine.runner.device &&
         machine.discard == other.machine.discard && machine.tolerance == other.machine.tolerance;
}

BackgroundVerifier::BackgroundVerifier(Model& model)
    : Feature(model),
      worker_(std::bind_front(&BackgroundVerifier::verify_steps, this), model.wake()) {}

void BackgroundVerifier::shut_down() {
  worker_.stop();
  if (const std::shared_ptr<Runner> running = runner()) {
    running->cancel();
  }
}

std::shared_ptr<Runner> BackgroundVerifier::runner() const {
  const std::lock_guard lock(mutex_);
  return runner_.lock();
}

std::optional<Activity> BackgroundVerifier::activity() const {
  const Lowered* lowered = model_.get<Steps>().lowered();
  if (!busy()) {
    return std::nullopt;
  }
  return results_.steps_done && lowered != nullptr
             ? Activity{50, fmt::format("Verifying: {} of {} steps", *results_.steps_done,
                                        lowered->plan.steps_that_run().size())}
             : Activity{60, "Comparing on the device"};
}

bool BackgroundVerifier::update() {
  const Steps& steps = model_.get<Steps>();
  const Preview& preview = model_.get<Preview>();
  const std::optional<Rendered>& rendered = preview.rendered();
  const VerifyResults before = results_;
  if (steps.lowered() == nullptr) {
    results_ = {};
  }
  rendering_ = steps.compiling() || preview.busy();
  VerifyRequest request;
  if (rendered) {
    const std::shared_ptr<const Lowered>& lowered = rendered->request.setup.lowered;
    if (shown_for_ && !same_pipeline(*shown_for_, *lowered)) {
      results_ = {};
    }
    shown_for_ = lowered;
  }
  if (worth_verifying(preview, model_.get<Files>().scene)) {
    request = {shown_for_, rendered->inputs, steps.machine,
               model_.shows(discard_lab_pane) && discards(shown_for_->plan)};
  }
  // The run in progress is taken before asking, so that it cannot be the new request's.
  const std::shared_ptr<Runner> running = runner();
  if (worker_.ask(request) && running) {
    running->cancel();
  }
  if (!request.same_runs(asked_)) {
    results_.current = results_.lab_current = false;
    results_.steps_done = request.inputs ? std::optional<size_t>(0) : std::nullopt;
  }
  asked_ = std::move(request);
  take();
  return results_ != before;
}

void BackgroundVerifier::take() {
  const std::optional<Findings> found = worker_.take();
  if (!found || !found->request.same_runs(asked_)) {
    return;
  }
  if (found->lab || found->lab_failure) {
    results_.lab = found->lab;
    results_.lab_failure = found->lab_failure;
    results_.lab_current = true;
  }
  if (const std::shared_ptr<const Verification>& verification = found->verification) {
    results_.steps_done =
        verification->complete ? std::nullopt : std::optional(verification->steps.size());
    if (verification->complete || !results_.verification || !results_.verification->complete) {
      results_.verification = verification;
      results_.current = true;
    }
  }
}

bool BackgroundVerifier::wait_for_turn(const Progress<Findings>& progress, int still_ticks) const {
  for (int still = 0; !progress.superseded(); still = rendering_ ? 0 : still + 1) {
    if (still >= still_ticks && !rendering_) {
      return true;
    }
    std::this_thread::sleep_for(tick);
  }
  return false;
}

void BackgroundVerifier::verify_steps(const VerifyRequest& request,
                                      const Progress<Findings>& progress) {
  if (!request.inputs) {
    return;
  }
  const bool fresh = !request.same_runs(found_.request);
  if (fresh) {
    found_ = {request};
  }
  if (!wait_for_turn(progress, fresh ? ticks_before_starting : 0)) {
    return;
  }
  system::lower_thread_priority(niceness);
  const std::shared_ptr<Runner> device = request.machine.new_runner();
  {
    const std::lock_guard lock(mutex_);
    runner_ = device;
  }
  VerifyOptions options{
      .discard = request.machine.discard,
      .tolerance = request.machine.tolerance.value_or(default_tolerance),
      .timeout_seconds = request.machine.timeout * patience,
      .progress = [&](const Verification&) { return wait_for_turn(progress, 0); }};
  const Lowered& lowered = *request.lowered;
  if (request.lab && !found_.lab && !found_.lab_failure) {
    Outcome<LabView> lab =
        view_lab(*device, lowered.request, lowered.plan, *request.inputs, options);
    if (progress.superseded()) {
      return;
    }
    if (lab) {
      found_.lab = std::make_shared<const LabView>(*std::move(lab));
    } else {
      found_.lab_failure = std::make_shared<const Failure>(lab.failure());
    }
  }
  progress.publish(found_);
  if (found_.verification) {
    return;
  }
  options.progress = [&](const Verification& so_far) {
    if (!progress.superseded()) {
      progress.publish(
          {request, std::make_shared<const Verification>(so_far), found_.lab, found_.lab_failure});
    }
    return wait_for_turn(progress, 0);
  };
  Verification verification =
      verify(*device, lowered.request, lowered.plan, *request.inputs, options);
  // A run that was cancelled says nothing about its step.
  if (!progress.superseded()) {
    found_.verification = std::make_shared<const Verification>(std::move(verification));
    progress.publish(found_);
  }
}

}  // namespace shadestep::ui

#include "ui/verify/background_verifier.h"

#include <fmt/core.h>

#include "ui/verify/lab_view.h"

namespace shadestep::ui {
namespace {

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
  turns_.end();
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
  turns_.hold(steps.compiling() || preview.busy());
  VerifyRequest request;
  if (rendered) {
    const std::shared_ptr<const Lowered>& lowered = rendered->request.setup.lowered;
    if (shown_for_ && !same_pipeline(*shown_for_, *lowered)) {
      results_ = {};
    }
    shown_for_ = lowered;
  }
  if (is_at_rest(preview, model_.get<Files>().scene) && rendered->inputs &&
      rendered->has_real_inputs) {
    request = {shown_for_, rendered->inputs, steps.machine,
               model_.shows(discard_lab_pane) && discards(shown_for_->plan)};
  }
  worker_.ask(request);
  worker_.if_behind([&] { turns_.cancel(); });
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

void BackgroundVerifier::verify_steps(const VerifyRequest& request,
                                      const Progress<Findings>& progress) {
  if (!request.inputs) {
    return;
  }
  const bool fresh = !request.same_runs(found_.request);
  if (fresh) {
    found_ = {request};
  }
  if (!(fresh ? turns_.wait_for_stillness(progress.superseded)
              : turns_.wait(progress.superseded))) {
    return;
  }
  const std::shared_ptr<Runner> device = turns_.start(request.machine);
  VerifyOptions options{
      .discard = request.machine.discard,
      .tolerance = request.machine.tolerance.value_or(default_tolerance),
      .timeout_seconds = request.machine.timeout * BackgroundTurns::patience,
      .progress = [&](const Verification&) { return turns_.wait(progress.superseded); }};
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
    return turns_.wait(progress.superseded);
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

#include "ui/verify/background_verifier.h"

#include <sys/resource.h>
#include <unistd.h>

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

// What timed out or crashed on show would do so at every step.
bool worth_proving(const State& state, const std::optional<Rendered>& rendered) {
  return !state.playing && rendered && rendered->inputs && rendered->inputs->scene == state.scene &&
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

BackgroundVerifier::BackgroundVerifier(const std::function<void()>& wake)
    : worker_(std::bind_front(&BackgroundVerifier::prove, this), wake) {}

BackgroundVerifier::~BackgroundVerifier() {
  worker_.stop();
  if (const std::shared_ptr<Runner> running = runner()) {
    running->cancel();
  }
}

std::shared_ptr<Runner> BackgroundVerifier::runner() const {
  const std::lock_guard lock(mutex_);
  return runner_.lock();
}

bool BackgroundVerifier::update(const State& state, const std::optional<Rendered>& rendered,
                                bool rendering, VerifyResults& verify_results) {
  const VerifyResults before = verify_results;
  rendering_ = rendering;
  VerifyRequest request;
  if (rendered) {
    const std::shared_ptr<const Lowered>& lowered = rendered->request.setup.lowered;
    if (shown_for_ && !same_pipeline(*shown_for_, *lowered)) {
      verify_results = {};
    }
    shown_for_ = lowered;
  }
  if (worth_proving(state, rendered)) {
    request = {shown_for_, rendered->inputs, state.machine,
               state.view.code == CodeTab::lab && discards(shown_for_->plan)};
  }
  // The run in progress is taken before asking, so that it cannot be the new request's.
  const std::shared_ptr<Runner> running = runner();
  if (worker_.ask(request) && running) {
    running->cancel();
  }
  if (!request.same_runs(asked_)) {
    verify_results.current = verify_results.lab_current = false;
    verify_results.steps_done = request.inputs ? std::optional<size_t>(0) : std::nullopt;
  }
  asked_ = std::move(request);
  take(verify_results);
  return verify_results != before;
}

void BackgroundVerifier::take(VerifyResults& verify_results) {
  const std::optional<Findings> found = worker_.take();
  if (!found || !found->request.same_runs(asked_)) {
    return;
  }
  if (found->lab || found->lab_failure) {
    verify_results.lab = found->lab;
    verify_results.lab_failure = found->lab_failure;
    verify_results.lab_current = true;
  }
  if (const std::shared_ptr<const Verification>& verification = found->verification) {
    verify_results.steps_done =
        verification->complete ? std::nullopt : std::optional(verification->steps.size());
    if (verification->complete || !verify_results.verification ||
        !verify_results.verification->complete) {
      verify_results.verification = verification;
      verify_results.current = true;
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

void BackgroundVerifier::prove(const VerifyRequest& request, const Progress<Findings>& progress) {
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
  // On Linux this holds for one thread, and for the processes that it starts.
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()),
              getpriority(PRIO_PROCESS, static_cast<id_t>(getpid())) + niceness);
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

#include "ui/cost/cost_meter.h"

#include <algorithm>

#include "ui/findings/hazard_watch.h"
#include "ui/verify/background_verifier.h"

namespace shadestep::ui {
namespace {

constexpr const char* cancelled_words = "Measuring was cancelled. Ctrl+R starts it again.";

// Empty if it is worth running again.
std::string why_not_run(const Preview& preview) {
  const std::optional<Rendered>& rendered = preview.rendered();
  if (preview.playing) {
    return "Times and counts are measured while the shader stands still.";
  }
  if (!rendered || !rendered->frame || !rendered->open_call || !rendered->inputs ||
      !rendered->has_real_inputs ||
      (rendered->after.failure && rendered->after.failure->kind == FailureKind::device)) {
    return "Times and counts need a call that runs.";
  }
  return "";
}

}  // namespace

std::optional<Activity> CostMeter::activity() const {
  if (code_worker_.busy()) {
    return Activity{72, "Compiling for the GPU"};
  }
  return run_worker_.busy()
             ? std::optional(Activity{74, current_.lines ? "Timing the steps" : "Counting lines"})
             : std::nullopt;
}

void CostMeter::cancel() {
  if (busy()) {
    cancelled_ = preview_.serial();
  }
}

void CostMeter::stand_still() {
  work_.code_turns.hold(true);
  work_.run_turns.hold(true);
}

void CostMeter::shader_opened() {
  code_worker_.ask(code_asked_ = {});
  run_worker_.ask(runs_asked_ = {});
  current_ = {};
  costs_ = {};
  texts_ = nullptr;
  pinned_.reset();
  step_rows_.clear();
  call_rows_.clear();
}

void CostMeter::shut_down() {
  code_worker_.stop();
  run_worker_.stop();
  work_.cancel_compiling();
  work_.run_turns.end();
}

void CostMeter::on(const PinCosts& /*command*/) {
  if (is_at_pin()) {
    pinned_.reset();
  } else if (steps_.lowered() != nullptr) {
    pinned_.emplace();
    pinned_at_ = steps_.compiled().lowered;
    pinned_scene_ = model_.get<Files>().scene;
    pin_is_current_ = true;
    model_.show(cost_pane);
  }
  list_rows();
}

const cost::CostRow* CostMeter::row_of(const Step& step) const {
  const auto found =
      step.way_to_run ? std::ranges::find(step_rows_, step.way_to_run->name, &cost::CostRow::name)
                      : step_rows_.end();
  return found != step_rows_.end() ? &*found : nullptr;
}

void CostMeter::ask_for_code(bool wanted) {
  const std::optional<Rendered>& rendered = preview_.rendered();
  if (pictured_.changed(preview_.serial())) {
    pipeline_.reset();
    if (rendered && rendered->frame) {
      pipeline_ =
          cost::pipeline_of(*rendered->frame, rendered->open_call, rendered->request.setup.discard);
    }
  }
  const bool is_of_text = rendered && rendered->request.setup.lowered == steps_.compiled().lowered;
  const bool stopped = cancelled_ && !current_.code;
  why_no_code_ = stopped       ? cancelled_words
                 : !is_of_text ? ""
                 : !pipeline_  ? "Machine code needs inputs that can be made."
                 : !*pipeline_ ? pipeline_->failure().message()
                               : "";
  CodeRequest request;
  if (wanted && is_of_text && why_no_code_.empty()) {
    request = {**pipeline_, steps_.machine, rendered->request.setup.runner};
  }
  if (request != code_asked_) {
    code_asked_ = request;
    current_.code = current_.texts = false;
    code_worker_.ask(request);
    code_worker_.if_behind([&] { work_.cancel_compiling(); });
  }
}

void CostMeter::ask_for_runs(bool wanted) {
  const std::optional<Rendered>& rendered = preview_.rendered();
  const bool times = model_.shows(cost_pane);
  why_no_runs_ = cancelled_ && !current_.lines ? cancelled_words : why_not_run(preview_);
  RunRequest request;
  if (wanted && why_no_runs_.empty() &&
      rendered->request.setup.lowered == steps_.compiled().lowered &&
      rendered->request.setup.scene == model_.get<Files>().scene) {
    request = {rendered->request.setup, rendered->inputs, steps_.machine, times && !cancelled_};
  }
  why_no_runs_ = cancelled_ && times && !current_.times ? cancelled_words : why_no_runs_;
  if (!request.same_runs(runs_asked_)) {
    current_.lines = current_.times = false;
  }
  if (request != runs_asked_) {
    runs_asked_ = request;
    run_worker_.ask(request);
    run_worker_.if_behind([&] { work_.run_turns.cancel(); });
  }
}

bool CostMeter::take_news() {
  bool has_news = false;
  if (std::optional<CodeNews> news = code_worker_.take(); news && news->request == code_asked_) {
    texts_ = std::move(news->texts);
    current_.texts = true;
    current_.code = news->costs.has_value();
    costs_.code = news->costs ? std::move(news->costs) : costs_.code;
    has_news = true;
  }
  if (std::optional<RunNews> news = run_worker_.take();
      news && news->request.same_runs(runs_asked_)) {
    costs_.lines = std::move(news->costs.lines);
    current_.lines = true;
    current_.times = news->costs.times.has_value();
    costs_.times = news->costs.times ? std::move(news->costs.times) : costs_.times;
    has_news = true;
  }
  return has_news;
}

void CostMeter::list_rows() {
  if (is_at_pin()) {
    pinned_->code = current_.code && !pinned_->code ? costs_.code : pinned_->code;
    pinned_->times = current_.times && !pinned_->times ? costs_.times : pinned_->times;
  }
  const cost::Costs* pinned = pinned_ && !pin_is_current_ ? &*pinned_ : nullptr;
  step_rows_ = steps_.lowered() != nullptr ? cost::step_rows(steps_.lowered()->plan, costs_, pinned)
                                           : std::vector<cost::CostRow>();
  call_rows_ = cost::call_rows(costs_, pinned);
}

bool CostMeter::update() {
  const std::tuple before(current_, why_no_code_, why_no_runs_, pin_is_current_);
  if (cancelled_ != preview_.serial()) {
    cancelled_.reset();
  }
  pin_is_current_ = pin_is_current_ && pinned_at_ == steps_.compiled().lowered &&
                    pinned_scene_ == model_.get<Files>().scene;
  const bool shown = model_.shows(cost_pane);
  ask_for_code(unasked || shown || steps_.is_open(StepGroup::machine));
  ask_for_runs(unasked || shown);
  const bool has_news = take_news();
  const bool picture_waits = steps_.compiling() || (preview_.busy() && !preview_.playing);
  work_.code_turns.hold(picture_waits);
  // Any other work would spoil the times.
  work_.run_turns.hold(picture_waits || code_worker_.busy() ||
                       model_.get<BackgroundVerifier>().busy() || model_.get<HazardWatch>().busy());
  const bool changed =
      has_news || before != std::tuple(current_, why_no_code_, why_no_runs_, pin_is_current_);
  if (listed_for_.changed(steps_.compiled().lowered) || changed) {
    list_rows();
  }
  return changed;
}

}  // namespace shadestep::ui

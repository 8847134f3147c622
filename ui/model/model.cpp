#include "ui/model/model.h"

#include <algorithm>

namespace shadestep::ui {
namespace {

constexpr double long_wait_seconds = 0.5;
constexpr double notice_seconds = 4;
constexpr double error_notice_seconds = 10;

}  // namespace

Command::Command(const Change* owned) : change_(owned) {}

Command in_order(std::vector<Command> commands) {
  return [commands = std::move(commands)](Model& model) {
    for (const Command& command : commands) {
      model.apply(command);
    }
  };
}

// The later features go first, since an earlier one ends the run that their workers wait for.
Model::~Model() {
  std::for_each(features_.rbegin(), features_.rend(), std::mem_fn(&Feature::shut_down));
}

void Model::call_each(void (Feature::*hook)()) {
  for (const std::unique_ptr<Feature>& feature : features_) {
    std::invoke(hook, feature);
  }
}

bool Model::settled() const { return std::ranges::none_of(features_, &Feature::busy); }

bool Model::update(double now) {
  now_ = now;
  bool changed = notice_ && now > notice_->until;
  if (changed) {
    notice_.reset();
  }
  for (const std::unique_ptr<Feature>& feature : features_) {
    changed |= feature->update();
  }
  return follow_activity() || changed;
}

bool Model::follow_activity() {
  std::optional<Activity> activity;
  for (const std::unique_ptr<Feature>& feature : features_) {
    if (auto each = feature->activity(); each && (!activity || each->rank < activity->rank)) {
      activity = std::move(each);
    }
  }
  const auto rank = activity ? std::optional(activity->rank) : std::nullopt;
  if (std::exchange(busy_with_, rank) != rank) {
    restart_wait();
  }
  if (activity && now_ - busy_since_ > long_wait_seconds) {
    activity->ticks = static_cast<int>((now_ - busy_since_) * Activity::ticks_a_second);
  } else {
    activity.reset();
  }
  return std::exchange(activity_, activity) != activity;
}

bool Model::may_quit() {
  for (const std::unique_ptr<Feature>& feature : features_) {
    if (std::string warning = feature->unfinished();
        !warning.empty() && !(notice_ && notice_->confirms_quit)) {
      tell(Severity::warning, std::move(warning));
      notice_->confirms_quit = true;
      return false;
    }
  }
  return true;
}

bool Model::shows(PaneId pane) const { return std::ranges::count(shown(pane.dock), pane) > 0; }

void Model::show(PaneId pane) {
  auto& [panes, current] = docks_.at(static_cast<size_t>(pane.dock));
  const bool is_code = pane.dock == Dock::code;
  if (panes.empty()) {
    panes = {pane};
  } else if (!shows(pane)) {
    std::ranges::replace(panes, PaneId(is_code ? current : panes.front()), pane);
    // What leads to other code, such as a click on a pixel, must be seen to.
    filling = is_code && filling != Dock::code ? std::nullopt : filling;
  }
  typing = typing && (!is_code || current == pane);
  current = pane;
}

void Model::show_together(std::vector<PaneId> panes) {
  const PaneId first = panes.at(0);
  docks_.at(static_cast<size_t>(first.dock)).panes = std::move(panes);
  if (!shows(current(first.dock))) {
    show(first);
  }
}

void Model::on(const FillWindow& command) {
  const bool had_window = fills_window(command.pane);
  show(command.pane);
  filling = had_window ? std::nullopt : std::optional(command.pane.dock);
  typing = typing && (had_window || command.pane.dock == Dock::code);
}

void Model::on(const ShowDialog& command) {
  dialog_ = command.dialog;
  ++dialog_serial_;
}

void Model::tell(Severity severity, std::string text) {
  notice_ = {severity, std::move(text),
             now_ + (severity == Severity::note ? notice_seconds : error_notice_seconds)};
}

void Model::tell(const std::optional<Failure>& failure, const std::string& success) {
  tell(failure ? Severity::error : Severity::note, failure ? failure->message() : success);
}

}  // namespace shadestep::ui

#include "ui/model/model.h"

#include <algorithm>

#include "ui/debugger/debugger.h"
#include "ui/layout/host_reader.h"

namespace shadestep::ui {
namespace {

constexpr double long_wait_seconds = 0.5;
constexpr double notice_seconds = 4;
constexpr double error_notice_seconds = 10;
constexpr double shortest_frame_seconds = 1.0 / 120;
constexpr double longest_frame_seconds = 0.25;

const StepRun* shown_run(const Results& results) {
  return results.rendered ? results.rendered->after.run.get() : nullptr;
}

}  // namespace

Model::Model(State state, Workspace workspace, const std::function<void()>& wake)
    : state_(std::move(state)),
      workspace_(std::move(workspace)),
      scene_keeper_(workspace_.shader() == 0 ? "" : workspace_.path(),
                    without_contents(state_.scene)),
      host_reader_(std::make_unique<HostReader>(wake)),
      debugger_(std::make_unique<Debugger>(wake)),
      backstage_(wake),
      teaching_(make_teaching(wake)) {
  if (workspace_.shader() == 0) {
    on(OpenExample{});
  }
}

Model::~Model() = default;

bool Model::settled() const {
  return !backstage_.busy() && !debugger_->busy() && !host_reader_->busy() && !teaching_busy();
}

void Model::apply(const Command& command) {
  std::visit([this](const auto& which) { on(which); }, command);
  state_.view.typing = state_.view.typing && state_.view.code == CodeTab::source;
}

bool Model::update(double now) {
  now_ = now;
  bool changed = follow_files();
  if (notice_ && now > notice_->until) {
    notice_.reset();
    changed = true;
  }
  advance_clock();
  const Compiled before = results().compiled;
  const StepRun* run_before = shown_run(results());
  if (backstage_.update(state_, workspace_, now)) {
    take_results(before);
    changed = true;
    // While it plays or is steered, each new picture starts the wait afresh.
    busy_since_ = shown_run(results()) != run_before ? now : busy_since_;
  }
  changed |= update_debugger();
  changed |= host_reader_->update(state_.view.layout.host);
  changed |= update_teaching();
  changed |= follow_activity();
  return changed;
}

bool Model::follow_activity() {
  std::optional<Activity> activity =
      debugger_->busy() ? Activity{ActivityKind::tracing} : backstage_.activity();
  const auto kind = activity ? std::optional(activity->kind) : std::nullopt;
  if (std::exchange(busy_with_, kind) != kind) {
    busy_since_ = now_;
  }
  if (activity && now_ - busy_since_ > long_wait_seconds) {
    activity->ticks = static_cast<int>((now_ - busy_since_) * Activity::ticks_a_second);
  } else {
    activity.reset();
  }
  return std::exchange(activity_, activity) != activity;
}

// The next frame is asked for only when the last is done, so a slow shader just plays slowly. A
// simulation's frames are evenly spaced, or its scene could not say how it got there.
void Model::advance_clock() {
  Clock& clock = state_.scene.clock;
  const double passed = now_ - ticked_;
  const double spacing = std::clamp(state_.scene.each_frame ? clock.delta_time : 0,
                                    shortest_frame_seconds, longest_frame_seconds);
  if (!state_.playing || rendering() || passed < spacing) {
    return;
  }
  if (state_.scene.each_frame) {
    ticked_ = now_ - std::min(passed - spacing, spacing / 2);
    clock = at_frame(clock, clock.frame + 1);
    return;
  }
  ticked_ = now_;
  clock.delta_time = std::min(passed, longest_frame_seconds);
  clock.time += clock.delta_time;
  ++clock.frame;
}

void Model::list_all_problems() {
  problems_ = list_problems(results());
  if (!scene_problem_.empty()) {
    problems_.push_back({Severity::warning, false, scene_problem_});
  }
  for (const auto& [path, why] : input_watch_.unread()) {
    problems_.push_back(
        {Severity::warning, false, "the last version read is still in use: " + why});
  }
}

void Model::take_results(const Compiled& before) {
  const Compiled& compiled = results().compiled;
  if (compiled.text != before.text) {
    selection_ = {.serial = selection_.serial + 1};
    shown_problem_.reset();
  }
  const bool had_errors = count_problems(problems_, Severity::error) > 0;
  list_all_problems();
  const bool has_errors = count_problems(problems_, Severity::error) > 0;
  if (has_errors != had_errors) {
    state_.view.list = has_errors ? ListTab::problems : ListTab::edits;
  }
  if (compiled.lowered && !before.lowered && !state_.scene.entry.empty() &&
      compiled.lowered->plan.chosen().interface.name != state_.scene.entry) {
    tell(Severity::warning, "there is no entry point `" + state_.scene.entry + "`, so `" +
                                compiled.lowered->plan.chosen().interface.name + "` is shown");
  }
  if (compiled.text && !before.text && !compiled.lowered) {
    state_.view.code = CodeTab::source;
  }
  if (results().rendered && results().rendered->after.failure) {
    state_.playing = false;
  }
}

bool Model::outdated() const {
  return lowered() != nullptr && lowered()->text != results().compiled.text;
}

const CheckedText* Model::checked() const {
  const CheckedText* text = results().compiled.text.get();
  return text != nullptr && text->revision == workspace_.revision() ? text : nullptr;
}

const Inputs* Model::inputs() const {
  return results().rendered ? results().rendered->inputs.get() : nullptr;
}

void Model::tell(Severity severity, std::string text) {
  notice_ = {severity, std::move(text),
             now_ + (severity == Severity::note ? notice_seconds : error_notice_seconds)};
}

void Model::tell(const std::optional<Failure>& failure, std::string success) {
  if (failure) {
    tell(Severity::error, failure->message());
  } else if (!success.empty()) {
    tell(Severity::note, std::move(success));
  }
}

void Model::on(const MoveStep& command) {
  if (lowered() != nullptr) {
    const std::span<const Step> stops = results().steps;
    state_.step = stops[neighbour(stops, stop_index(), command.direction, command.skip_idle)].name;
  }
}

void Model::on(const SwitchPass& command) {
  Outcome<LoweringOptions> options =
      switch_pass(state_.lowering, state_.target(), command.name, command.on);
  if (!options) {
    return tell(Severity::warning, options.failure().message());
  }
  state_.lowering = *std::move(options);
  if (std::ranges::count(state_.lowering.with, command.name) > 0) {
    state_.step = command.name;
  }
}

// Switches were checked against the old target's passes, so they do not carry over.
void Model::on(const SetTarget& command) {
  if (command.target != state_.target()) {
    state_.scene.target = command.target;
    state_.lowering.skip.clear();
    state_.lowering.with.clear();
  }
}

void Model::on(const SetEntry& command) {
  state_.scene.entry = command.name;
  state_.output_view = {};
}

void Model::on(const Select& command) {
  selection_ = {
      results().compiled.lowered, command.node,
      command.node && !outdated() && checked() != nullptr ? command.node.span() : command.span,
      selection_.serial + 1};
  shown_problem_.reset();
}

void Model::on(const ShowProblem& command) {
  if (command.index >= problems_.size()) {
    return;
  }
  shown_problem_ = command.index;
  state_.view.list = ListTab::problems;
  if (const Span span = problems_[command.index].span; span != Span{} && checked() != nullptr) {
    selection_ = {.span = span, .serial = selection_.serial + 1};
    on(ShowSource{Span{span.begin, span.begin}});
  }
}

void Model::on(const SetScene& command) {
  std::optional<Failure> failure = check_scene(command.scene);
  if (!failure && command.scene.prepend != state_.scene.prepend) {
    failure = workspace_.join_in_front(command.scene.prepend);
  }
  if (failure) {
    tell(Severity::warning, failure->message());
  } else {
    state_.scene = command.scene;
  }
}

void Model::on(const Cancel& /*command*/) {
  state_.playing = false;
  backstage_.cancel();
  on(CancelExport{});
}

void Model::on(const RunAgain& /*command*/) {
  state_.held = false;
  read_input_files(InputWatch::Which::all);
  backstage_.start_over();
}

void Model::on(const Play& command) {
  state_.playing = command.on;
  state_.held = state_.held && !command.on;
  ticked_ = now_;
}

}  // namespace shadestep::ui

#include "ui/debugger/debugger.h"

#include <algorithm>

#include "renderer/history/wording.h"
#include "renderer/trace/quad.h"

namespace shadestep::ui {
namespace {

using namespace trace;

// Each line's latest values in the calls that are open, in the order in which they came.
std::map<uint32_t, LineValues> remarks_at(const EventLog& recording, const Moment& moment,
                                          const TracedCode& code) {
  std::vector<uint32_t> events;
  for (const StackFrame& frame : moment.frames) {
    for (const auto& [node, event] : frame.executed) {
      if (recording.value(event) &&
          (!node.is(Kind::var) || recording.site(event).kind != SiteKind::input)) {
        events.push_back(event);
      }
    }
  }
  std::ranges::sort(events);
  std::map<uint32_t, LineValues> remarks;
  for (const uint32_t event : events) {
    const Site& site = recording.site(event);
    const std::string value = recording.value(event)->brief();
    LineValues& remark = remarks[code.code().line_of(code.span_of(recording, event).begin)];
    remark.has_non_finite |= recording.value(event)->has_non_finite();
    remark.text += (remark.text.empty() ? "" : "   ") +
                   (site.kind == SiteKind::input ? recording.name(event) + " = " + value : value);
  }
  return remarks;
}

std::optional<uint32_t> first_non_finite_event(const EventLog& recording) {
  for (uint32_t event = 0; event < recording.events().size(); ++event) {
    if (const std::optional<Datum> value = recording.value(event);
        value && value->has_non_finite()) {
      return event;
    }
  }
  return std::nullopt;
}

// The generated entry point that calls it. Empty if it is an entry point of the user's that runs.
std::string function_called(const DebuggedStep& subject) {
  const std::optional<FunctionCaller>& caller = subject.setup.lowered->text->caller;
  return caller ? caller->entry : "";
}

// The end shows every line's values at once. That of a called function comes before its caller's.
size_t last_stop(const EventLog& recording, const DebuggedStep& subject) {
  const uint32_t depth = function_called(subject).empty() ? 1 : 2;
  for (size_t stop = recording.stops().size(); stop-- > 0;) {
    if (recording.events()[recording.stops()[stop]].depth >= depth) {
      return stop;
    }
  }
  return SIZE_MAX;
}

// Whether it moves along the trace that is there.
bool travels(const DebugCommand& command) {
  return std::holds_alternative<Travel>(command) || std::holds_alternative<Continue>(command) ||
         std::holds_alternative<Seek>(command) || std::holds_alternative<RunToCursor>(command) ||
         std::holds_alternative<ChooseFrame>(command) ||
         std::holds_alternative<GoToDifference>(command) ||
         std::holds_alternative<GoToNonFinite>(command);
}

// So the other code panes follow, and the editor opens there. A whole function is not selected.
Select select_paused(const EventLog& recording, const PausedState& paused) {
  const Site& site = recording.site(paused.moment.frames[paused.frame].event);
  const Node node = site.kind == SiteKind::branch ? site.expression : site.node;
  return {node && !node.is(Kind::function) ? node : Node()};
}

}  // namespace

Debugger::Debugger(Model& model)
    : Feature(model),
      tracer_([work = std::make_shared<TraceWork>()](
                  const TraceRequest& request,
                  const Progress<Recorded>& progress) { progress.publish(work->record(request)); },
              model.wake()),
      surveyor_([](const SurveyRequest& request,
                   const Progress<Surveyed>& progress) { progress.publish(survey(request)); },
                model.wake()) {
  model.get<Preview>().read_all_for(debug_pane);
  model.get<Preview>().read_all_for(trace_pane);
}

void Debugger::on(const DebugCommand& command) {
  const bool is_picking = !model_.shows(debug_pane) || std::holds_alternative<Pick>(command);
  if (const auto* visit = std::get_if<GoToHazard>(&command)) {
    model_.show(visit->hazard->race ? workgroup_pane : trace_pane);
  } else if ((is_picking && !model_.shows(workgroup_pane)) ||
             std::holds_alternative<PickFromHistory>(command) ||
             std::holds_alternative<MapSelection>(command)) {
    model_.show(trace_pane);
  }
  if (!shows_other_pane() || !(std::holds_alternative<Pick>(command) ||
                               std::holds_alternative<ChooseRecording>(command))) {
    model_.show(debug_pane);
  }
  // A shader that was opened just now must not clear what is asked of it here.
  follow_shader();
  sought_name_.clear();
  std::visit([this](const auto& each) { on(each); }, command);
  if (travels(command) && recording() != nullptr &&
      recorded_->request.subject.setup.lowered.get() == model_.get<Steps>().lowered()) {
    model_.apply(select_paused(*recording(), paused_state_));
  }
}

void Debugger::follow_shader() {
  if (!shader_.changed(model_.get<Files>().workspace.shader())) {
    return;
  }
  subject_.reset();
  pick_.reset();
  sought_fragment_.reset();
  focus_ = {};
  destination_.reset();
  hazard_.reset();
  sought_name_.clear();
  recorded_.reset();
  cursor_.reset();
  pinned_.reset();
  breakpoints_.clear();
  on(CloseSurvey{});
}

bool Debugger::update() {
  follow_shader();
  const std::optional<Rendered>& rendered = model_.get<Preview>().rendered();
  const bool on_show = model_.shows(debug_pane) || model_.shows(trace_pane) ||
                       model_.shows(workgroup_pane) || (pick_ && shows_other_pane());
  if (rendered && rendered->inputs && rendered->has_real_inputs) {
    const Setup& setup = rendered->request.setup;
    if (subject_ && function_called(*subject_) != function_called({setup})) {
      pick_.reset();
    }
    subject_ = {setup, rendered->inputs, rendered->request.step,
                pick_ ? pick_->stage : setup.lowered->plan.chosen().stage()};
  }
  bool changed = false;
  if (subject_ && on_show) {
    if (!pick_ || !subject_->can_trace(pick_->stage)) {
      pick_ = subject_->first_pick(subject_->setup.lowered->plan.chosen().stage());
    }
    subject_->stage = pick_->stage;
    changed = tracer_.ask({*subject_, pick_->at, focus_});
  }
  if (subject_ && question_ && on_show) {
    ask_survey();
  }
  if (std::optional<Recorded> recorded = tracer_.take(); recorded && pick_) {
    take(*std::move(recorded));
    changed = true;
  }
  if (sought_fragment_ && subject_ && recorded_ &&
      recorded_->request == TraceRequest{*subject_, sought_fragment_->invocation, focus_}) {
    seek_fragment();
    changed = true;
  }
  if (std::optional<Surveyed> surveyed = surveyor_.take()) {
    surveyed_ = std::move(surveyed);
    changed = true;
  }
  return changed;
}

void Debugger::ask_survey() {
  if (mapped_->subject.setup.lowered == subject_->setup.lowered) {
    // A node belongs to one step of one text, so a map follows only the inputs.
    mapped_->subject = {subject_->setup, subject_->inputs, mapped_->subject.step,
                        mapped_->subject.stage};
    surveyor_.ask(*mapped_);
  }
}

const EventLog* Debugger::recording() const {
  return recorded_ && recorded_->trace ? &recorded_->trace->recordings[index_] : nullptr;
}

void Debugger::take(Recorded recorded) {
  const std::optional<Recorded> before = std::exchange(recorded_, std::move(recorded));
  if (cursor_ && before && before->code != recorded_->code &&
      recorded_->code->span_of(cursor_->node).empty()) {
    cursor_->node = {};
  }
  if (before && before->code && recorded_->code) {
    for (const auto& [line, hit] : std::exchange(breakpoints_, {})) {
      if (const std::optional<uint32_t> moved = recorded_->code->follow(*before->code, line)) {
        breakpoints_[*moved] = hit;
      }
    }
  }
  if (!recorded_->trace) {
    return;
  }
  const EventLog* old = before && before->trace ? &before->trace->recordings[index_] : nullptr;
  const bool same_pick = old != nullptr && before->request.at == recorded_->request.at &&
                         before->trace->recordings.size() == recorded_->trace->recordings.size();
  index_ = same_pick ? index_ : recorded_->trace->main();
  const DebuggedStep& subject = recorded_->request.subject;
  const bool is_new = old == nullptr || before->request.subject.stage != subject.stage ||
                      function_called(before->request.subject) != function_called(subject);
  if (is_new || (position_ == last_stop(*old, before->request.subject) &&
                 (position_ + 1 < old->stops().size() ||
                  old->site(old->stops().back()).kind == SiteKind::leave))) {
    position_ = last_stop(*recording(), subject);
  } else if (old->step().source == recording()->step().source) {
    position_ = same_moment(*old, position_, *recording());
  }
  seek_destination();
  seek_name();
  adopt_recording();
}

void Debugger::seek_fragment() {
  const history::InvocationPick sought = *std::exchange(sought_fragment_, std::nullopt);
  if (recording() == nullptr) {
    return;
  }
  const std::optional<size_t> index = sought.recording_in(*recorded_->trace);
  if (!index) {
    return model_.tell(Severity::warning, history::unrecorded_text(*recorded_->trace));
  }
  if (*index != index_) {
    index_ = *index;
    position_ = SIZE_MAX;
    adopt_recording();
  }
}

// Once the recording is of the destination's invocation, goes to its stop.
void Debugger::seek_destination() {
  if (!destination_ || !subject_ || !pick_ ||
      (destination_->in_source && !recording()->step().is_source) ||
      recorded_->request != TraceRequest{*subject_, pick_->at, focus_} ||
      subject_->stage != pick_->stage) {
    return;
  }
  const GoToStop sought = *std::exchange(destination_, std::nullopt);
  const std::vector<EventLog>& all = recorded_->trace->recordings;
  for (size_t i = 0; i < all.size(); ++i) {
    index_ = std::ranges::equal(all[i].invocation(), sought.here) ? i : index_;
  }
  position_ = sought.find(*recording()).value_or(position_);
}

void Debugger::seek_name() {
  if (sought_name_.empty() || recording() == nullptr) {
    return;
  }
  if (const std::vector<uint32_t> events = values_named(*recording(), sought_name_);
      !events.empty()) {
    const auto& stops = recording()->stops();
    position_ =
        static_cast<size_t>(std::ranges::lower_bound(stops, events.front()) - stops.begin());
  }
}

void Debugger::adopt_recording() {
  const TracedCode& code = *recorded_->code;
  unreached_lines_.clear();
  for (const Node statement :
       recording()->truncated() ? std::unordered_set<Node>{} : never_reached(*recording())) {
    unreached_lines_.insert(code.code().line_of(code.span_of(statement).begin));
  }
  quad_events_ = trace::quad_events(*recording());
  first_non_finite_ = first_non_finite_event(*recording());
  std::vector<bool> seen(recording()->step().traced.sites.size());
  for (const uint32_t event : recording()->stops()) {
    if (const uint32_t site = recording()->events()[event].site; !seen[site]) {
      seen[site] = true;
      unreached_lines_.erase(code.code().line_of(code.span_of(*recording(), event).begin));
    }
  }
  if (pinned_) {
    pinned_->divergence =
        first_difference(*recording(), pinned_->recorded.trace->recordings[pinned_->index]);
  }
  stand_at(position_);
}

void Debugger::stand_at(size_t position) {
  if (const EventLog* log = recording()) {
    position_ = std::min(position, log->stops().size() - 1);
    paused_state_.event = log->stops()[position_];
    paused_state_.moment = moment_at(*log, paused_state_.event);
    paused_state_.frame = paused_state_.moment.frames.size() - 1;
    paused_state_.remarks = remarks_at(*log, paused_state_.moment, *recorded_->code);
    ++paused_state_.serial;
  }
}

void Debugger::on(const Pick& command) {
  pick_ = command;
  ++picks_;
  sought_fragment_.reset();
  destination_.reset();
}

void Debugger::on(const PickFromHistory& command) {
  pick_ = Pick{command.pick.stage, command.pick.invocation};
  sought_fragment_ = command.pick;
  destination_.reset();
}

void Debugger::on(const SeekName& command) {
  sought_name_ = command.name;
  seek_name();
  stand_at(position_);
}

void Debugger::on(const ChooseRecording& command) {
  if (recording() != nullptr && command.index < recorded_->trace->recordings.size()) {
    position_ = same_moment(*recording(), position_, recorded_->trace->recordings[command.index]);
    index_ = command.index;
    adopt_recording();
  }
}

void Debugger::on(const ChooseFrame& command) {
  paused_state_.frame = std::min(command.index, paused_state_.moment.frames.size() - 1);
  ++paused_state_.serial;
}

void Debugger::on(const Travel& command) {
  if (recording() != nullptr) {
    stand_at(step_from(*recording(), position_, command.stride, command.direction));
  }
}

void Debugger::on(const Continue& command) {
  if (recording() == nullptr) {
    return;
  }
  const CodeText& text = recorded_->code->user_code();
  std::vector<Breakpoint> list;
  list.reserve(breakpoints_.size());
  for (const auto& [line, hit] : breakpoints_) {
    list.push_back({line < text.line_count() ? text.line(line) : Span{}, hit});
  }
  stand_at(run_to(*recording(), position_, list, command.direction)
               .value_or(command.direction == Direction::forward ? SIZE_MAX : 0));
}

void Debugger::on(const PlaceCursor& command) {
  cursor_ = command;
  if (recorded_ &&
      recorded_->request.subject.setup.lowered.get() == model_.get<Steps>().lowered()) {
    model_.apply(Select{command.node});
  }
  // A large shader records the subexpressions of one statement: the one that was clicked.
  if (recording() != nullptr && command.node && command.node.is_expression() &&
      !recording()->step().traced.has_every_subexpression) {
    const Node statement = recorded_->code->statement_of(command.node);
    focus_ = statement && !statement.contains(Kind::block) ? statement.span() : command.node.span();
  }
}

void Debugger::on(const RunToCursor& /*command*/) {
  if (recording() != nullptr && cursor_ &&
      cursor_->line < recorded_->code->user_code().line_count()) {
    const std::array target{Breakpoint{recorded_->code->user_code().line(cursor_->line)}};
    const std::optional<size_t> ahead = run_to(*recording(), position_, target, Direction::forward);
    stand_at(ahead ? *ahead
                   : run_to(*recording(), position_, target, Direction::back).value_or(position_));
  }
}

void Debugger::on(const SetBreakpoint& command) {
  breakpoints_.erase(command.line);
  if (command.hit) {
    breakpoints_[command.line] = *command.hit;
  }
}

void Debugger::on(const ToggleBreakpointAtCursor& /*command*/) {
  if (cursor_) {
    on(SetBreakpoint{cursor_->line,
                     breakpoints_.contains(cursor_->line) ? std::nullopt : std::optional(0U)});
  }
}

void Debugger::on(const PinRecording& command) {
  pinned_ = command.on && recording() != nullptr ? std::optional(Pinned{*recorded_, index_})
                                                 : std::nullopt;
}

void Debugger::on(const GoToDifference& /*command*/) {
  if (pinned_ && pinned_->divergence) {
    stand_at(pinned_->divergence->first);
  }
}

void Debugger::on(const GoToNonFinite& /*command*/) {
  if (recording() != nullptr && first_non_finite_) {
    const std::vector<uint32_t>& stops = recording()->stops();
    stand_at(std::ranges::lower_bound(stops, *first_non_finite_) - stops.begin());
  }
}

void Debugger::on(const MapSelection& command) {
  if (!recorded_ || !cursor_ || !cursor_->node) {
    return;
  }
  const Node node =
      command.visits ? recorded_->code->statement_of(cursor_->node) : mappable(cursor_->node);
  if (node) {
    question_ = command.visits ? Question::visits : Question::values;
    mapped_ = {recorded_->request.subject, *question_, node};
  }
}

void Debugger::on(const GoToHazard& command) {
  model_.apply(GoToStep{"source"});  // Where hazards are looked for.
  hazard_ = command.hazard;
  shows_other_side_ = command.other_side && hazard_->race;
  ++hazard_visits_;
  const hazards::Occurrence sought = shows_other_side_ ? hazard_->race->other : hazard_->first;
  const auto find = [place = sought.node.span(), laps = sought.laps](const EventLog& recording) {
    return find_in_lap(recording, place, laps);
  };
  on(GoToStop{sought.here, find, command.stage, true});
}

void Debugger::on(const GoToStop& command) {
  destination_ = command;
  pick_ = Pick{command.stage, hazards::Occurrence{.here = command.here}.invocation(command.stage)};
  // A vertex is picked with all its instances.
  pick_->at[1] = command.stage == Stage::vertex ? 0 : pick_->at[1];
  ++picks_;
  sought_fragment_.reset();
  if (recording() != nullptr) {
    seek_destination();
    adopt_recording();
  }
}

void Debugger::on(const CloseSurvey& /*command*/) { question_.reset(); }

}  // namespace shadestep::ui

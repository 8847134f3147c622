#include "ui/workgroup/whole_workgroup.h"

#include <algorithm>
#include <ranges>

#include "compiler/tree/walk.h"
#include "renderer/workgroup/wording.h"

namespace shadestep::ui {
namespace {

bool has_workgroup_memory(const DebuggedStep& subject) {
  return subject.target().traced().interface.workgroup_bytes > 0;
}

bool is_same_run(const DebuggedStep& a, const DebuggedStep& b) {
  const PlannedStage& first = a.target().traced();
  const PlannedStage& second = b.target().traced();
  return first.interface.name == second.interface.name && a.setup.scene == b.setup.scene &&
         (first.shader.source == second.shader.source ||
          first.shader.source->text() == second.shader.source->text());
}

}  // namespace

WholeWorkgroup::WholeWorkgroup(Model& model)
    : Feature(model),
      debugger_(model.get<Debugger>()),
      worker_(
          [work = std::make_shared<WorkgroupWork>()](const WorkgroupRequest& request,
                                                     const Progress<WorkgroupAnswer>& progress) {
            progress.publish(work->answer(request));
          },
          model.wake()) {
  model.get<Preview>().read_all_for(workgroup_pane);
}

bool WholeWorkgroup::needs_room() const {
  return model_.shows(workgroup_pane) &&
         (race_ || !debugger_.subject() || debugger_.subject()->stage == Stage::compute);
}

WorkgroupTopic WholeWorkgroup::topic() const {
  const bool has_memory =
      !debugger_.recorded() || has_workgroup_memory(debugger_.recorded()->request.subject);
  return topic_.value_or(has_memory ? WorkgroupTopic::memory : WorkgroupTopic::variable);
}

std::string WholeWorkgroup::name_of(const trace::Watched& variable) const {
  return std::string(debugger_.recording()->step().program.name(variable.declaration));
}

void WholeWorkgroup::follow_shader() {
  if (shader_.changed(model_.get<Files>().workspace.shader())) {
    topic_.reset();
    race_.reset();
    variable_name_.clear();
    mark_.reset();
    answer_.reset();
    sheet_ = {};
    worker_.forget();
  }
}

// A race holds for the text, the entry point and the inputs that it was found in.
void WholeWorkgroup::follow_race() {
  if (hazard_visits_.changed(debugger_.hazard_visits()) && debugger_.hazard() &&
      debugger_.hazard()->race) {
    raced_ = race_ == debugger_.hazard() ? raced_ : std::nullopt;
    race_ = debugger_.hazard();
    mark_.reset();
    on(ShowTopic{WorkgroupTopic::race});
  }
  if (race_ && debugger_.subject() && !debugger_.busy() &&
      debugger_.recorded()->request.subject.setup == debugger_.subject()->setup) {
    const DebuggedStep& subject = debugger_.recorded()->request.subject;
    raced_ = raced_.value_or(subject);
    race_ = is_same_run(*raced_, subject) ? race_ : nullptr;
  }
  if (!race_ && topic_ == WorkgroupTopic::race) {
    topic_.reset();
  }
}

// A click on a variable's name in the code chooses it.
void WholeWorkgroup::follow_cursor() {
  const Node node = debugger_.cursor() ? debugger_.cursor()->node : Node{};
  if (!cursor_.changed(node) || !node || debugger_.recording() == nullptr) {
    return;
  }
  const Node named = node.is_declaration() ? node : root_name(node);
  for (const trace::Watched& each : variables_) {
    if (named && each.declaration.symbol() == named.symbol()) {
      return on(ChooseVariable{name_of(each)});
    }
  }
  if (named && named.type() && named.type().is_memory_view() &&
      named.type().space() == AddressSpace::workgroup && topic() == WorkgroupTopic::variable) {
    on(ShowTopic{WorkgroupTopic::memory});
  }
}

// The log, if it is of the workgroup and the step that are being traced.
const workgroup::MemoryLog* WholeWorkgroup::traced_memory() const {
  return answer_ && answer_->memory && debugger_.recording() != nullptr &&
                 answer_->request.subject == debugger_.recorded()->request.subject &&
                 answer_->memory->group.member_of(debugger_.recorded()->request.at)
             ? answer_->memory.get()
             : nullptr;
}

void WholeWorkgroup::follow_position() {
  if (const workgroup::MemoryLog* log = traced_memory()) {
    phase_ = log->phase_at(*log->group.member_of(debugger_.recorded()->request.at),
                           log->step->order.at(*debugger_.recording(), debugger_.position()));
  }
}

// The innermost of that name. With no name yet, the latest local.
const trace::Watched* WholeWorkgroup::chosen_variable() const {
  const trace::Watched* chosen = nullptr;
  for (const trace::Watched& each : variables_) {
    if ((variable_name_.empty() || name_of(each) == variable_name_) &&
        (chosen == nullptr || !workgroup::is_private(each))) {
      chosen = &each;
    }
  }
  return chosen;
}

WorkgroupRequest WholeWorkgroup::request() const {
  const TraceRequest& traced = debugger_.recorded()->request;
  WorkgroupRequest request{traced.subject, traced.at};
  request.memory = topic() != WorkgroupTopic::variable && has_workgroup_memory(traced.subject);
  request.race = topic() == WorkgroupTopic::race && raced_ ? race_ : nullptr;
  if (const trace::Watched* chosen = chosen_variable();
      chosen != nullptr && topic() == WorkgroupTopic::variable) {
    const trace::Moment& moment = debugger_.paused_state().moment;
    request.variable = {chosen->declaration,
                        workgroup::standpoint_of(*debugger_.recording(), moment),
                        workgroup::moment_text(*debugger_.recording(), moment), chosen->value};
  }
  return request;
}

bool WholeWorkgroup::update() {
  follow_shader();
  const trace::EventLog* recording = debugger_.recording();
  bool has_moved = false;
  if (recording == nullptr || !model_.shows(workgroup_pane) ||
      debugger_.recorded()->request.subject.stage != Stage::compute) {
    variables_.clear();
    position_ = {};
  } else if (position_.changed(debugger_.paused_state().serial)) {
    const PausedState& paused = debugger_.paused_state();
    variables_ = workgroup::variables_to_compare(*recording, paused.moment, paused.frame);
    has_moved = true;
  }
  bool is_asked = false;
  if (model_.shows(workgroup_pane) && debugger_.recorded()) {
    follow_race();
    follow_cursor();
    if (const trace::Watched* chosen = chosen_variable();
        chosen != nullptr && topic() == WorkgroupTopic::variable) {
      variable_name_ = name_of(*chosen);
    }
    is_asked = worker_.ask(request());
  }
  std::optional<WorkgroupAnswer> answer = worker_.take();
  const bool is_answered = answer && debugger_.recorded();
  if (is_answered) {
    has_moved |= !answer_ || answer_->memory != answer->memory;
    answer_ = std::move(answer);
  }
  const uint32_t phase_before = phase_;
  if (has_moved) {
    follow_position();
  }
  if (is_answered || phase_ != phase_before) {
    make_sheet();
  }
  return has_moved || is_answered || is_asked;
}

void WholeWorkgroup::make_sheet() {
  sheet_ = {};
  if (answer_ && answer_->values) {
    sheet_ = variable_sheet(*answer_, only_subgroup_);
  } else if (answer_ && answer_->memory && !answer_->memory->phases.empty()) {
    const workgroup::MemoryLog& log = *answer_->memory;
    phase_ = std::min(phase_, static_cast<uint32_t>(log.phases.size() - 1));
    sheet_ = memory_sheet(answer_->memory, phase_, *log.group.member_of(answer_->request.at),
                          answer_->race ? answer_->race->place : "");
    // A race in storage has nothing to do with these cells.
    if (answer_->race && !sheet_.first_raced()) {
      sheet_ = {};
    } else if (answer_->race && !mark_) {
      mark_ = sheet_.first_raced();
    }
  }
}

void WholeWorkgroup::on(const WorkgroupCommand& command) {
  follow_shader();
  // Cells are marked only where they are seen, and any other key first brings the pane up.
  if (!model_.shows(workgroup_pane)) {
    if (!std::holds_alternative<MoveMark>(command) && !std::holds_alternative<VisitCell>(command)) {
      model_.apply(show_workgroup());
    }
    return;
  }
  std::visit([this](const auto& each) { on(each); }, command);
}

void WholeWorkgroup::on(const ShowTopic& command) {
  if ((topic() == WorkgroupTopic::variable) != (command.topic == WorkgroupTopic::variable)) {
    mark_.reset();
  }
  topic_ = command.topic;
}

void WholeWorkgroup::on(const GoToPhase& command) {
  if (!answer_ || !answer_->memory || command.phase >= answer_->memory->phases.size()) {
    return;
  }
  if (const workgroup::MemoryLog* log = traced_memory()) {
    const workgroup::MemoryPhase& phase = log->phases[command.phase];
    const uint32_t member = *log->group.member_of(debugger_.recorded()->request.at);
    if (const std::optional<size_t> position =
            phase.barrier ? find_in_lap(*debugger_.recording(), phase.barrier, phase.laps[member])
                          : SIZE_MAX) {
      model_.apply(DebugCommand(Seek{*position}));
      update();
    }
  }
  // One stop can pass two barriers, and a trace can end early.
  phase_ = command.phase;
  make_sheet();
}

void WholeWorkgroup::on(const MovePhase& command) {
  if (topic() == WorkgroupTopic::variable) {
    return on(ShowTopic{WorkgroupTopic::memory});
  }
  on(GoToPhase{phase_ + command.direction});
}

void WholeWorkgroup::on(const ChooseVariable& command) {
  on(ShowTopic{WorkgroupTopic::variable});
  variable_name_ = command.name;
}

void WholeWorkgroup::on(const MoveVariable& command) {
  std::vector<std::string> names{""};  // The memory.
  for (const trace::Watched& each : variables_) {
    if (std::ranges::count(names, name_of(each)) == 0) {
      names.push_back(name_of(each));
    }
  }
  const size_t now =
      std::ranges::find(names, topic() == WorkgroupTopic::variable ? variable_name_ : "") -
      names.begin();
  const std::string& next = names[(now + names.size() + command.direction) % names.size()];
  next.empty() ? on(ShowTopic{WorkgroupTopic::memory}) : on(ChooseVariable{next});
}

void WholeWorkgroup::on(const ShowSubgroup& command) {
  on(ShowTopic{WorkgroupTopic::variable});
  only_subgroup_ = command.on;
  mark_.reset();
  make_sheet();
}

void WholeWorkgroup::on(const MoveMark& command) {
  if (sheet_.count() == 0) {
    return;
  }
  if (!mark_ || !sheet_.has(*mark_)) {
    mark_ = CellIndex{};
    return;
  }
  const int64_t columns = as_table ? 1 : sheet_.grids[mark_->grid].columns;
  const int64_t number =
      static_cast<int64_t>(sheet_.number_of(*mark_)) + command.cells + command.rows * columns;
  mark_ = sheet_.index_of(std::clamp<int64_t>(number, 0, static_cast<int64_t>(sheet_.count()) - 1));
}

void WholeWorkgroup::on(const VisitCell& command) {
  mark_ = command.cell ? command.cell : mark_;
  if (!mark_ || !sheet_.has(*mark_)) {
    return model_.tell(Severity::note, "No cell is marked. J marks one.");
  }
  if (const CellFacts facts = sheet_.facts(*mark_); facts.visit) {
    model_.apply(DebugCommand(*facts.visit));
  }
}

void WholeWorkgroup::on(const VisitAccess& command) {
  if (race_ && raced_) {
    model_.apply(
        DebugCommand(GoToHazard{raced_->stage, race_, command.side.value_or(1 - side()) == 1}));
  }
}

}  // namespace shadestep::ui

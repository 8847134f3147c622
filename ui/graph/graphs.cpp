#include "ui/graph/graphs.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/spirv/binary.h"
#include "renderer/trace/path.h"

namespace shadestep::ui {
namespace {

size_t turned(size_t at, int direction, size_t count) { return (at + count + direction) % count; }

// Titles and rows, in the module's order.
std::vector<GraphPlace> places_in(const graph::FlowGraph& graph, bool with_rows) {
  std::vector<GraphPlace> places;
  for (size_t block = 0; block < graph.blocks.size(); ++block) {
    places.push_back({block});
    for (size_t row = 0; with_rows && row < graph.blocks[block].rows.size(); ++row) {
      places.push_back({block, row});
    }
  }
  return places;
}

// A title stands for the statement that made its block. The entry's would light up everything.
Node origin_at(const DrawnGraph& drawn, GraphPlace place) {
  const graph::FlowBlock& block = drawn.graph.blocks[place.block];
  if (place.row) {
    return block.rows[*place.row].origin;
  }
  return place.block == 0 || block.change == graph::FlowChange::removed
             ? Node{}
             : drawn.step->listed.origin_of(block.first);
}

const graph::FlowGraph* callee_of(const DrawnGraph& drawn, const graph::FlowRow& row) {
  const std::vector<spirv::Instruction> all =
      spirv::instructions_of(drawn.module_of(row).module.words);
  const std::vector<graph::FlowGraph>& functions = drawn.step->listed.functions;
  for (const uint32_t at : row.instructions) {
    if (all[at].op() == spv::OpFunctionCall) {
      const auto found =
          std::ranges::find(functions, all[at].words[3], &graph::FlowGraph::function);
      return found != functions.end() ? &*found : nullptr;
    }
  }
  return nullptr;
}

std::string whose_path(const PathRequest& request) {
  const Stage stage = request.traced.subject.stage;
  std::string name = trace::invocation_name(stage, request.traced.at);
  if (request.trace->recordings.size() > 1) {
    name += fmt::format(" ({})", trace::recording_title(*request.trace, request.recording));
  }
  return name;
}

}  // namespace

Graphs::Graphs(Model& model)
    : Feature(model),
      drawer_(
          [work = GraphWork()](
              const GraphRequest& request,
              const Progress<std::shared_ptr<const DrawnGraph>>& progress) mutable {
            progress.publish(std::make_shared<const DrawnGraph>(work.draw(request)));
          },
          model.wake()),
      counter_(
          [](const PathRequest& request, const Progress<CountedPath>& progress) {
            progress.publish({request, trace::count_path(request.traced.subject.target(),
                                                         *request.trace, request.recording)});
          },
          model.wake()) {
  debugger_.other_pane = graph_pane;
  model.get<Preview>().read_all_for(graph_pane);
}

bool Graphs::shows_statements() const {
  return statements.value_or(steps_.lowered() == nullptr || !steps_.current().is_output());
}

// It is of the traced stage, if a path is on show.
GraphRequest Graphs::request() const {
  const Plan& plan = steps_.lowered()->plan;
  const Step& step = steps_.current();
  const PlannedStage* traced = shows_path() ? plan.find(debugger_.pick()->stage) : nullptr;
  return {{steps_.compiled().lowered, traced != nullptr ? traced : &plan.stage_to_show(step.tree),
           step.run, steps_.machine.discard, changes && step.optimises()},
          function_,
          shows_statements(),
          unfolded_};
}

bool Graphs::is_current() const {
  return drawn_ && steps_.lowered() != nullptr && drawn_->request.subject == request().subject;
}

bool Graphs::update() {
  bool changed = false;
  if (auto drawn = drawer_.take(); drawn && steps_.lowered() != nullptr) {
    const bool same_rows = has_graph() && drawn_->step == (*drawn)->step && !(*drawn)->failure &&
                           drawn_->function == (*drawn)->function &&
                           drawn_->request.statements == (*drawn)->request.statements;
    drawn_ = *std::move(drawn);
    cursor_ = same_rows ? cursor_ : std::nullopt;
    if (cursor_ && cursor_->row >= drawn_->graph.blocks[cursor_->block].rows.size()) {
      cursor_->row.reset();
    }
    wants_focus_ = true;
    changed = true;
  }
  if (std::optional<CountedPath> counted = counter_.take()) {
    counted_ = std::move(counted);
    changed = true;
  }
  if (!model_.shows(graph_pane) || steps_.lowered() == nullptr) {
    return changed;
  }
  if (subject_.changed(request().subject)) {
    unfolded_.clear();
  }
  changed = follow_selection() || changed;
  const GraphRequest wanted = request();
  changed = drawer_.ask(wanted) || changed;
  if (wants_focus_ && drawn_ && drawn_->request == wanted) {
    wants_focus_ = false;
    ++focus_serial_;
  }
  if (const std::optional<Recorded>& recorded = debugger_.recorded();
      shows_path() && recorded && recorded->trace && is_of_graph(recorded->request)) {
    changed =
        counter_.ask({recorded->request, recorded->trace, debugger_.recording_index()}) || changed;
  }
  return changed;
}

bool Graphs::follow_selection() {
  const Selection& selection = steps_.selection();
  if (!drawn_ || !lit_for_.changed({selection.serial, drawn_->step})) {
    return false;
  }
  const bool can_follow = is_current() && drawn_->step;
  lit_ = can_follow && selection.node ? related_lines(drawn_->step->listed.listing.lines,
                                                      drawn_->step->wgsl.printed, selection.node)
                                      : std::vector<bool>();
  if (can_follow && std::exchange(followed_selection_, selection.serial) != selection.serial) {
    cursor_.reset();
    go_to_lit();
  }
  return true;
}

// It stays in this function, if anything is lit there.
void Graphs::go_to_lit() {
  const std::vector<graph::FlowGraph>& functions = drawn_->step->listed.functions;
  for (size_t i = 0; i < functions.size(); ++i) {
    const graph::FlowGraph& function = functions[(drawn_->function + i) % functions.size()];
    for (const graph::FlowBlock& block : function.blocks) {
      if (std::ranges::any_of(block.rows, [&](const graph::FlowRow& row) { return is_lit(row); })) {
        function_ = i != 0 ? function.name : function_;
        if (is_long(block) && !is_lit(block.rows.front())) {
          unfolded_.insert(block.label);
        }
        wants_focus_ = true;
        return;
      }
    }
  }
}

bool Graphs::is_lit(const graph::FlowRow& row) const {
  return row.change != graph::FlowChange::removed &&
         std::ranges::any_of(row.instructions, [&](uint32_t at) {
           const size_t line = drawn_->step->listed.first_line + at;
           return line < lit_.size() && lit_[line];
         });
}

std::optional<GraphPlace> Graphs::focus() const {
  if (cursor_ || !has_graph()) {
    return cursor_;
  }
  for (const GraphPlace& place : places_in(drawn_->graph, true)) {
    if (place.row && is_lit(drawn_->graph.blocks[place.block].rows[*place.row])) {
      return place;
    }
  }
  return std::nullopt;
}

bool Graphs::is_of_graph(const TraceRequest& traced) const {
  if (!drawn_) {
    return false;
  }
  const GraphSubject& shown = drawn_->request.subject;
  const DebuggedStep& subject = traced.subject;
  return subject.setup.lowered == shown.lowered && subject.setup.discard == shown.discard &&
         subject.stage == shown.stage->stage() &&
         shown.lowered->plan.steps[subject.step].run == shown.step;
}

PathView Graphs::path() const {
  if (!shows_path()) {
    return {};
  }
  const auto none = [](const Failure& failure) {
    return PathView{nullptr, "No path at this step: " + failure.message(), true};
  };
  const std::optional<Recorded>& recorded = debugger_.recorded();
  if (recorded && recorded->failure && is_of_graph(recorded->request)) {
    return none(*recorded->failure);
  }
  if (counted_ && is_of_graph(counted_->request.traced)) {
    return counted_->counts
               ? PathView{&*counted_->counts, "Path of " + whose_path(counted_->request)}
               : none(counted_->counts.failure());
  }
  const std::optional<Rendered>& rendered = model_.get<Preview>().rendered();
  if (rendered && rendered->after.failure && model_.get<Preview>().is_current()) {
    return none(*rendered->after.failure);
  }
  return {nullptr, "Counting the path…"};
}

std::optional<Activity> Graphs::activity() const {
  if (drawer_.busy()) {
    return Activity{44, "Laying out the graph"};
  }
  return counter_.busy() ? std::optional(Activity{43, "Counting the path"}) : std::nullopt;
}

void Graphs::cancel() {
  if (drawer_.busy() && steps_.lowered() != nullptr) {
    drawn_ = std::make_shared<const DrawnGraph>(DrawnGraph{
        request(),
        Failure(FailureKind::usage, "It was cancelled. Another step or view starts it again.")});
    cursor_.reset();
  }
  if (counter_.busy()) {
    on(ShowPath{false});
    counter_.forget();
  }
  drawer_.cancel();
  counter_.cancel();
}

void Graphs::shader_opened() {
  function_.clear();
  drawn_.reset();
  cursor_.reset();
  counted_.reset();
  drawer_.forget();
}

void Graphs::shut_down() {
  drawer_.stop();
  counter_.stop();
}

void Graphs::on(const ShowFunction& command) { function_ = command.name; }

void Graphs::on(const MoveInGraph& command) {
  if (!drawn_ || !drawn_->step) {
    return;
  }
  if (command.by == MoveInGraph::By::function) {
    const graph::ListedModule& listed = drawn_->step->listed;
    const graph::FlowGraph* asked = listed.find(function_);
    const size_t from = asked != nullptr ? asked - listed.functions.data() : drawn_->function;
    function_ = listed.functions[turned(from, command.direction, listed.functions.size())].name;
  } else if (has_graph()) {
    const bool by_row = command.by == MoveInGraph::By::row;
    const std::vector<GraphPlace> places = places_in(drawn_->graph, by_row);
    const std::optional<GraphPlace> from = focus();
    const size_t at =
        from ? std::ranges::find(places, by_row ? *from : GraphPlace{from->block}) - places.begin()
        : command.direction > 0 ? places.size() - 1
                                : 0;
    on(PointInGraph{places[turned(at, command.direction, places.size())]});
    ++focus_serial_;
  }
}

void Graphs::on(const PointInGraph& command) {
  if (has_graph() && is_current()) {
    cursor_ = command.place;
    steps_.on(Select{cursor_ ? origin_at(*drawn_, *cursor_) : Node{}});
    followed_selection_ = steps_.selection().serial;
  }
}

void Graphs::on(const OpenInGraph& /*command*/) {
  if (!cursor_) {
    return;
  }
  const graph::FlowBlock& block = drawn_->graph.blocks[cursor_->block];
  const graph::FlowRow* row = cursor_->row ? &block.rows[*cursor_->row] : nullptr;
  if (row == nullptr) {
    if (unfolded_.erase(block.label) == 0) {
      unfolded_.insert(block.label);
    }
  } else if (row->form == graph::FlowRow::Form::fold) {
    unfolded_.insert(block.label);
  } else if (const graph::FlowGraph* callee = callee_of(*drawn_, *row)) {
    function_ = callee->name;
  }
}

void Graphs::on(const ShowPath& command) {
  debugger_.other_pane = command.on ? std::optional(graph_pane) : std::nullopt;
  const std::optional<DebuggedStep>& subject = debugger_.subject();
  if (!command.on || debugger_.pick()) {
    return;
  }
  if (subject) {
    model_.apply(DebugCommand(subject->first_pick(subject->stage)));
  } else {
    model_.tell(Severity::warning, "There is no path to show until the shader has run");
  }
}

}  // namespace shadestep::ui

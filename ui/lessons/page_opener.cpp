#include "ui/lessons/page_opener.h"

#include "compiler/pipeline/own_pass.h"
#include "ui/graph/graphs.h"
#include "ui/inputs/input_files.h"
#include "ui/layout/layout_lab.h"
#include "ui/lessons/player.h"
#include "ui/workgroup/whole_workgroup.h"

namespace shadestep::ui::lessons {

void PageOpener::open(const PageSetup& page_setup) {
  if (std::exchange(takes_own_passes_, page_setup.takes_own_passes)) {
    own_passes_ = model_.get<Steps>().lowering.own_passes;
  }
  Files& files = model_.get<Files>();
  files.start_afresh(page_setup.scene);
  // The lesson holds them as they were when it opened.
  files.read_input_files(InputWatch::Which::all);
  // The learner's edits may have come back with files joined to them.
  for (size_t file = 0; file < files.workspace.own(); ++file) {
    files.scene.prepend.push_back(files.workspace.document(file).path());
  }
  to_select_ = page_setup.select;
  barrier_ = page_setup.barrier;
  set_up_steps(page_setup);
  show_panes(page_setup);
}

void PageOpener::set_up_steps(const PageSetup& page_setup) {
  Steps& steps = model_.get<Steps>();
  steps.step = page_setup.step;
  steps.base.clear();
  steps.lowering = page_setup.switches;
  if (page_setup.takes_own_passes && !own_passes_.empty()) {
    steps.lowering.own_passes = own_passes_;
    steps.step = own_passes_.back()->choice().name;
  }
  steps.machine.discard = page_setup.discard;
  if (!page_setup.gpu.empty()) {
    users_gpu_ = users_gpu_.value_or(steps.machine.gpu);
    steps.machine.gpu = page_setup.gpu;
  } else if (users_gpu_) {
    steps.machine.gpu = *std::exchange(users_gpu_, std::nullopt);
  }
}

void PageOpener::show_panes(const PageSetup& page_setup) {
  Preview& preview = model_.get<Preview>();
  preview.tab = page_setup.preview;
  if (page_setup.zoom) {
    preview.close_up = {*page_setup.zoom, zoom_factor};
  }
  model_.get<LayoutLab>().choices.rules.reset();
  model_.show(page_setup.code);
  model_.show(page_setup.side.value_or(inputs_pane));
  if (page_setup.list) {
    model_.show(*page_setup.list);
  }
  const bool shows_graph = page_setup.code == graph_pane;
  if (shows_graph) {
    model_.get<Graphs>().statements.reset();
    model_.apply(ShowFunction{page_setup.function});
    // A path that is left from before could give a question's answer away.
    model_.get<Debugger>().other_pane = page_setup.trace ? std::optional(graph_pane) : std::nullopt;
  }
  if (page_setup.trace) {
    model_.apply(DebugCommand(*page_setup.trace));
    if (!shows_graph) {
      model_.apply(DebugCommand(SeekName{page_setup.traced_name}));
    }
  }
}

void PageOpener::leave() {
  if (users_gpu_) {
    model_.get<Steps>().machine.gpu = *std::exchange(users_gpu_, std::nullopt);
  }
  to_select_.clear();
  barrier_.reset();
  own_passes_.clear();
  takes_own_passes_ = false;
}

bool PageOpener::follow_up() {
  const bool has_selected = select_piece();
  return go_to_barrier() || has_selected;
}

bool PageOpener::select_piece() {
  const Steps& steps = model_.get<Steps>();
  const CheckedText* current = steps.checked();
  const bool has_steps = steps.lowered() != nullptr && !steps.outdated();
  if (to_select_.empty() || current == nullptr ||
      (!has_steps && current->checked.valid && !steps.compiled().failure)) {
    return false;
  }
  const std::string piece = std::exchange(to_select_, "");
  const size_t at = current->source->text().find(piece, current->source->files().back().span.begin);
  if (at != std::string::npos) {
    const Span span{static_cast<uint32_t>(at), static_cast<uint32_t>(at + piece.size())};
    model_.apply(
        Select{has_steps ? node_spanning(current->checked.program.root(), span) : Node{}, span});
  }
  return at != std::string::npos;
}

// What the pane has may still be of the page before, with the same text.
bool PageOpener::go_to_barrier() {
  const WholeWorkgroup& group = model_.get<WholeWorkgroup>();
  const std::optional<WorkgroupAnswer>& answer = group.answer();
  if (!barrier_ || !model_.shows(workgroup_pane) || !model_.get<Preview>().is_current() ||
      model_.get<Debugger>().busy() || group.busy() || !answer || !answer->memory ||
      answer->memory->phases.empty()) {
    return false;
  }
  const uint32_t phase = phase_of(*answer->memory, *std::exchange(barrier_, std::nullopt));
  model_.apply(WorkgroupCommand(GoToPhase{phase}));
  return true;
}

}  // namespace shadestep::ui::lessons

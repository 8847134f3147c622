// One step, printed and compared with the step before.

#pragma once

#include <string>
#include <vector>

#include "compiler/print/diff.h"
#include "renderer/plan/plan.h"
#include "ui/widgets/code_text.h"

namespace shadestep::ui {

struct PrintedStep : DiffSide {
  Program program;
  CodeText code;
  std::vector<uint32_t> numbers;  // Where its lines come from several files. 0 for a caption.
  // If it is SPIR-V, it has no nodes of its own, but each line's origin.
  std::vector<Node> origins;

  uint32_t line_number(uint32_t line) const {
    return line < numbers.size() ? numbers[line] : line + 1;
  }
  bool is_caption(uint32_t line) const { return line_number(line) == 0; }
};

// An edit, as a line of a list.
struct EditLine {
  Edit edit;
  uint32_t line = 0;  // From 0, in the step before for a removal.
  Span text;          // Its first line there.

  bool removed() const { return edit.kind == EditKind::removed; }
  Node node() const { return removed() ? edit.before : edit.after; }
};

struct StepView {
  const PlannedStage* stage = nullptr;
  PrintedStep before;  // For the source step, the same as `after`.
  PrintedStep after;
  std::vector<DiffRow> rows;
  std::vector<EditLine> edits;
  std::vector<EditLine> respellings;  // These are not among the edits.
};

StepView view_step(const Plan& plan, size_t tree);
// Any tree, compared with an earlier one through all the passes between.
StepView view_steps(const Plan& plan, size_t earlier_tree, size_t tree);
// The first and the last of these steps, where there is no plan. It has no `stage`.
StepView view_passes(std::span<const PassResult> steps);
// The instructions before and after a step of the optimiser.
Outcome<StepView> view_optimiser_step(const Plan& plan, const Step& step, DiscardMode discard);

// The index in `printed.nodes` of the innermost node at this offset. The module is at 0.
size_t node_at(const Printed& printed, uint32_t offset);
// The marks that touch a span.
std::span<const Mark> marks_in(const DiffSide& side, Span span);

}  // namespace shadestep::ui

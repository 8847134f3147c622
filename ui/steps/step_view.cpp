#include "ui/steps/step_view.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/optimiser/instruction_diff.h"

namespace shadestep::ui {
namespace {

PrintedStep printed_step(DiffSide side, const Program& program) {
  CodeText code(side.printed.text, Language::wgsl);
  return {std::move(side), program, std::move(code)};
}

// Finds where each edit was printed.
void place_edits(std::vector<EditLine>& edits, const PrintedStep& side, bool removals) {
  std::unordered_map<Node, EditLine*> wanted;
  for (EditLine& edit : edits) {
    if (edit.removed() == removals) {
      wanted[edit.node()] = &edit;
    }
  }
  for (size_t index = 0; index < side.changes.size(); ++index) {
    if (side.changes[index] != Change::edited) {
      continue;
    }
    const PrintedNode& printed = side.printed.nodes[index];
    if (const auto found = wanted.find(printed.node); found != wanted.end()) {
      EditLine& edit = *found->second;
      edit.line = side.code.line_of(printed.span.begin);
      const uint32_t line_end = std::max(side.code.line(edit.line).end, printed.span.begin);
      edit.text = {printed.span.begin, std::min(printed.span.end, line_end)};
      // A block is known by what it belongs to.
      if (side.code.text(edit.text) == "{") {
        edit.text = side.code.line(edit.line);
        edit.text.begin += static_cast<uint32_t>(side.code.text(edit.text).find_first_not_of(' '));
      }
    }
  }
}

// From the top of the diff down, with a removal before what takes its row.
void sort_edits(StepView& view) {
  std::vector<size_t> rows_before;
  std::vector<size_t> rows_after;
  for (size_t row = 0; row < view.rows.size(); ++row) {
    if (view.rows[row].before) {
      rows_before.push_back(row);
    }
    if (view.rows[row].after) {
      rows_after.push_back(row);
    }
  }
  std::ranges::stable_sort(view.edits, {}, [&](const EditLine& edit) {
    const std::vector<size_t>& rows = edit.removed() ? rows_before : rows_after;
    return std::pair(edit.line < rows.size() ? rows[edit.line] : 0, !edit.removed());
  });
}

PrintedStep listed_side(InstructionSide side, const Program& program) {
  return {{.marks = std::move(side.marks)},
          program,
          {std::move(side.text), Language::spirv},
          std::move(side.numbers),
          std::move(side.origins)};
}

}  // namespace

Outcome<StepView> view_optimiser_step(const Plan& plan, const Step& step, DiscardMode discard) {
  const PlannedStage& stage = plan.stage_to_show(step.tree);
  const Outcome<SpirvModule> before =
      module_at(plan, stage, plan.steps[*step.previous_run], discard);
  const Outcome<SpirvModule> after = before ? step.way_to_run->rebuild(*before) : before;
  Outcome<InstructionDiff> diff =
      after ? diff_instructions(*before, *after, *find_optimiser_pass(step.name)) : after.failure();
  if (!diff) {
    return diff.failure();
  }
  const Program& program = stage.at(step.tree).program;
  StepView view{&stage, listed_side(std::move(diff->before), program),
                listed_side(std::move(diff->after), program), std::move(diff->rows)};
  for (const InstructionEdit& edit : diff->edits) {
    const CodeText& code = (edit.kind == EditKind::removed ? view.before : view.after).code;
    Span text = code.line(edit.line);
    text.begin += static_cast<uint32_t>(code.text(text).find_first_not_of(' '));
    view.edits.push_back({{edit.kind, edit.origin, edit.origin, edit.why}, edit.line, text});
  }
  return view;
}

StepView view_passes(std::span<const PassResult> steps) {
  Diff diff = diff_steps(steps);
  StepView view{nullptr, printed_step(std::move(diff.before), steps.front().program),
                printed_step(std::move(diff.after), steps.back().program), std::move(diff.rows)};
  for (const Edit& edit : diff.edits) {
    view.edits.push_back({edit});
  }
  place_edits(view.edits, view.before, true);
  place_edits(view.edits, view.after, false);
  sort_edits(view);
  const auto respellings = std::ranges::stable_partition(
      view.edits, [](const EditLine& line) { return !line.edit.respelling; });
  view.respellings.assign(respellings.begin(), respellings.end());
  view.edits.erase(respellings.begin(), respellings.end());
  return view;
}

StepView view_steps(const Plan& plan, size_t earlier_tree, size_t tree) {
  // As at one step, it shows another stage only if nothing changes in the chosen one.
  const PlannedStage* stage = &plan.chosen();
  const bool chosen_changes =
      stage->at(earlier_tree).program.root() != stage->at(tree).program.root();
  for (size_t between = earlier_tree + 1; !chosen_changes && between <= tree; ++between) {
    stage = stage == &plan.chosen() ? &plan.stage_to_show(between) : stage;
  }
  StepView view = view_passes({&stage->at(earlier_tree), &stage->at(tree) + 1});
  view.stage = stage;
  return view;
}

StepView view_step(const Plan& plan, size_t tree) {
  return view_steps(plan, tree == 0 ? 0 : tree - 1, tree);
}

size_t node_at(const Printed& printed, uint32_t offset) {
  // The last node that begins by the offset is the wanted one, or lies inside it.
  const auto later = std::ranges::partition_point(
      printed.nodes, [&](const PrintedNode& node) { return node.span.begin <= offset; });
  size_t found = later == printed.nodes.begin() ? 0 : later - printed.nodes.begin() - 1;
  while (found != 0) {
    const PrintedNode& node = printed.nodes[found];
    if (node.span.contains(offset) &&
        (node.parent == 0 || node.span != printed.nodes[node.parent].span)) {
      break;
    }
    found = node.parent;
  }
  return found;
}

std::span<const Mark> marks_in(const DiffSide& side, Span span) {
  const auto first = std::ranges::partition_point(
      side.marks, [&](const Mark& mark) { return mark.span.end <= span.begin; });
  const auto last = std::partition_point(
      first, side.marks.end(), [&](const Mark& mark) { return mark.span.begin < span.end; });
  return {first, last};
}

}  // namespace shadestep::ui

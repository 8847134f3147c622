#include "ui/steps/pane_text.h"

#include <fmt/core.h>

#include "ui/steps/comparison.h"
#include "ui/steps/generated_texts.h"
#include "ui/steps/shown_edits.h"

namespace shadestep::ui {
namespace {

std::string_view line_of(const PrintedStep& side, uint32_t line) {
  return line < side.code.line_count() ? side.code.text(side.code.line(line)) : "";
}

std::string unified_diff(const StepView& view) {
  std::string text;
  std::string added;  // They follow the removals of the same stretch.
  for (const DiffRow& row : view.rows) {
    if (!row.changed) {
      text += std::exchange(added, "");
      text += fmt::format(" {}\n", row.after ? line_of(view.after, *row.after) : "");
      continue;
    }
    if (row.before && view.before.is_caption(*row.before)) {
      text += fmt::format("{}@@ {}\n", std::exchange(added, ""), line_of(view.before, *row.before));
      continue;
    }
    text += row.before ? fmt::format("-{}\n", line_of(view.before, *row.before)) : "";
    added += row.after ? fmt::format("+{}\n", line_of(view.after, *row.after)) : "";
  }
  return text + added;
}

// Steps in two languages come one after the other.
std::string comparison_text(const StepComparison& comparison) {
  const StepView* view = comparison.is_current() ? comparison.compared()->view.get() : nullptr;
  return view == nullptr      ? ""
         : view->rows.empty() ? view->before.code.text() + "\n" + view->after.code.text()
                              : unified_diff(*view);
}

}  // namespace

std::string steps_text(const Model& model) {
  std::string text;
  for (const Step& step : model.get<Steps>().all()) {
    text += step.name;
    if (step.idle()) {
      text += step.switched_off() ? "  off" : "  idle";
    } else if (step.pass != nullptr || step.is_link()) {
      text += fmt::format("  +{} -{}", step.edits.added, step.edits.removed);
      text += step.edits.respelled > 0 ? fmt::format(", {} respelled", step.edits.respelled) : "";
    }
    text += '\n';
  }
  return text;
}

std::string diff_text(const Model& model) {
  const Steps& steps = model.get<Steps>();
  if (steps.base_step() != nullptr) {
    return comparison_text(model.get<StepComparison>());
  }
  if (steps.lowered() != nullptr && steps.current().group == StepGroup::machine) {
    return "";
  }
  if (steps.lowered() != nullptr && steps.current().group == StepGroup::optimiser) {
    return steps.current().idle() || !steps.diff_view() ? "" : unified_diff(*steps.diff_view());
  }
  if (steps.lowered() == nullptr || steps.current().is_output()) {
    return output_text(model);
  }
  if (steps.current().is_source()) {
    const Source& source = *steps.lowered()->text->source;
    return std::string(source.text(source.files().back().span));
  }
  return steps.current().idle() ? "" : unified_diff(*steps.diff_view());
}

std::string output_text(const Model& model) {
  const std::optional<OutputText>& written = model.get<Steps>().written();
  return written ? written->code.text() : "";
}

std::string edits_text(const Model& model) {
  std::string text;
  const ShownEdits shown(model);
  for (const EditLine& edit : listed_edits(model)) {
    const PrintedStep& side = edit.removed() ? shown.view->before : shown.view->after;
    text += fmt::format("{}: {}  // {}\n", side.line_number(edit.line), side.code.text(edit.text),
                        edit.edit.why);
  }
  for (const LinkLine& edit : shown.of_link) {
    text += fmt::format("{}: {}  // {}\n", edit.place, edit.code, edit.why);
  }
  for (const SelectForcedEdit row : listed_forced_edits(model)) {
    const ForcedEdit& edit = model.get<GeneratedTexts>().edit(row);
    text += fmt::format("{}: {}  // {}\n", edit.lines.front() + 1, edit.topic, edit.why);
  }
  return text;
}

}  // namespace shadestep::ui

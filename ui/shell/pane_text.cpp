#include "ui/shell/pane_text.h"

#include <fmt/core.h>

namespace shadestep::ui {
namespace {

std::string_view line_of(const PrintedStep& side, uint32_t line) {
  return line < side.code.line_count() ? side.code.text(side.code.line(line)) : "";
}

std::string diff_text(const StepView& view) {
  std::string text;
  std::string added;  // They follow the removals of the same stretch.
  for (const DiffRow& row : view.rows) {
    if (!row.changed) {
      text += std::exchange(added, "");
      text += fmt::format(" {}\n", row.after ? line_of(view.after, *row.after) : "");
      continue;
    }
    text += row.before ? fmt::format("-{}\n", line_of(view.before, *row.before)) : "";
    added += row.after ? fmt::format("+{}\n", line_of(view.after, *row.after)) : "";
  }
  return text + added;
}

std::string tree_text(const PrintedStep& step) {
  const std::vector<PrintedNode>& nodes = step.printed.nodes;
  std::vector<size_t> depths(nodes.size());
  std::string text;
  for (size_t i = 1; i < nodes.size(); ++i) {
    const Node node = nodes[i].node;
    const std::string type = node_type(node);
    depths[i] = depths[nodes[i].parent] + 1;
    text += std::string(2 * (depths[i] - 1), ' ') + kind_name(node);
    text += node.symbol() != Symbol::none ? fmt::format(" {}", step.program.name(node)) : "";
    text += type.empty() ? "\n" : ": " + type + "\n";
  }
  return text;
}

std::string problems_text(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) {
    const std::string_view unless_error =
        problem.severity == Severity::warning ? "warning" : "note";
    text +=
        fmt::format("{}{}{}: {}\n", problem.place, problem.place.empty() ? "" : ": ",
                    problem.severity == Severity::error ? "error" : unless_error, problem.message);
  }
  return text;
}

}  // namespace

std::string steps_text(const Model& model) {
  std::string text;
  for (const Step& stop : model.results().steps) {
    text += stop.name;
    if (stop.idle()) {
      text += stop.switched_off() ? "  off" : "  idle";
    } else if (stop.applies_pass()) {
      text += fmt::format("  +{} -{}", stop.edits.added, stop.edits.removed);
    }
    text += '\n';
  }
  return text;
}

std::string code_text(const Model& model) {
  const CodeTab tab = model.state().view.code;
  if (tab == CodeTab::source) {
    const TextBuffer& buffer = model.workspace().document().buffer();
    return buffer.selected().empty() ? buffer.text() : std::string(buffer.selected());
  }
  if (model.lowered() == nullptr) {
    return "";
  }
  const StepView& view = *model.step_view();
  const std::optional<OutputText>& written = model.results().written;
  if (tab == CodeTab::output || (tab == CodeTab::diff && model.stop().is_output())) {
    return written ? written->code.text() : "";
  }
  if (tab == CodeTab::diff && !model.stop().idle()) {
    return model.stop().is_source() ? view.after.code.text() : diff_text(view);
  }
  return tab == CodeTab::tree ? tree_text(view.after) : "";
}

std::string list_text(const Model& model) {
  const ListTab tab = model.state().view.list;
  std::string text = tab == ListTab::problems ? problems_text(model.problems()) : "";
  if (tab == ListTab::edits && model.lowered() != nullptr && model.stop().applies_pass()) {
    const StepView& view = *model.step_view();
    for (const EditLine& edit : view.edits) {
      text += fmt::format("{}: {}  // {}\n", edit.line + 1,
                          (edit.removed() ? view.before : view.after).code.text(edit.text),
                          edit.edit.why);
    }
  }
  return text;
}

}  // namespace shadestep::ui

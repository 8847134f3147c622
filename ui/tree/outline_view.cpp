#include "ui/tree/outline_view.h"

#include <fmt/core.h>
#include <array>

#include "ui/steps/explanation.h"
#include "ui/steps/steps.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

std::vector<OutlineRow> lay_out_outline(const DiffSide& side, const Openings& openings) {
  const std::vector<PrintedNode>& nodes = side.printed.nodes;
  // For each node that is on show and open, the depth of its children.
  std::vector<std::optional<uint32_t>> child_depth(nodes.size());
  std::vector<OutlineRow> rows;
  if (!nodes.empty()) {
    child_depth[0] = 0;
  }
  for (size_t i = 1; i < nodes.size(); ++i) {
    const std::optional<uint32_t> depth = child_depth[nodes[i].parent];
    if (!depth) {
      continue;
    }
    const auto chosen = openings.find(i);
    // A function's body is all that anyone opens it for.
    const bool by_default = side.changes[i] == Change::inside || nodes[i].node.is(Kind::block);
    const bool has_children = i + 1 < nodes.size() && nodes[i + 1].parent == i;
    const bool open = has_children && (chosen != openings.end() ? chosen->second : by_default);
    rows.push_back({i, *depth, has_children, open});
    if (open) {
      child_depth[i] = *depth + 1;
    }
  }
  return rows;
}

// Opens everything above a node.
void open_path(Openings& openings, const Printed& printed, size_t node) {
  while (node != 0) {
    node = printed.nodes[node].parent;
    openings[node] = true;
  }
}

}  // namespace

std::optional<size_t> OutlineView::prepare(const Window& window) {
  const bool new_view = view_ != window.get<Steps>().step_view();
  if (new_view) {
    view_ = window.get<Steps>().step_view();
    after_ = after_ || !window.get<Steps>().current().applies_pass();
    openings_.clear();
  }
  const bool moved = selection_.changed(window.get<Steps>().selection().serial) || new_view;
  if (moved) {
    lit_ = related_nodes(side().printed, window.get<Steps>().selection().node);
    for (const size_t node : lit_) {
      open_path(openings_, side().printed, node);
    }
  }
  if (std::exchange(stale_, false) || moved) {
    rows_ = lay_out_outline(side(), openings_);
  }
  const auto wanted = std::ranges::find_if(rows_, [&](const OutlineRow& row) {
    return !moved ||
           (lit_.empty() ? side().changes[row.node] == Change::edited : row.node == lit_.front());
  });
  return moved && wanted != rows_.end() ? std::optional<size_t>(wanted - rows_.begin())
                                        : std::nullopt;
}

void OutlineView::draw_row(const Window& window, const Rows& rows, size_t index) {
  const Context& ui = window.ui;
  OutlineRow& row = rows_[index];
  const PrintedNode& printed = side().printed.nodes[row.node];
  const Change change = side().changes[row.node];
  const ImU32 edited = after_ ? ui.colours.added : ui.colours.removed;
  const CodeExcerpt excerpt;
  Rect box = rows.box(index);
  if (std::ranges::binary_search(lit_, row.node)) {
    fill(box, tint(ui.colours.selection, 0.7F));
  } else if (change == Change::edited || rows.hovered() == index) {
    fill(box, change == Change::edited ? tint(edited, 0.1F) : ui.colours.hover);
  }
  draw_text(ui.fonts.code, box.cut_left(ui.px(22)),
            change == Change::edited ? edited : ui.colours.warning,
            change == Change::none     ? ""
            : change == Change::inside ? "•"
            : after_                   ? "+"
                                       : "−",
            Align::centre);
  for (uint32_t level = 0; level < row.depth && box.width() > ui.px(260); ++level) {
    fill(box.cut_left(ui.px(16)).inset(ui.px(7), 0).cut_right(ui.px(1)), ui.colours.border);
  }
  const Rect arrow = box.cut_left(ui.px(18));
  if (row.has_children) {
    draw_icon(ui, arrow, ui.colours.muted, row.open ? Icon::chevron_down : Icon::chevron_right);
  }
  if (row.label.text.empty()) {
    row.label = label_of(side().program, printed.node);
    row.type = node_type(printed.node);
  }
  box.cut_right(ui.px(10));
  box.cut_right(draw_text(ui.fonts.small_code, Rect(box).cut_right(box.width() * 0.45F),
                          ui.colours.ink(Ink::type), row.type, Align::right) +
                ui.px(14));
  // The text of an open node is in its children.
  if (row.has_children && !row.open) {
    draw_code_excerpt(ui, box, side().code, heading_of(side(), printed));
  } else {
    draw_text(ui.fonts.code, box, ui.colours.ink(row.label.ink), row.label.text);
  }

  if (rows.clicked() == index) {
    if (arrow.contains(ImGui::GetMousePos()) ||
        ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      openings_[row.node] = !row.open;
      stale_ = true;
    } else {
      window.send(Select{printed.node});
    }
  } else if (rows.hovered() == index) {
    const std::span<const Mark> marks = marks_in(side(), printed.span);
    node_tooltip(ui, side().program, printed.node,
                 change != Change::edited || marks.empty() ? "" : marks.front().why);
  }
}

void OutlineView::draw(const Window& window, Rect area) {
  const Context& ui = window.ui;
  if (const Step& step = window.get<Steps>().current(); step.applies_pass() && step.changed) {
    const std::array<std::string_view, 2> names{"Before", "After"};
    Rect tools = area.cut_top(ui.px(30)).inset(ui.px(6), 0);
    if (const auto chosen =
            segments(ui, tools.cut_right(segments_width(ui, names)), names, after_ ? 1 : 0)) {
      after_ = *chosen == 1;
      view_.reset();
    }
  }
  const std::optional<size_t> wanted = prepare(window);
  area.cut_top(ui.px(4));
  const Rows rows("tree", area, rows_.size(), ui.px(23));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    draw_row(window, rows, index);
  }
  rows.turn_pages(ui);
  if (wanted) {
    rows.reveal(*wanted);
  }
}

std::string outline_text(const Model& model) {
  if (model.get<Steps>().lowered() == nullptr) {
    return "";
  }
  const PrintedStep& step = model.get<Steps>().step_view()->after;
  const std::vector<PrintedNode>& nodes = step.printed.nodes;
  std::vector<size_t> depths(nodes.size());
  std::string text;
  for (size_t i = 1; i < nodes.size(); ++i) {
    const Node node = nodes[i].node;
    const std::string type = node_type(node);
    depths[i] = depths[nodes[i].parent] + 1;
    text += std::string(2 * (depths[i] - 1), ' ') + kind_name(node);
    if (node.symbol() != Symbol::none) {
      text += fmt::format(" {}", step.program.name(node));
    } else if (node.is(Kind::literal | Kind::member | Kind::swizzle | Kind::builtin_call)) {
      text += " " + label_of(step.program, node).text;
    }
    text += type.empty() ? "\n" : ": " + type + "\n";
  }
  return text;
}

}  // namespace shadestep::ui

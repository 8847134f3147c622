#include "ui/steps/diff_panel.h"

#include "ui/steps/action_ids.h"
#include "ui/steps/fold_bar.h"
#include "ui/steps/pointing.h"
#include "ui/steps/steps.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/instruction_hover.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// Narrower sides could not be read, so one goes above the other.
constexpr uint32_t fewest_columns = 30;

float gutter_of(const Context& ui, const StepView& view) {
  const uint32_t lines = std::max(view.before.code.line_count(), view.after.code.line_count());
  return gutter_width(ui, view.before.numbers.empty() ? lines : std::max(lines, 1000U)) + ui.px(2);
}

Rect side_of(Rect row, bool after, bool stacked) {
  const Rect left = stacked ? row : row.cut_left(std::floor(row.width() / 2));
  return after ? row : left;
}

CodeLine line_in(const Context& ui, float left, float top, const CodeText& code,
                 const RowPiece& piece) {
  return {ui,
          {left + static_cast<float>(piece.indent) * code_cell(ui).x, top},
          code.text(piece.span),
          piece.span.begin};
}

uint32_t row_holding(const StepView& view, Span part, bool after) {
  const uint32_t line = (after ? view.after : view.before).code.line_of(part.begin);
  const auto found =
      std::ranges::find(view.rows, std::optional(line), after ? &DiffRow::after : &DiffRow::before);
  return static_cast<uint32_t>(found - view.rows.begin());
}

// In SPIR-V, new types and constants come before what matters.
uint32_t row_to_open_on(const StepView& view, const DiffOptions& options) {
  auto row = std::ranges::find_if(view.rows,
                                  [&](const DiffRow& each) { return options.stands_out(each); });
  if (!view.after.origins.empty() && !view.edits.empty()) {
    const EditLine& edit = view.edits.front();
    row = std::ranges::find(view.rows, std::optional(edit.line),
                            edit.removed() ? &DiffRow::before : &DiffRow::after);
  }
  return static_cast<uint32_t>(row - view.rows.begin());
}

}  // namespace

// Prefers the side that holds the selected node itself.
std::optional<uint32_t> DiffPanel::first_lit_row(Node selected) const {
  const bool removed = std::ranges::any_of(view_->edits, [&](const EditLine& edit) {
    return edit.removed() && edit.node() == selected;
  });
  const bool after = !lit_[1].empty() && !removed;
  if (lit_[after ? 1 : 0].empty()) {
    return std::nullopt;
  }
  return row_holding(*view_, lit_[after ? 1 : 0].front(), after);
}

// Lays the rows out again if need be. Returns the one to scroll to.
std::optional<size_t> DiffPanel::prepare(const Window& window, const ShownDiff& shown,
                                         uint32_t columns) {
  const Selection& selection = window.get<Steps>().selection();
  const bool new_view = view_ != shown.view;
  // A comparison comes a little after its step.
  const bool new_step =
      new_view &&
      step_.changed({window.get<Files>().workspace.shader(),
                     window.get<Steps>().current().name + " " + window.get<Steps>().base});
  if (new_view) {
    view_ = shown.view;
    options_.opened.clear();
  }
  std::optional<uint32_t> wanted;
  if (selection_.changed(selection.serial) || new_view) {
    lit_ = {spans_to_light(view_->before, shown.tree, selection.node),
            spans_to_light(view_->after, shown.tree, selection.node)};
    wanted = first_lit_row(selection.node);
  }
  if (std::exchange(options_.columns, columns) != columns || new_view ||
      std::exchange(stale_, false)) {
    rows_ = lay_out_diff(*view_, options_);
  }
  if (!wanted && new_step) {
    wanted = row_to_open_on(*view_, options_);
  }
  for (const bool after : {false, true}) {
    if (const Matches& matches = matches_[after ? 1 : 0]; matches.reveal) {
      wanted = row_holding(*view_, matches.current, after);
    }
  }
  const auto shown_at = [&](uint32_t row) {
    return std::ranges::find_if(
        rows_, [&](const ShownRow& each) { return each.row == row && each.folded == 0; });
  };
  if (!wanted || *wanted >= view_->rows.size()) {
    return std::nullopt;
  }
  if (shown_at(*wanted) == rows_.end()) {
    options_.opened.insert(*wanted);
    rows_ = lay_out_diff(*view_, options_);
  }
  return static_cast<size_t>(shown_at(*wanted) - rows_.begin());
}

void DiffPanel::draw_fold(const Window& window, const Rows& rows, size_t index) {
  const Context& ui = window.ui;
  const ShownRow& fold = rows_[index];
  const bool hovered = rows.hovered() == index;
  Rect box = rows.box(index);
  fill(box, hovered ? ui.colours.control : ui.colours.bar);
  const ImU32 colour = hovered ? ui.colours.text : ui.colours.muted;
  draw_icon(ui, box.cut_left(gutter_of(ui, *view_)), colour, Icon::chevron_right);
  draw_text(ui.fonts.small, box, colour, fold_caption(*view_, fold));
  if (rows.clicked() == index) {
    for (uint32_t row = fold.row; row < fold.row + fold.folded; ++row) {
      options_.opened.insert(row);
    }
    stale_ = true;
  }
}

InstructionHover DiffPanel::hover_on(const Context& ui, const Rows& rows, bool after) const {
  const std::optional<size_t> index = rows.hovered();
  if (!index) {
    return {};
  }
  const std::optional<RowPiece>& piece = after ? rows_[*index].after : rows_[*index].before;
  const Rect box = side_of(rows.box(*index), after, options_.stacked);
  if (!piece || !box.contains(ImGui::GetMousePos())) {
    return {};
  }
  const CodeText& code = (after ? view_->after : view_->before).code;
  const CodeLine line = line_in(ui, box.min.x + gutter_of(ui, *view_), box.min.y, code, *piece);
  return {ui, code, line.offset_at(ImGui::GetMousePos().x)};
}

void DiffPanel::draw_side(const Window& window, const Rows& rows, size_t index, bool after,
                          const InstructionHover& instruction) {
  const Context& ui = window.ui;
  const ShownRow& row = rows_[index];
  const DiffRow& lines = view_->rows[row.row];
  // A fold that is opened shows the respellings in it.
  const bool unfolded = options_.respellings || options_.opened.contains(row.row);
  const bool changed = options_.stands_out(lines) || (lines.changed && unfolded);
  const PrintedStep& side = after ? view_->after : view_->before;
  const ImU32 colour = after ? ui.colours.added : ui.colours.removed;
  Rect box = side_of(rows.box(index), after, options_.stacked);
  if (options_.stacked && !(after ? row.after : row.before)) {
    return;
  }
  if (!options_.stacked && after) {
    fill(box.cut_left(ui.px(1)), ui.colours.border);
  }
  const std::optional<uint32_t> own = after ? lines.after : lines.before;
  const bool is_caption = own && side.is_caption(*own);
  if (!own || is_caption) {
    fill(box, tint(ui.colours.hover, 0.4F));
  } else if (changed) {
    fill(box, tint(colour, 0.07F));
  }
  const std::optional<RowPiece>& piece = after ? row.after : row.before;
  if (!piece) {
    return;
  }
  const bool hovered = rows.hovered() == index && box.contains(ImGui::GetMousePos());
  Rect gutter = box.cut_left(gutter_of(ui, *view_));
  if (piece->indent == 0 && !is_caption) {
    draw_line_number(ui, gutter.inset(ui.px(1), 0), side.line_number(piece->line),
                     changed ? colour : ui.colours.faint);
    draw_text(ui.fonts.small_code, gutter.cut_right(ui.px(13)), colour,
              !changed ? ""
              : after  ? "+"
                       : "−");
  }
  const CodeLine line = line_in(ui, box.min.x, box.min.y, side.code, *piece);
  for (const Mark& mark : marks_in(side, piece->span)) {
    if (unfolded || !mark.respelling) {
      line.highlight(mark.span, tint(colour, 0.17F));
    }
  }
  for (const Span span : spans_in(lit_[after ? 1 : 0], piece->span)) {
    line.highlight(span, tint(ui.colours.selection, 0.7F));
    if (side.code.line_of(span.begin) == side.code.line_of(span.end)) {
      line.frame(span, ui.colours.accent);
    }
  }
  draw_matches(ui, line, piece->span, matches_[after ? 1 : 0]);
  instruction.mark(ui, line, side.code, side.code.line(piece->line));
  line.draw(side.code.inks(piece->span));
  if (hovered) {
    point_at(window, *view_, side, piece->span, line.offset_at(ImGui::GetMousePos().x),
             rows.clicked().has_value());
  }
}

void DiffPanel::draw(const Window& window, Rect area, Rect tools, const ShownDiff& shown) {
  const Context& ui = window.ui;
  matches_ = shown.matches;
  const std::array<std::string_view, 2> names{"Changes", "Whole module"};
  if (const auto chosen =
          segments(ui, tools.cut_right(segments_width(ui, names)), names, options_.fold ? 0 : 1)) {
    options_ = {options_.columns, *chosen == 0};
    stale_ = true;
  }
  const bool respellings = window.get<Steps>().shows_respellings;
  stale_ = std::exchange(options_.respellings, respellings) != respellings || stale_;
  if (const size_t count = shown.view->respellings.size(); count > 0) {
    draw_fold_bar(window, area, respellings_action, counted(count, "respelled literal"),
                  "Such as `1.0` to `1.0f`. They keep their values, and are not counted as edits.");
  }
  const ImVec2 cell = code_cell(ui);
  const auto columns_in = [&](float sides) {
    const float width = (area.width() - ImGui::GetStyle().ScrollbarSize) / sides;
    return static_cast<uint32_t>(std::max((width - gutter_of(ui, *shown.view)) / cell.x, 1.0F));
  };
  const bool stacked = columns_in(2) < fewest_columns;
  stale_ = std::exchange(options_.stacked, stacked) != stacked || stale_;
  const std::optional<size_t> wanted = prepare(window, shown, columns_in(stacked ? 1 : 2));
  const Rows rows("diff", area, rows_.size(), cell.y);
  const InstructionHover before = hover_on(ui, rows, false);
  const InstructionHover after = hover_on(ui, rows, true);
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    if (rows_[index].folded > 0) {
      draw_fold(window, rows, index);
    } else {
      draw_side(window, rows, index, false, before);
      draw_side(window, rows, index, true, after);
    }
  }
  before.explain(ui, area, ImGui::GetMousePos().y, view_->before.code.text());
  after.explain(ui, area, ImGui::GetMousePos().y, view_->after.code.text());
  rows.turn_pages(ui);
  // What was just clicked here is in view already.
  if (wanted && !(rows.hovered() && ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
    rows.reveal(*wanted);
  }
}

}  // namespace shadestep::ui

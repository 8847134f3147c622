#include "ui/steps/edits_panel.h"

#include <array>
#include <ranges>

#include "ui/steps/edit_sign.h"
#include "ui/steps/generated_texts.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

void draw_sign(const Context& ui, Rect& box, EditKind kind) {
  // In the order of EditKind.
  const std::array colours{ui.colours.added, ui.colours.removed, ui.colours.warning};
  box.cut_left(ui.px(8));
  draw_text(ui.fonts.code, box.cut_left(ui.px(14)), colours.at(static_cast<size_t>(kind)),
            edit_sign(kind), Align::centre);
}

constexpr float edit_line = 24;

// Reasons wrap below their edits where they do not fit beside them, unless that would make a long
// list longer in a pane that shows most of each.
template <typename Why>
float edit_row_height(const Context& ui, Rect area, size_t count, const Why& why) {
  constexpr size_t few = 12;
  constexpr size_t most_measured = 100;
  const float width = area.width() - ui.px(40) - ImGui::GetStyle().ScrollbarSize;
  bool fits_beside = true;
  float tallest = 0;
  for (size_t i = 0; i < std::min(count, most_measured); ++i) {
    fits_beside = fits_beside && text_width(ui.fonts.small, why(i)) < width * 0.62F - ui.px(50);
    tallest = std::max(tallest, draw_prose(ui, {}, width, 0, why(i)));
  }
  const bool wraps = !fits_beside && (count <= few || area.width() < ui.px(600));
  return ui.px(edit_line) + (wraps ? tallest + ui.px(2) : 0);
}

// Draws the reason below, if the row has room there, and leaves the row's first line.
bool draw_reason_below(const Context& ui, Rect& row, std::string_view why) {
  Rect below = row;
  row = below.cut_top(ui.px(edit_line));
  if (below.height() < ui.px(4)) {
    return false;
  }
  draw_prose(ui, {below.min.x + ui.px(30), below.min.y}, below.width() - ui.px(40),
             ui.colours.muted, why);
  return true;
}

void draw_link_edits(const Window& window, Rect area, std::span<const LinkLine> edits,
                     bool selection_moved) {
  const Context& ui = window.ui;
  const Span selected = window.get<Steps>().selection().span;
  const Rows rows("link edits", area, edits.size(),
                  edit_row_height(ui, area, edits.size(),
                                  [&](size_t i) { return std::string_view(edits[i].why); }));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const LinkLine& edit = edits[index];
    Rect box = rows.box(index);
    shade_row(ui, box, selected != Span{} && edit.span == selected, rows.hovered() == index);
    const bool is_below = draw_reason_below(ui, box, edit.why);
    draw_sign(ui, box, edit.kind);
    box.cut_left(ui.px(8));
    draw_path(ui.fonts.small, box.cut_left(box.width() * (is_below ? 0.45F : 0.2F)),
              ui.colours.faint, edit.place);
    if (!is_below) {
      draw_prose_line(ui, box.cut_right(box.width() * 0.7F).inset(ui.px(12), 0), ui.colours.muted,
                      edit.why);
    }
    const CodeExcerpt long_line;
    draw_text(ui.fonts.code, box, ui.colours.text, edit.code);
  }
  if (const auto index = rows.clicked()) {
    window.send(show_link_edit(edits[*index]));
  }
  if (const auto found = std::ranges::find(edits, selected, &LinkLine::span);
      selection_moved && found != edits.end()) {
    rows.reveal(static_cast<size_t>(found - edits.begin()));
  }
}

void draw_edit(const Context& ui, Rect box, const StepView& view, const EditLine& edit) {
  const CodeText& code = (edit.removed() ? view.before : view.after).code;
  const bool is_below = draw_reason_below(ui, box, edit.edit.why);
  draw_sign(ui, box, edit.edit.kind);
  draw_line_number(
      ui, box.cut_left(gutter_width(ui, view.after.line_number(view.after.code.line_count() - 1))),
      (edit.removed() ? view.before : view.after).line_number(edit.line), ui.colours.faint);
  // A part of a rewrite, or a rewrite inside it, stands further in.
  constexpr uint32_t deepest_indent = 4;
  const float indent = ui.px(12) * static_cast<float>(std::min(edit.edit.depth, deepest_indent));
  if (is_below) {
    box.cut_left(indent);
    return draw_code_excerpt(ui, box, code, edit.text);
  }
  // Reasons share a column, but a long one takes what short code can spare.
  const float usual = box.width() * 0.34F;
  const float needed =
      std::min(usual, indent + code_cell(ui).x * static_cast<float>(edit.text.size() + 1));
  const float spare = box.width() - text_width(ui.fonts.text, edit.edit.why) - ui.px(24);
  Rect excerpt = box.cut_left(std::round(std::clamp(spare, needed, usual)));
  excerpt.cut_left(indent);
  draw_code_excerpt(ui, excerpt, code, edit.text);
  draw_prose_line(ui, box.inset(ui.px(12), 0), ui.colours.muted, edit.edit.why);
}

void draw_respellings_row(const Context& ui, Rect box, size_t count, bool is_open) {
  box.cut_left(ui.px(4));
  draw_icon(ui, box.cut_left(ui.px(22)), ui.colours.muted,
            is_open ? Icon::chevron_down : Icon::chevron_right);
  const std::string brief = counted(count, "literal") + " respelled";
  const std::string whole = brief + ", as `1.0` to `1.0f`, with no change of value";
  draw_prose_line(ui, box, ui.colours.muted,
                  text_width(ui.fonts.code, whole) < box.width() ? whole : brief);
}

void draw_forced_edit(const Context& ui, Rect box, const GeneratedTexts& texts,
                      SelectForcedEdit row) {
  const OutputText& written = *texts.at(row.side).text;
  const ForcedEdit& edit = texts.edit(row);
  const bool is_below = draw_reason_below(ui, box, edit.why);
  box.cut_left(ui.px(8));
  if (texts.at(TextSide::beside).text != nullptr) {
    draw_text(ui.fonts.small, box.cut_left(ui.px(44)), ui.colours.faint, written.request.step.name);
  }
  draw_line_number(ui, box.cut_left(gutter_width(ui, written.code.line_count())),
                   edit.lines.front() + 1, ui.colours.faint);
  draw_text(ui.fonts.text, box.cut_left(ui.px(92)), ui.colours.text, edit.topic);
  if (!is_below) {
    draw_prose_line(ui, box.inset(ui.px(6), 0), ui.colours.muted, edit.why);
  }
}

void draw_forced_edits(const Window& window, Rect area, bool selection_moved) {
  const GeneratedTexts& texts = window.get<GeneratedTexts>();
  const std::span<const SelectForcedEdit> all = texts.rows();
  const auto is_lit = [&](SelectForcedEdit row) { return texts.is_lit(row); };
  const Rows rows("forced edits", area, all.size(),
                  edit_row_height(window.ui, area, all.size(), [&](size_t i) {
                    return std::string_view(texts.edit(all[i]).why);
                  }));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(window.ui, rows.box(index), is_lit(all[index]), rows.hovered() == index);
    draw_forced_edit(window.ui, rows.box(index), texts, all[index]);
  }
  if (const auto index = rows.clicked()) {
    window.send(all[*index]);
  }
  if (const auto lit = selection_moved ? std::ranges::find_if(all, is_lit) : all.end();
      lit != all.end()) {
    rows.reveal(static_cast<size_t>(lit - all.begin()));
  }
}

}  // namespace

// The edits come first, then a row for the respellings, and then those if it is open.
void EditsPanel::draw_pass_edits(const Window& window, Rect area, const ShownEdits& shown) {
  const Steps& steps = window.get<Steps>();
  const std::span<const EditLine> edits = shown.edits;
  const std::span<const EditLine> respellings = shown.respellings;
  const size_t count = edits.size() + (respellings.empty() ? 0 : 1) +
                       (steps.shows_respellings ? respellings.size() : 0);
  const auto edit_in = [&](size_t row) {
    return row < edits.size()    ? &edits[row]
           : row == edits.size() ? nullptr
                                 : &respellings[row - edits.size() - 1];
  };
  const auto is_selected = [&](size_t row) {
    return edit_in(row) != nullptr && edit_in(row)->node() == steps.selection().node;
  };
  const auto why = [&](size_t row) {
    return edit_in(row) != nullptr ? std::string_view(edit_in(row)->edit.why) : "";
  };
  const Rows rows("edits", area, count, edit_row_height(window.ui, area, count, why));
  for (size_t row = rows.first(); row < rows.last(); ++row) {
    shade_row(window.ui, rows.box(row), is_selected(row), rows.hovered() == row);
    if (const EditLine* edit = edit_in(row)) {
      draw_edit(window.ui, rows.box(row), *shown.view, *edit);
    } else {
      draw_respellings_row(window.ui, rows.box(row), respellings.size(), steps.shows_respellings);
    }
  }
  if (const auto row = rows.clicked()) {
    window.send(edit_in(*row) != nullptr
                    ? Command(Select{edit_in(*row)->node()})
                    : assign(&Steps::shows_respellings, !steps.shows_respellings));
  }
  const auto all =
      std::views::iota(size_t{0}, selection_.changed(steps.selection().serial) ? count : 0);
  if (const auto found = std::ranges::find_if(all, is_selected); found != all.end()) {
    rows.reveal(*found);
  }
}

void EditsPanel::draw(const Window& window, Rect area, Rect /*tools*/) {
  const ShownEdits shown(window.model);
  if (!shown.of_link.empty()) {
    return draw_link_edits(window, area, shown.of_link,
                           selection_.changed(window.get<Steps>().selection().serial));
  }
  if (!shown.empty()) {
    return draw_pass_edits(window, area, shown);
  }
  if (!listed_forced_edits(window.model).empty()) {
    return draw_forced_edits(
        window, area, lights_.changed(window.get<GeneratedTexts>().at(TextSide::own).serial));
  }
  if (const Steps& steps = window.get<Steps>();
      steps.lowered() != nullptr && steps.current().group == StepGroup::machine) {
    return empty_state(window.ui, area, "A driver does not list its edits",
                       "The Cost tab has what each of the steps above adds to its code.");
  }
  if (compares_passes(window.get<Steps>())) {
    return empty_state(window.ui, area,
                       shown.view != nullptr ? "No edits between these steps" : "Comparing…", "");
  }
  empty_state(
      window.ui, area, "No edits at this step",
      "Each change that a pass makes, or a language forces, is listed here with its reason.");
}

}  // namespace shadestep::ui

#include "ui/editor/editor_view.h"

#include <algorithm>

#include "ui/text/motion.h"
#include "ui/text/text_field.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr size_t rows_after_a_jump = 5;

Rect clip_rect() {
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  return {list.GetClipRectMin(), list.GetClipRectMax()};
}

}  // namespace

// What one call of `draw` works with.
struct EditorView::Drawing {
  const Context& ui;
  const TextBuffer& buffer;
  const Annotations& annotations;
  bool focused;
  float gutter;
  EditorEvents events;
  std::array<Span, 2> brackets;  // The one at the caret and its partner.

  // A span of the Source in the buffer's offsets. Empty if it is in another file.
  std::optional<Span> local(Span span) const {
    const uint32_t base = annotations.base;
    if (span == Span{} || span.begin < base || span.begin - base > buffer.text().size()) {
      return std::nullopt;
    }
    return Span{span.begin - base, span.end - base};
  }

  CodeLine line(const Rows& rows, size_t row) const {
    const Span span = buffer.code().line(static_cast<uint32_t>(row));
    const ImVec2 corner = rows.box(row).min;
    return {ui,
            {corner.x + gutter - rows.scrolled_x(), corner.y},
            buffer.code().text(span),
            span.begin};
  }

  std::optional<query::Lookup> look_up(uint32_t offset) const {
    return annotations.look_up ? annotations.look_up(annotations.base + offset) : std::nullopt;
  }

  void go_to_definition(uint32_t offset) {
    const std::optional<query::Lookup> found = look_up(offset);
    events.definition = found ? found->definition : std::nullopt;
  }

  void select(uint32_t anchor, uint32_t head) {
    if (anchor != buffer.caret().anchor || head != buffer.caret().head) {
      events.edits.push_back({.action = TextEdit::Action::select, .span = {anchor, head}});
    }
  }

  bool begins_in(Span span, Span line) const {
    const std::optional<Span> place = local(span);
    return place && line.begin <= place->begin && place->begin <= line.end;
  }

  ImU32 colour_of(const Diagnostic& diagnostic) const {
    return diagnostic.severity == Severity::error ? ui.colours.error : ui.colours.warning;
  }

  ImU32 draw_problems(const CodeLine& code, Span span) const;
  void draw_remark(Rect box, Span line) const;
  void draw_row(const Rows& rows, size_t row, std::span<const Span> matches) const;
  void explain(uint32_t offset) const;
};

// Returns the colour of the worst problem on the line, or 0.
ImU32 EditorView::Drawing::draw_problems(const CodeLine& code, Span span) const {
  ImU32 worst = 0;
  for (const Diagnostic& diagnostic : annotations.diagnostics) {
    if (begins_in(diagnostic.span, span)) {
      code.squiggle(local(diagnostic.span).value_or(Span{}), colour_of(diagnostic));
      worst = worst == ui.colours.error ? worst : colour_of(diagnostic);
    }
  }
  return worst;
}

// After the end of a line goes the message of its selected link, its first problem or its first
// link.
void EditorView::Drawing::draw_remark(Rect box, Span line) const {
  const auto here = [&](const auto& each) { return begins_in(each.span, line); };
  const auto selected = std::ranges::find(annotations.links, annotations.selected, &Link::span);
  const auto problem = std::ranges::find_if(annotations.diagnostics, here);
  const auto link = std::ranges::find_if(annotations.links, here);
  if (selected != annotations.links.end() && here(*selected)) {
    draw_prose_line(ui, box, ui.colours.accent, selected->message);
  } else if (problem != annotations.diagnostics.end()) {
    draw_prose_line(ui, box, tint(colour_of(*problem), 0.85F), problem->message);
  } else if (link != annotations.links.end()) {
    draw_prose_line(ui, box, ui.colours.faint, link->message);
  }
}

void EditorView::Drawing::draw_row(const Rows& rows, size_t row,
                                   std::span<const Span> matches) const {
  const Span span = buffer.code().line(static_cast<uint32_t>(row));
  const CodeLine code = line(rows, row);
  const Caret& caret = buffer.caret();
  const bool has_caret = focused && span.begin <= caret.head && caret.head <= span.end;
  Rect box = rows.box(row);
  if (has_caret) {
    fill(box, ui.colours.hover);
  }
  for (const Link& link : annotations.links) {
    code.highlight(local(link.span).value_or(Span{}), ui.colours.related);
  }
  for (const Span bracket : brackets) {
    code.highlight(bracket, ui.colours.control_hovered);
  }
  if (const std::optional<Span> linked = local(annotations.selected)) {
    code.highlight(*linked, ui.colours.related);
    if (span.begin <= linked->begin && linked->end <= span.end) {
      code.frame(*linked, ui.colours.accent);
    }
  }
  for (auto match = std::ranges::upper_bound(matches, span.begin, {}, &Span::end);
       match != matches.end() && code.meets(*match); ++match) {
    code.highlight(*match, tint(ui.colours.warning, 0.3F));
  }
  if (const Span selected = caret.span();
      !selected.empty() && selected.begin <= span.end && span.begin < selected.end) {
    Rect covered = code.box(selected);
    covered.max.x += selected.end > span.end ? code_cell(ui).x / 2 : 0;
    fill(covered, ui.colours.selection);
  }
  code.draw(buffer.code().inks(span));
  for (const Link& dropped : annotations.inactive) {
    code.highlight(local(dropped.span).value_or(Span{}), tint(ui.colours.pane, 0.6F));
  }
  const ImU32 problem = draw_problems(code, span);
  draw_remark({{code.box(span).max.x + ui.px(24), box.min.y}, box.max}, span);
  if (has_caret) {
    fill(code.box({caret.head, caret.head}).inset(-ui.px(1), 0), ui.colours.accent);
  }
  Rect margin = box.cut_left(gutter - ui.px(2));
  if (rows.scrolled_x() > 0) {
    fill(margin, ui.colours.pane);
  }
  if (annotations.margin.draw) {
    const Rect column = Rect(margin).cut_left(annotations.margin.width + ui.px(3));
    annotations.margin.draw(column, static_cast<uint32_t>(row + 1),
                            rows.hovered() == row && column.contains(ImGui::GetMousePos()));
  }
  draw_line_number(ui, margin, row + 1,
                   problem != 0 ? problem
                   : has_caret  ? ui.colours.text
                                : ui.colours.faint);
  fill(margin.cut_left(ui.px(3)), problem);
}

void EditorView::Drawing::explain(uint32_t offset) const {
  for (const Diagnostic& diagnostic : annotations.diagnostics) {
    if (local(diagnostic.span).value_or(Span{}).contains(offset)) {
      const auto hint = std::ranges::find(diagnostic.labels, Span{}, &Label::span);
      return tooltip(
          ui, "",
          diagnostic.message + (hint != diagnostic.labels.end() ? "\n" + hint->message : ""));
    }
  }
  for (const Link& dropped : annotations.inactive) {
    if (local(dropped.span).value_or(Span{}).contains(offset)) {
      return tooltip(ui, "", dropped.message);
    }
  }
  if (const std::optional<query::Lookup> found = look_up(offset)) {
    tooltip(ui, found->title, found->detail);
  }
}

bool EditorView::takes(const Keystroke& stroke) {
  const Key key = stroke.chord.key;
  const bool own_chord = stroke.chord.ctrl && !stroke.chord.shift &&
                         (key == letter('X') || key == letter('C') || key == letter('V') ||
                          key == letter('F') || key == letter('H'));
  const bool prints = key < Key::escape && !stroke.chord.ctrl && !stroke.chord.alt;
  return own_chord || prints || stroke.chord == replace_all_key || key == Key::escape ||
         key == Key::f3 || key == Key::f12 || edit_for(stroke).has_value();
}

void EditorView::read_keys(Drawing& drawing) {
  for (const Keystroke& stroke : drawing.ui.keys) {
    const Chord chord = stroke.chord;
    if (chord == Chord{.key = letter('F'), .ctrl = true}) {
      find_.open(drawing.buffer);
    } else if (chord == Chord{.key = letter('H'), .ctrl = true}) {
      find_.open_to_replace(drawing.buffer);
    } else if (chord == replace_all_key) {
      find_.replace_all(drawing.events.edits);
    } else if (chord.key == Key::f3) {
      find_.step(drawing.buffer, !chord.shift, drawing.events.edits);
    } else if (chord.key == Key::f12) {
      drawing.go_to_definition(word_at(drawing.buffer.text(), drawing.buffer.caret().head).begin);
    } else if (chord.key == Key::escape) {
      drawing.events.left = !find_.is_open();
      find_.close();
    } else if (find_.has_keyboard()) {
      find_.press(stroke, drawing.buffer, drawing.events.edits);
    } else if (std::optional<TextEdit> edit = edit_with_clipboard(stroke, drawing.buffer)) {
      drawing.events.edits.push_back(*std::move(edit));
    }
  }
}

void EditorView::read_pointer(Drawing& drawing, const Rows& rows) {
  const ImVec2 pointer = ImGui::GetMousePos();
  const ImVec2 cell = code_cell(drawing.ui);
  const Rect view = clip_rect();
  const bool inside = ImGui::IsWindowHovered() && view.contains(pointer);
  drag_anchor_ = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? drag_anchor_ : std::nullopt;
  if ((!inside && !drag_anchor_) || !ImGui::IsMousePosValid()) {
    return;
  }
  const float last_row = static_cast<float>(drawing.buffer.code().line_count() - 1);
  const CodeLine line = drawing.line(
      rows,
      static_cast<size_t>(std::clamp((pointer.y - rows.box(0).min.y) / cell.y, 0.0F, last_row)));
  const uint32_t under = line.offset_at(pointer.x);
  const uint32_t between = line.offset_at(pointer.x + cell.x / 2);
  ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);

  if (drag_anchor_) {
    drawing.select(*drag_anchor_, between);
  } else if (ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) > 2) {
    const Span whole = line_at(drawing.buffer.text(), under);
    drawing.select(whole.begin, next_character(drawing.buffer.text(), whole.end));
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    const Span word = word_at(drawing.buffer.text(), under);
    drawing.select(word.begin, word.end);
  } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::GetIO().KeyCtrl) {
    drawing.go_to_definition(under);
  } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    drag_anchor_ = ImGui::GetIO().KeyShift ? drawing.buffer.caret().anchor : between;
    drawing.select(*drag_anchor_, between);
    drawing.events.pointed = drawing.annotations.base + under;
    find_.release_keyboard();
  }
  if (!drag_anchor_ && rows.hovered() && under < line.end() &&
      pointer.x > view.min.x + drawing.gutter) {
    drawing.explain(under);
  }
}

void EditorView::scroll(const Drawing& drawing, const Rows& rows) {
  const CodeText& code = drawing.buffer.code();
  const uint32_t head = drawing.buffer.caret().head;
  const std::pair now{drawing.buffer.revision(), head};
  if (reveal_) {
    rows.reveal(code.line_of(*std::exchange(reveal_, std::nullopt)), rows_after_a_jump);
  } else if (now != followed_ && (drawing.focused || now.first == followed_.first)) {
    const Rect view = clip_rect();
    const Rect caret = drawing.line(rows, code.line_of(head)).box({head, head});
    const float margin = 4 * code_cell(drawing.ui).x;
    const auto overshoot = [](float low, float high, float from, float to) {
      return std::min(low - from, 0.0F) + std::max(high - to, 0.0F);
    };
    const float down = overshoot(caret.min.y, caret.max.y, view.min.y, view.max.y);
    ImGui::SetScrollX(rows.scrolled_x() + overshoot(caret.min.x - margin, caret.max.x + margin,
                                                    view.min.x + drawing.gutter, view.max.x));
    // Typing and dragging move the view as little as they can. A jump lands well inside it.
    const auto lines_moved = std::abs(int64_t{code.line_of(head)} - code.line_of(followed_.second));
    if (lines_moved > 1 && !drag_anchor_) {
      rows.reveal(code.line_of(head), rows_after_a_jump);
    } else {
      ImGui::SetScrollY(ImGui::GetScrollY() + down);
    }
  }
  followed_ = now;
}

EditorEvents EditorView::draw(const Context& ui, Rect area, const TextBuffer& buffer,
                              const Annotations& annotations, bool focused) {
  const CodeText& code = buffer.code();
  Drawing drawing{ui,
                  buffer,
                  annotations,
                  focused,
                  gutter_width(ui, code.line_count()) + annotations.margin.width,
                  {}};
  if (focused) {
    if (const std::tuple now{code.text().data(), buffer.revision(), buffer.caret().head};
        std::exchange(brackets_for_, now) != now) {
      brackets_ = brackets_at(code, buffer.caret().head);
    }
    drawing.brackets = brackets_;
    read_keys(drawing);
  }
  if (find_.is_open() && find_.draw(ui, area, buffer, focused, drawing.events.edits)) {
    drawing.events.pointed = annotations.base + buffer.caret().head;
  }
  const ImVec2 cell = code_cell(ui);
  const Rows rows("text", area, code.line_count(), cell.y,
                  drawing.gutter + static_cast<float>(code.widest_line() + 5) * cell.x);
  const std::span<const Span> matches = find_.matches(buffer);
  for (size_t row = rows.first(); row < rows.last(); ++row) {
    drawing.draw_row(rows, row, matches);
  }
  read_pointer(drawing, rows);
  scroll(drawing, rows);
  const uint32_t head = buffer.caret().head;
  const Rect caret = drawing.line(rows, code.line_of(head)).box({head, head});
  drawing.events.view = clip_rect();
  if (drawing.events.view.contains(caret.centre()) && !find_.has_keyboard()) {
    drawing.events.caret = caret;
  }
  return std::move(drawing.events);
}

}  // namespace shadestep::ui

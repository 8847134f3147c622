#include "ui/text/text_field.h"

#include "ui/widgets/code_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

std::optional<TextEdit> edit_with_clipboard(const Keystroke& stroke, const TextBuffer& buffer) {
  const Key key = stroke.chord.ctrl ? stroke.chord.key : Key::none;
  if ((key == letter('C') || key == letter('X')) && !buffer.selected().empty()) {
    ImGui::SetClipboardText(std::string(buffer.selected()).c_str());
    return key == letter('X') ? std::optional(TextEdit{.action = TextEdit::Action::paste})
                              : std::nullopt;
  }
  if (const char* pasted = key == letter('V') ? ImGui::GetClipboardText() : nullptr) {
    return TextEdit{.action = TextEdit::Action::paste, .text = pasted};
  }
  return edit_for(stroke);
}

bool press_in_field(TextBuffer& field, const Keystroke& stroke) {
  const uint64_t before = field.revision();
  std::optional<TextEdit> edit = edit_with_clipboard(stroke, field);
  if (edit && stroke.chord.key != Key::tab && stroke.chord.key != Key::enter) {
    edit->text.resize(std::min(edit->text.find_first_of("\r\n"), edit->text.size()));
    apply_edit(field, *edit);
  }
  return field.revision() != before;
}

bool draw_field(const Context& ui, Rect box, TextBuffer& field, const char* placeholder,
                bool active) {
  const bool clicked = touch(placeholder, box).clicked;
  fill(box, ui.colours.pane, ui.px(4));
  outline(box, active ? ui.colours.accent : ui.colours.border, ui.px(4));
  const Rect inner = box.inset(ui.px(6), 0);
  const ImVec2 cell = code_cell(ui);
  const uint32_t head = field.caret().head;
  const float scrolled = std::max(
      static_cast<float>(column_of(field.text(), head) + 1) * cell.x - inner.width(), 0.0F);
  const CodeLine line(ui, {inner.min.x - scrolled, box.centre().y - cell.y / 2}, field.text(), 0);
  ImGui::PushClipRect(box.inset(ui.px(2), 0).min, inner.max, true);
  if (field.text().empty()) {
    draw_text(ui.fonts.text, inner.inset(ui.px(3), 0), ui.colours.faint, placeholder);
  }
  if (active) {
    fill(line.box(field.caret().span()), ui.colours.selection);
    fill(line.box({head, head}).inset(-ui.px(1), 0), ui.colours.accent);
  }
  line.draw(std::vector<Ink>(field.text().size(), Ink::plain));
  ImGui::PopClipRect();
  if (clicked) {
    const uint32_t offset = line.offset_at(ImGui::GetMousePos().x + cell.x / 2);
    field.set_caret({offset, offset});
  }
  return clicked;
}

}  // namespace shadestep::ui

#include "ui/text/field_rows.h"

#include "ui/widgets/text.h"

namespace shadestep::ui {

bool draw_fields(const Context& ui, Rect& area, std::span<const FieldLabel> labels,
                 std::span<TextBuffer> fields, size_t& focus) {
  bool changed = !ui.keys.empty();
  for (const Keystroke& stroke : ui.keys) {
    if (stroke.chord.key == Key::tab) {
      focus = (focus + (stroke.chord.shift ? fields.size() - 1 : 1)) % fields.size();
    } else {
      press_in_field(fields[focus], stroke);
    }
  }
  for (size_t i = 0; i < fields.size(); ++i) {
    Rect row = area.cut_top(ui.px(30));
    area.cut_top(ui.px(8));
    draw_text(ui.fonts.text, row.cut_left(ui.px(84)), ui.colours.muted, labels[i].name);
    if (draw_field(ui, row, fields[i], labels[i].placeholder, focus == i)) {
      focus = i;
      changed = true;
    }
  }
  return changed;
}

}  // namespace shadestep::ui

#include "ui/shell/palette_dialog.h"

#include "ui/editor/text_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

void draw_entry(const Context& ui, Rect box, const PaletteEntry& entry, ImU32 shade) {
  fill(box, shade, ui.px(4));
  box = box.inset(ui.px(10), 0);
  draw_text(ui.fonts.small, box.cut_left(ui.px(116)), ui.colours.muted, entry.group);
  box.cut_right(draw_text(ui.fonts.small_code, box, ui.colours.muted, entry.key, Align::right));
  const float name = draw_text(ui.fonts.text, box, ui.colours.text, entry.name);
  box.cut_left(std::max(name + ui.px(16), ui.px(220)));
  draw_prose_line(ui, box, ui.colours.muted, entry.detail);
}

// Returns the row that was clicked.
std::optional<size_t> draw_entries(const Context& ui, Rect area,
                                   std::span<const PaletteEntry> entries, size_t current) {
  const Rows rows("entries", area, entries.size(), ui.px(27));
  for (size_t row = rows.first(); row < rows.last(); ++row) {
    const ImU32 unselected = rows.hovered() == row ? ui.colours.hover : 0;
    draw_entry(ui, rows.box(row), entries[row], row == current ? ui.colours.selection : unselected);
  }
  if (!ui.keys.empty()) {
    rows.reveal(current);
  }
  return rows.clicked();
}

}  // namespace

void PaletteDialog::draw(const Frame& frame, const PaletteQuestion& question) {
  const Context& ui = frame.ui;
  const Modal modal(ui, question.title, question.size);
  for (const Keystroke& stroke : ui.keys) {
    row_ = press_in_field(query_, stroke) ? 0 : row_;
  }
  const std::vector<PaletteEntry> entries = question.search(frame.model, query_.text());
  const size_t count = std::max<size_t>(entries.size(), 1);
  row_ = (row_ + count + (pressed(ui, Key::down) ? 1 : 0) - (pressed(ui, Key::up) ? 1 : 0)) % count;

  Rect body = modal.body();
  draw_field(ui, body.cut_top(ui.px(30)), query_, question.placeholder, true);
  body.cut_top(ui.px(8));
  if (entries.empty() && !query_.text().empty()) {
    empty_state(ui, body, "Nothing matches", "");
  }
  std::optional<size_t> chosen = draw_entries(ui, body, entries, row_);
  if (pressed(ui, Key::enter) && !entries.empty()) {
    chosen = row_;
  }
  if (chosen || modal.dismissed()) {
    frame.show(&View::dialog, Dialog::none);
    *this = {};
  }
  if (chosen) {
    Command command = entries[*chosen].command;
    // It was made from the view as that is now, with the palette open.
    if (auto* change = std::get_if<SetView>(&command);
        change != nullptr && change->view.dialog == Dialog::palette) {
      change->view.dialog = Dialog::none;
    }
    frame.send(std::move(command));
  }
}

}  // namespace shadestep::ui

#include "ui/shell/dialogs.h"

#include "compiler/source/render.h"
#include "ui/text/text_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

void draw_entry(const Context& ui, Rect box, const ListEntry& entry, ImU32 shade) {
  fill(box, shade, ui.px(4));
  box = box.inset(ui.px(10), 0);
  draw_text(ui.fonts.small, box.cut_left(ui.px(116)), ui.colours.muted, entry.group);
  box.cut_right(draw_text(ui.fonts.small_code, box, ui.colours.muted, entry.key, Align::right));
  const float name = draw_text(ui.fonts.text, box, ui.colours.text, entry.name);
  box.cut_left(std::max(name + ui.px(16), ui.px(220)));
  draw_prose_line(ui, box, ui.colours.muted, entry.detail);
}

// Returns the row that was clicked.
std::optional<size_t> draw_entries(const Context& ui, Rect area, std::span<const ListEntry> entries,
                                   size_t current) {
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

void close_with(const Window& window, const Command& command) {
  window.send(in_order({ShowDialog{}, command}));
}

void pick_button(const Window& window, const ButtonDialog& dialog) {
  const Context& ui = window.ui;
  const Modal modal(ui, dialog.title, dialog.files.empty() ? ImVec2(500, 156) : ImVec2(640, 280));
  Rect body = modal.body();
  const Rect buttons = body.cut_bottom(ui.px(30));
  draw_prose(ui, body.min, body.width(), ui.colours.text, dialog.text);
  if (!dialog.files.empty()) {
    body.cut_top(ui.px(52));
    body.cut_bottom(ui.px(10));
    const Pane files("files", body);
    for (const std::string& file : dialog.files) {
      ImGui::TextWrapped("%s", printable(file).c_str());
    }
  }
  ImGui::SetCursorScreenPos(buttons.min);
  for (const DialogButton& each : dialog.buttons) {
    if (button(ui, each.label.c_str(), &each == dialog.buttons.data()) ||
        (each.key == Key::escape ? modal.dismissed() : pressed(ui, each.key))) {
      close_with(window, each.command);
    }
    ImGui::SameLine();
  }
}

}  // namespace

void Dialogs::pick_file(const Window& window, const FileDialog& dialog) {
  if (!picker_.is_open()) {
    picker_.ask(dialog);
  }
  const std::optional<std::string> path = picker_.draw(window.ui);
  if (!picker_.is_open()) {
    close_with(window, path ? dialog.chosen(*path) : dialog.cancelled);
  }
}

void Dialogs::pick_entry(const Window& window, const ListDialog& dialog) {
  const Context& ui = window.ui;
  const Modal modal(ui, dialog.title, {dialog.size[0], dialog.size[1]});
  for (const Keystroke& stroke : ui.keys) {
    row_ = press_in_field(query_, stroke) ? 0 : row_;
  }
  const std::vector<ListEntry> entries = dialog.search(window.model, query_.text());
  const size_t count = std::max<size_t>(entries.size(), 1);
  row_ = (row_ + count + (pressed(ui, Key::down) ? 1 : 0) - (pressed(ui, Key::up) ? 1 : 0)) % count;

  Rect body = modal.body();
  draw_field(ui, body.cut_top(ui.px(30)), query_, dialog.placeholder, true);
  body.cut_top(ui.px(8));
  if (entries.empty() && !query_.text().empty()) {
    empty_state(ui, body, "Nothing matches", "");
  }
  std::optional<size_t> chosen = draw_entries(ui, body, entries, row_);
  if (pressed(ui, Key::enter) && !entries.empty()) {
    chosen = row_;
  }
  if (chosen || modal.dismissed()) {
    close_with(window, chosen ? entries[*chosen].command : ShowDialog{});
  }
}

void Dialogs::draw(const Window& window) {
  if (serial_ != window.model.dialog_serial()) {
    *this = {};
    serial_ = window.model.dialog_serial();
  }
  const Dialog& dialog = window.model.dialog();
  if (const auto* files = std::get_if<FileDialog>(&dialog)) {
    pick_file(window, *files);
  } else if (const auto* list = std::get_if<ListDialog>(&dialog)) {
    pick_entry(window, *list);
  } else if (const auto* buttons = std::get_if<ButtonDialog>(&dialog)) {
    pick_button(window, *buttons);
  } else if (const auto* own = std::get_if<void (*)(const Window&)>(&dialog)) {
    (*own)(window);
  }
}

}  // namespace shadestep::ui

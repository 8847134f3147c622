#include "ui/shell/file_picker.h"

#include <fmt/core.h>

#include "ui/text/text_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

namespace fs = std::filesystem;

void FilePicker::ask(FileDialog question) {
  question_ = std::move(question);
  set_path(typed_path(question_->start).lexically_normal());
  // A suggested name is selected, so that typing replaces it.
  const auto size = static_cast<uint32_t>(path_.text().size());
  path_.set_caret({static_cast<uint32_t>(path_.text().rfind('/') + 1), size});
  listing_ = list_folder(listing_.folder / "", question_->extensions);
}

void FilePicker::set_path(const std::string& path) {
  path_.replace({0, static_cast<uint32_t>(path_.text().size())}, path);
  relist();
}

void FilePicker::relist() {
  listing_ = list_folder(path_.text(), question_->extensions);
  row_.reset();
  notice_ = listing_.problem;
  may_replace_ = false;
}

void FilePicker::enter(size_t row) {
  const FolderEntry entry = listing_.entries[row];
  const fs::path path = listing_.folder / entry.name;
  set_path(entry.is_folder ? (path / "").lexically_normal() : path);
}

void FilePicker::accept() {
  if (row_) {
    const bool is_folder = listing_.entries[*row_].is_folder;
    enter(*row_);
    if (is_folder) {
      return;
    }
  }
  fs::path path = typed_path(path_.text()).lexically_normal();
  std::error_code missing;
  if (fs::is_directory(path, missing)) {
    return set_path(path / "");
  }
  if (question_->saving && !path.has_extension() && !question_->extensions.empty()) {
    path += question_->extensions.front();
  }
  const bool exists = fs::exists(path, missing);
  if (question_->saving && exists && !std::exchange(may_replace_, true)) {
    notice_ = fmt::format("{} exists. Replace it?", path.filename().string());
  } else if (exists || (question_->saving && listing_.problem.empty())) {
    chosen_ = path;
  } else {
    notice_ = listing_.problem.empty() ? "There is no such file." : listing_.problem;
  }
}

void FilePicker::press(const Keystroke& stroke) {
  const Key key = stroke.chord.key;
  const size_t count = listing_.entries.size();
  if (key == Key::enter) {
    accept();
  } else if (key == Key::tab && count > 0) {
    enter(row_.value_or(0));
  } else if ((key == Key::down || key == Key::up) && count > 0) {
    row_ =
        key == Key::down ? (row_ ? *row_ + 1 : 0) % count : (row_.value_or(0) + count - 1) % count;
    reveal_row_ = true;
  } else if (press_in_field(path_, stroke)) {
    // As in a shell's prompt, a second slash or a tilde starts the path afresh.
    const std::string text = path_.text();
    const size_t restart = std::min(text.find("//"), text.find("/~/"));
    restart != std::string::npos ? set_path(text.substr(restart + 1)) : relist();
  }
}

void FilePicker::draw_entries(const Context& ui, Rect area) {
  if (listing_.entries.empty()) {
    std::error_code absent;
    const bool is_new = question_->saving && listing_.problem.empty() &&
                        !fs::exists(typed_path(path_.text()), absent);
    return empty_state(ui, area, is_new ? "A new file" : "Nothing here matches", listing_.problem);
  }
  const Rows rows("entries", area, listing_.entries.size(), ui.px(26));
  for (size_t row = rows.first(); row < rows.last(); ++row) {
    const FolderEntry& entry = listing_.entries[row];
    Rect box = rows.box(row);
    fill(box,
         row == row_             ? ui.colours.selection
         : row == rows.hovered() ? ui.colours.hover
                                 : 0,
         ui.px(4));
    const Rect icon = box.cut_left(ui.px(30));
    if (entry.is_folder) {
      draw_icon(ui, icon, ui.colours.muted, Icon::folder);
    }
    draw_text(ui.fonts.text, box, ui.colours.text, entry.name);
  }
  if (std::exchange(reveal_row_, false) && row_) {
    rows.reveal(*row_);
  }
  if (const std::optional<size_t> clicked = rows.clicked()) {
    may_replace_ = may_replace_ && row_ == clicked;
    if (std::exchange(row_, clicked) == clicked || listing_.entries[*clicked].is_folder) {
      accept();
    }
  }
}

std::optional<std::string> FilePicker::draw(const Context& ui) {
  if (!question_) {
    return std::nullopt;
  }
  const Modal modal(ui, question_->title, {680, 500});
  for (const Keystroke& stroke : ui.keys) {
    press(stroke);
  }
  bool cancelled = modal.dismissed();
  Rect area = modal.body();
  draw_field(ui, area.cut_top(ui.px(30)), path_, "Path", true);
  Rect footer = area.cut_bottom(ui.px(30));
  draw_entries(ui, area.inset(0, ui.px(8)));
  ImGui::SetCursorScreenPos(footer.cut_right(ui.px(170)).min);
  cancelled = button(ui, "Cancel") || cancelled;
  ImGui::SameLine();
  if (button(ui, may_replace_ ? "Replace" : question_->saving ? "Save" : "Open", true)) {
    accept();
  }
  draw_fitted(ui, ui.fonts.small, footer, notice_.empty() ? ui.colours.faint : ui.colours.warning,
              notice_.empty() ? "Type to narrow the list. Tab completes." : notice_);
  if (cancelled || chosen_) {
    question_.reset();
  }
  return std::exchange(chosen_, std::nullopt);
}

}  // namespace shadestep::ui

// A dialog for choosing a file to open or to save, with the pointer or by typing its path.

#pragma once

#include <optional>
#include <string>

#include "ui/model/dialog.h"
#include "ui/shell/folder_listing.h"
#include "ui/text/text_buffer.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

class FilePicker {
 public:
  void ask(FileDialog question);
  // While it is open it wants every key.
  bool is_open() const { return question_.has_value(); }
  // Call it every frame. It returns the chosen path once, and nothing if the user cancels.
  std::optional<std::string> draw(const Context& ui);

 private:
  void set_path(const std::string& path);
  void relist();
  void press(const Keystroke& stroke);
  void enter(size_t row);
  void accept();
  void draw_entries(const Context& ui, Rect area);

  std::optional<FileDialog> question_;
  TextBuffer path_;
  FolderListing listing_;
  std::optional<size_t> row_;
  bool reveal_row_ = false;
  std::string notice_;
  bool may_replace_ = false;
  std::optional<std::string> chosen_;
};

}  // namespace shadestep::ui

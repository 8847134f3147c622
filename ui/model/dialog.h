// What the window can ask the user, as values. The shell draws the one that is open, and closes it
// before it sends the command that was chosen.

#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "ui/model/command.h"
#include "ui/platform/keys.h"

namespace shadestep::ui {

struct Window;

struct FileDialog {
  std::string title;
  std::string start;                    // A folder that ends in a slash, or the file to suggest.
  std::vector<std::string> extensions;  // Such as `.wgsl`. Empty for all files.
  bool saving = false;  // The file need not exist, and the user is asked if it does.
  std::function<Command(const std::string& path)> chosen;
  Command cancelled = in_order({});
};

struct ListEntry {
  std::string group;
  std::string name;
  std::string key;
  Command command;
  std::string detail;  // Prose, with code in backticks.
};

// A list to choose from by typing a few words.
struct ListDialog {
  std::string_view title;
  const char* placeholder = "";
  std::vector<ListEntry> (*search)(const Model& model, std::string_view query) = nullptr;
  std::array<float, 2> size{};  // In units of layout.
};

// Those in which each word occurs, in either case. Names that start with the query come first.
std::vector<ListEntry> matching(std::vector<ListEntry> entries, std::string_view query);

struct DialogButton {
  std::string label;
  Key key = Key::escape;  // The button with Escape also stands for closing the dialog.
  Command command;
};

struct ButtonDialog {
  std::string_view title;
  std::string text;
  std::vector<std::string> files;     // Listed below the text.
  std::vector<DialogButton> buttons;  // The first is the one to prefer.
};

// Any other dialog is a function that draws it.
using Dialog =
    std::variant<std::monostate, FileDialog, ListDialog, ButtonDialog, void (*)(const Window&)>;

}  // namespace shadestep::ui

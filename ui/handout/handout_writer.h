// The one file that is handed out: sheets to step through, a list of them, and what they were made
// with. It needs nothing from outside itself.

#pragma once

#include <array>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "renderer/image/picture.h"
#include "ui/handout/html.h"
#include "ui/preview/rendering.h"

namespace shadestep::ui::handout {

// Called before each sheet is made. Returning false gives up.
using Onward = std::function<bool(size_t done, size_t total)>;

struct Handout {
  std::string html;                // Empty if it was given up.
  std::optional<Failure> failure;  // The first reason for which a picture is missing.
  std::string no_output;           // Why nothing was compared, if the page says so.
};

struct Sheet {
  std::string id;  // After the `#` in its address.
  std::string title;
  Html note;           // Beside its title in the list.
  bool idle = false;   // The arrow keys pass over it.
  bool folds = false;  // It shares one row of the list with its like, and is not printed.
  Html body;
};

// A part of a picture, enlarged.
struct Detail {
  std::array<uint32_t, 2> centre{};
  uint32_t factor = 1;
};

class HandoutWriter {
 public:
  void add(Sheet sheet) { sheets_.push_back(std::move(sheet)); }
  void add_fact(std::string name, std::string value);
  // The device, its driver and this program.
  void add_machine(const Rendered* rendered);
  // Messages and listings name these files. The page shows no absolute path of one.
  void hide_folders_of(std::span<const std::string> files);
  // Equal pictures are stored once.
  Html picture(const Picture& picture, std::string_view description, Detail detail = {});

  std::string html(std::string_view title, std::string_view subtitle) const;

  bool has_answers = false;  // The page then offers to print them.

 private:
  std::vector<Sheet> sheets_;
  std::vector<std::pair<std::string, std::string>> facts_;
  std::map<std::pair<uint32_t, std::vector<uint8_t>>, size_t> picture_numbers_;
  Html pictures_;
  std::set<std::string> absolute_paths_;
};

}  // namespace shadestep::ui::handout

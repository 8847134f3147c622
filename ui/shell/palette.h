// What the command palette offers for the words typed into it.

#pragma once

#include <string>
#include <vector>

#include "ui/model/model.h"

namespace shadestep::ui {

struct PaletteEntry {
  std::string group;
  std::string name;
  std::string key;
  Command command;
  std::string detail;  // Prose, with code in backticks.
};

// The actions, steps, passes to add, entry points, devices and recent files in which each word
// occurs, in either case. Those whose name starts with the query come first.
std::vector<PaletteEntry> search_palette(const Model& model, std::string_view query);
// The same among the passes of other targets alone.
std::vector<PaletteEntry> search_foreign_passes(const Model& model, std::string_view query);
// The line of the edited file that has this number, or the nearest. Nothing for other words.
std::vector<PaletteEntry> search_lines(const Model& model, std::string_view query);

}  // namespace shadestep::ui

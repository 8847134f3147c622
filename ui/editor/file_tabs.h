// Above the editor: a tab for each open file, the list of all that are used, and the choice among a
// host file's strings.

#pragma once

#include "ui/model/registry.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

// Opens that shader of the host file, with the caret at its start.
Command choose_string(const StringChoice& string);

// These take room off the top of the area, if there is anything to choose from.
void draw_file_tabs(const Window& window, Rect& area);
void draw_string_chooser(const Window& window, Rect& area);

std::vector<ListEntry> search_used_files(const Model& model, std::string_view query);
std::vector<ListEntry> search_strings(const Model& model, std::string_view query);

}  // namespace shadestep::ui

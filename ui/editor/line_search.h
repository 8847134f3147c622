// Going to a line by its number.

#pragma once

#include "ui/model/dialog.h"

namespace shadestep::ui {

// The line of the edited file that has this number, or the nearest. Nothing for other words.
std::vector<ListEntry> search_lines(const Model& model, std::string_view query);

}  // namespace shadestep::ui

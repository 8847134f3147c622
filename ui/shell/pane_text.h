// What a pane shows, as text for the clipboard. Each is empty where the pane's words as they are
// drawn will do.

#pragma once

#include <string>

#include "ui/model/model.h"

namespace shadestep::ui {

std::string steps_text(const Model& model);
// The diff in unified form, the source, the tree or the output.
std::string code_text(const Model& model);
// The edits or the problems.
std::string list_text(const Model& model);

}  // namespace shadestep::ui

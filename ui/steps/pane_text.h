// What the steps' panes show, as text for the clipboard.

#pragma once

#include <string>

#include "ui/model/model.h"

namespace shadestep::ui {

std::string steps_text(const Model& model);
// A pass's diff is in unified form.
std::string diff_text(const Model& model);
std::string output_text(const Model& model);
std::string edits_text(const Model& model);

}  // namespace shadestep::ui

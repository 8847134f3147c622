// Pasting numbers onto a row of the Inputs pane.

#pragma once

#include <string>
#include <vector>

#include "renderer/inputs/inputs.h"
#include "ui/inputs/input_row.h"
#include "ui/model/model.h"

namespace shadestep::ui {

// What is at `path` in the buffer, and then each array or struct around it.
std::vector<PasteTarget> paste_targets(const ResourceInput& buffer, std::string_view path);

struct PasteNumbers {
  PasteTarget target;
  std::string text;
  bool by_rows = false;  // The text has a matrix as mathematics writes it.

  void operator()(Model& model) const;
};

}  // namespace shadestep::ui

// A dialog's fields, one below the other.

#pragma once

#include <span>

#include "ui/text/text_field.h"

namespace shadestep::ui {

struct FieldLabel {
  const char* name = "";
  const char* placeholder = "";
};

// Takes a row for each off the top of the area. The keys go to the one in focus, and Tab moves
// that. Returns whether a field or the focus may have changed.
bool draw_fields(const Context& ui, Rect& area, std::span<const FieldLabel> labels,
                 std::span<TextBuffer> fields, size_t& focus);

}  // namespace shadestep::ui

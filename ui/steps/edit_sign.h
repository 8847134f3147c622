// The sign that stands before an edit, in the window and on a page.

#pragma once

#include <array>
#include <string_view>

#include "compiler/print/diff.h"

namespace shadestep::ui {

inline std::string_view edit_sign(EditKind kind) {
  // In the order of EditKind.
  return std::to_array<std::string_view>({"+", "−", "±"}).at(static_cast<size_t>(kind));
}

}  // namespace shadestep::ui

// A lesson's `edit` and `solution` blocks, which are written like a diff without line numbers.

#pragma once

#include <string>
#include <string_view>

#include "ui/lessons/markdown.h"

namespace shadestep::ui::lessons {

// The shader's text after the edit. Throws a CompileError unless each hunk fits in just one place.
std::string apply_edit(const Passage& edit, std::string_view text);
// Without its indentation. Empty if it adds none.
std::string_view first_added_line(const Passage& edit);

}  // namespace shadestep::ui::lessons

// What the lines of a lesson's `show`, `check` and `goal` blocks mean. A mistake throws a
// CompileError at its place.

#pragma once

#include <span>
#include <vector>

#include "ui/lessons/lesson.h"
#include "ui/lessons/line.h"

namespace shadestep::ui::lessons {

// One line of a `show` block.
void apply_directive(Line line, PageSetup& page_setup);
// What depends on several of those lines: that its passes fit together, and have its step.
void check_setup(const PageSetup& page_setup, const Source& source, std::span<const Span> lines);
// The first word of a line that the claim needs in the `show` block, if that is not there.
std::optional<std::string_view> lacking_direction(const Claim& claim, const PageSetup& page_setup);
// One line of a `check` or `goal` block.
void add_claim(Line line, std::vector<Claim>& claims);

}  // namespace shadestep::ui::lessons

// A hazard in words, the same in the window, on a terminal and on a page. Backticks mark code.

#pragma once

#include <span>
#include <string>

#include "renderer/findings/frame_search.h"

namespace shadestep::findings {

// Its kind, and what happened.
std::string headline(const FoundHazard& found);
// Of a race: what happens at the other place.
std::string other_side_text(const FoundHazard& found);
// In how many invocations of which call, and whether it rests on a guess.
std::string circumstances(const FoundHazard& found);
// The headline, with the other side and the advice as labels.
Diagnostic as_diagnostic(const FoundHazard& found);
// `1 error and 2 warnings`, or `none`.
std::string tally(std::span<const FoundHazard> found);

}  // namespace shadestep::findings

// `steps --tree`: a step's tree diff as an SVG file.

#pragma once

#include <optional>
#include <string>

#include "compiler/pipeline/lowering.h"

namespace shadestep {

// All of the step's rewrites, up to a limit, or only the one with that number, from 1. It fails if
// there is no such step or rewrite, or if the step changes nothing.
Outcome<std::string> tree_diff_svg(const Lowering& lowering, std::string_view step,
                                   std::optional<size_t> rewrite);

}  // namespace shadestep

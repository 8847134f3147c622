// Diffs in unified form, for a terminal.

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/flags/opening.h"
#include "compiler/print/diff.h"

namespace shadestep::commands {

using TextLines = std::vector<std::string_view>;

TextLines lines_of(const Printed& printed);
TextLines lines_of(const Source& source);

// The changed rows with a little context. Each run of them shows what went before what came.
std::string unified(std::span<const DiffRow> rows, const TextLines& before, const TextLines& after);

// `pair` names two steps, as `A,B`. The diff goes from the earlier of them to the later.
Outcome<std::string> compared_pair_text(const LoweredShader& shader, std::string_view pair,
                                        DiscardMode discard);

}  // namespace shadestep::commands

// Diagnostics, and text that came from files, in a form for people's terminals.

#pragma once

#include <string>
#include <string_view>

#include "compiler/source/diagnostic.h"
#include "compiler/source/source.h"

namespace shadestep {

// Spells what a terminal would act on, apart from tabs and line ends, as `\u001b`. That means the
// same inside a JSON string. A byte that is not UTF-8 becomes U+FFFD.
std::string printable(std::string_view text);

// `file:line:column: error: message`, an excerpt with a caret, and the same for each label.
std::string render(const Source& source, const Diagnostic& diagnostic, bool colour = false);

}  // namespace shadestep

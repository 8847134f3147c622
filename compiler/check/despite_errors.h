// For an editor: all that can be known of a text, however many errors it has.

#pragma once

#include "compiler/check/resolve.h"
#include "compiler/tree/program.h"

namespace shadestep {

struct PartlyChecked {
  // Each global that has a type. A function lacks the statements that have errors. It must not be
  // lowered.
  Program program;
  bool has_all_globals = false;
  checker::Resolution resolution;  // Empty if the text is past a limit.
};

// Never throws.
PartlyChecked check_despite_errors(const SyntaxTree& tree, DiagnosticList& diagnostics);

}  // namespace shadestep

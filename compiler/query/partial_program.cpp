#include "compiler/query/partial_program.h"

#include "compiler/check/despite_errors.h"
#include "compiler/link/origins.h"
#include "compiler/query/linkable.h"

namespace shadestep::query {

Program partial_program(const Linked& linked) {
  const std::string* text = standard_text(linked);
  if (text == nullptr) {
    return {};
  }
  DiagnosticList diagnostics;
  const SyntaxTree tree(*text, diagnostics, BrokenBodies::keep);
  Checked checked{check_despite_errors(tree, diagnostics).program, {}, false};
  if (linked.wgsl) {
    linking::move_spans(checked, static_cast<uint32_t>(linked.source->text().size()),
                        linked.origin);
  }
  return checked.program;
}

}  // namespace shadestep::query

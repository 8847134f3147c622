#include "compiler/source/diagnostic_list.h"

#include <algorithm>

namespace shadestep {

void DiagnosticList::add(Diagnostic diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  failures_ += is_error ? 1 : 0;
  if (is_error ? !full() : list_.size() < limits::reported_errors) {
    errors_ += is_error ? 1 : 0;
    const auto begins = [](const Diagnostic& each) { return each.span.begin; };
    const auto later = std::ranges::upper_bound(list_, diagnostic.span.begin, {}, begins);
    list_.insert(later, std::move(diagnostic));
  }
}

std::vector<Diagnostic> DiagnosticList::take() {
  if (full() || exhausted()) {
    list_.emplace_back(Diagnostic{.severity = Severity::note}).message =
        "too many errors: any further ones are not shown";
  }
  return std::move(list_);
}

}  // namespace shadestep

#include "compiler/analysis/analysis.h"

#include <algorithm>
#include <iterator>

#include "compiler/analysis/uniformity.h"

namespace shadestep {

std::vector<Diagnostic> analyse(const Program& program) {
  std::vector<Diagnostic> diagnostics = check_aliasing(program);
  std::ranges::move(check_buffer_views(program), std::back_inserter(diagnostics));
  std::ranges::move(uniformity::check(program), std::back_inserter(diagnostics));
  return diagnostics;
}

}  // namespace shadestep

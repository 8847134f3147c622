// Everything that is wrong at the moment, from the checker, the passes and the device, as one list.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/model/backstage.h"

namespace shadestep::ui {

// A diagnostic, or one of its labels.
struct Problem {
  Severity severity = Severity::error;
  bool is_label = false;
  std::string message;
  std::string place;  // `water.wgsl:12:5`, or empty.
  Span span;          // Empty unless it is in the text as that is now.
};

std::vector<Problem> list_problems(const Results& results);
// The diagnostic that a row belongs to, and its labels.
std::span<const Problem> chain_around(const std::vector<Problem>& problems, size_t row);
// Labels do not count.
size_t count_problems(const std::vector<Problem>& problems, Severity severity);

}  // namespace shadestep::ui

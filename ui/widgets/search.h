// Finding text in either case.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/span.h"

namespace shadestep::ui {

// Of its ASCII letters.
std::string lower_case(std::string_view text);
// In order, and none overlaps another.
std::vector<Span> find_exactly(std::string_view text, std::string_view query);
// The same, but a query in lower case matches either case.
std::vector<Span> find_all(std::string_view text, std::string_view query);

}  // namespace shadestep::ui

// The little that has to be seen in the text itself, where clang lacks a header.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shadestep::clang {

// Names and numbers, in order. Those after `::` keep it in front.
std::vector<std::string> words_of(std::string_view text);

// The first macro that an #if or its kin asks about, but for include guards and the compiler's own.
std::string first_condition(std::string_view text);

}  // namespace shadestep::clang

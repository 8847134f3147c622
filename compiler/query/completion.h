// What may be written at the caret.

#pragma once

#include <span>
#include <string>
#include <vector>

namespace shadestep::query {

class CaretScope;

struct Completion {
  enum class Kind : uint8_t { value, member, swizzle, function, type, keyword, attribute, module };

  Kind kind = Kind::value;
  std::string name;
  std::string detail;      // Its type, or a function's parameters and result.
  std::string_view about;  // Prose, with code in backticks.
};

struct Completions {
  std::vector<Completion> all;  // The nearest first.
  bool are_few = false;         // They are worth showing before a letter has been typed.
};

Completions complete(const CaretScope& scope);
// Those that begin with what was typed, in either case, and then those with a later word that does.
std::vector<const Completion*> matching(std::span<const Completion> all, std::string_view typed);

}  // namespace shadestep::query

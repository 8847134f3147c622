// What a piece of a program takes for granted: the standard headers, glm, and common short names.

#pragma once

#include <string>
#include <vector>

#include "compiler/host/clang/unit.h"

namespace shadestep::clang {

struct Prelude {
  std::string text;
  std::vector<std::string> assumptions;
};

// Declares what `text` uses and `unit`, which is that text alone, does not declare.
Prelude prelude_for(const UnitText& text, const Unit& unit);

}  // namespace shadestep::clang

// The names that each text language has a meaning for, whether or not a shader's text uses them.

#pragma once

#include <string>
#include <unordered_set>

namespace shadestep {

struct ReservedWords {
  // Keywords, types and macros, which nothing may be called.
  std::unordered_set<std::string> keywords;
  // A local or a member may hide one of these. A global would overload it, or be ambiguous.
  std::unordered_set<std::string> library;
};

const ReservedWords& glsl_words();
const ReservedWords& hlsl_words();
const ReservedWords& msl_words();

}  // namespace shadestep

// Name resolution: which declaration each identifier means, and so in which order the module's
// declarations can be checked.

#pragma once

#include <span>
#include <vector>

#include "compiler/syntax/syntax.h"

namespace shadestep::checker {

// A module-scope declaration's first mention of another.
struct NameUse {
  uint32_t global = 0;  // An index into SyntaxTree::globals.
  Span span;
};

struct Resolution {
  static constexpr uint32_t predeclared = 0;
  static constexpr uint32_t unknown = ~0U;

  struct Global {
    uint32_t first_use = 0;
    uint32_t use_count = 0;
    bool has_errors = false;
  };

  std::span<const NameUse> uses_of(uint32_t global) const {
    return std::span(uses).subspan(globals[global].first_use, globals[global].use_count);
  }

  // By an identifier's id: the id of the identifier that declares it, or one of the two above.
  std::vector<uint32_t> declarers;
  std::vector<Global> globals;
  std::vector<NameUse> uses;
};

// `outer` are names from outside the text. They are declared by the ids that follow the text's own.
Resolution resolve_names(const SyntaxTree& tree, std::span<const NameId> outer,
                         DiagnosticList& diagnostics);

// Every global after those that it uses, and otherwise as in the text. Reports cycles.
std::vector<uint32_t> dependency_order(const SyntaxTree& tree, const Resolution& resolution,
                                       DiagnosticList& diagnostics);

}  // namespace shadestep::checker

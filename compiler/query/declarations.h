// Finds declarations by their tokens alone, so that a mistake in one hides no other.

#pragma once

#include "compiler/query/token_text.h"

namespace shadestep::query {

struct Declaration {
  const TokenText* tokens = nullptr;
  TokenKind keyword = TokenKind::end;  // A parameter has none, so there it is `identifier`.
  TokenRange range;                    // From its keyword, and without its `;`.
  uint32_t name_token = 0;
  uint32_t body = 0;  // The `{` of a function or a struct. The end of any other.

  std::string_view name() const { return tokens->spelled(name_token); }
  bool holds(uint32_t token) const { return range.begin <= token && token < range.end; }
  bool is_entry_point() const;
  // A function's parameters, or a struct's members.
  std::vector<TokenRange> parts() const;
  // A function's type. Empty if it returns nothing.
  std::string result() const;
  // Without attributes, and without a function's or a struct's body.
  std::string head() const;
};

constexpr bool is_declaring(TokenKind kind) {
  using enum TokenKind;
  return kind == fn || kind == struct_ || kind == alias || kind == override_ || kind == var ||
         kind == const_ || kind == let;
}

std::vector<Declaration> global_declarations(const TokenText& tokens);
// The parameters and locals that are in scope at a token of the function, the outermost first.
std::vector<Declaration> locals_at(const Declaration& function, uint32_t place);

}  // namespace shadestep::query

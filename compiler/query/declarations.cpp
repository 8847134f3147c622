#include "compiler/query/declarations.h"

#include <algorithm>

#include "compiler/tree/enums.h"

namespace shadestep::query {
namespace {

bool starts_global(const TokenText& tokens, uint32_t token) {
  using enum TokenKind;
  const TokenKind kind = tokens.kind(token);
  return kind == end || ((kind == fn || kind == struct_ || kind == alias || kind == override_) &&
                         tokens.kind(token + 1) == identifier);
}

// At its `;`, or where that was forgotten.
uint32_t end_of_value(const TokenText& tokens, uint32_t token) {
  using enum TokenKind;
  for (;; ++token) {
    const TokenKind kind = tokens.kind(token);
    const TokenKind before = tokens.kind(token - 1);
    const bool is_after_operand = before == identifier || before == integer || before == floating ||
                                  before == close_paren || before == close_bracket ||
                                  before == close_template;
    if (kind == end || kind == semicolon || kind == open_brace || kind == close_brace ||
        kind == at || (is_keyword(kind) && kind != true_ && kind != false_) ||
        (kind == identifier && is_after_operand && tokens.starts_line(token))) {
      return token;
    }
  }
}

// Where its braces never close, the indentation says what was meant to follow it.
uint32_t end_of_block(const Declaration& declaration) {
  using enum TokenKind;
  const TokenText& tokens = *declaration.tokens;
  uint32_t stop = declaration.body;
  for (int depth = 0; !starts_global(tokens, stop); ++stop) {
    depth += tokens.kind(stop) == open_brace ? 1 : 0;
    if (tokens.kind(stop) == close_brace && --depth == 0) {
      return stop + 1;
    }
  }
  const uint32_t margin = tokens.indentation(declaration.range.begin);
  for (uint32_t token = declaration.body; token < stop; ++token) {
    const TokenKind kind = tokens.kind(token);
    if ((kind == var || kind == const_ || kind == at) && tokens.starts_line(token) &&
        tokens.indentation(token) <= margin) {
      return token;
    }
  }
  return stop;
}

std::optional<Declaration> declaration_at(const TokenText& tokens, uint32_t keyword) {
  using enum TokenKind;
  const uint32_t name =
      tokens.kind(keyword + 1) == open_template ? tokens.after(keyword + 1) : keyword + 1;
  if (!is_declaring(tokens.kind(keyword)) || tokens.kind(name) != identifier) {
    return std::nullopt;
  }
  Declaration declaration{&tokens, tokens.kind(keyword), {keyword, 0}, name, name + 1};
  uint32_t& body = declaration.body;
  if (declaration.keyword != fn && declaration.keyword != struct_) {
    declaration.range.end = body = end_of_value(tokens, body);
    return declaration;
  }
  while (tokens.kind(body) != open_brace && !is_declaring(tokens.kind(body)) &&
         body < tokens.size()) {
    ++body;
  }
  declaration.range.end = tokens.kind(body) == open_brace ? end_of_block(declaration) : body;
  return declaration;
}

}  // namespace

bool Declaration::is_entry_point() const {
  for (uint32_t token = range.begin; keyword == TokenKind::fn && token-- > 0;) {
    const TokenKind kind = tokens->kind(token);
    if (kind == TokenKind::semicolon || kind == TokenKind::close_brace || is_declaring(kind)) {
      break;
    }
    if (kind == TokenKind::at && from_spelling<Stage>(tokens->spelled(token + 1))) {
      return true;
    }
  }
  return false;
}

std::vector<TokenRange> Declaration::parts() const {
  if (keyword == TokenKind::struct_) {
    const bool is_closed = tokens->kind(range.end - 1) == TokenKind::close_brace;
    return tokens->items({body + 1, range.end - (is_closed ? 1 : 0)});
  }
  const uint32_t closing = tokens->partner(name_token + 1);
  return tokens->items({name_token + 2, closing > name_token + 1 ? closing : body});
}

std::string Declaration::result() const {
  const uint32_t arrow = tokens->after(name_token + 1);
  return tokens->kind(arrow) == TokenKind::arrow ? tokens->bare({arrow + 1, body}) : "";
}

std::string Declaration::head() const { return tokens->bare({range.begin, body}); }

std::vector<Declaration> global_declarations(const TokenText& tokens) {
  std::vector<Declaration> globals;
  for (uint32_t token = 0; token < tokens.size();) {
    const std::optional<Declaration> found = declaration_at(tokens, token);
    if (found && found->keyword != TokenKind::let) {
      globals.push_back(*found);
    }
    token = found ? found->range.end : token + 1;
  }
  return globals;
}

std::vector<Declaration> locals_at(const Declaration& function, uint32_t place) {
  const TokenText& tokens = *function.tokens;
  std::vector<Declaration> visible;
  if (place <= function.body) {
    return visible;
  }
  for (TokenRange parameter : function.parts()) {
    while (tokens.kind(parameter.begin) == TokenKind::at) {
      parameter.begin = tokens.after(parameter.begin);
    }
    if (parameter.begin < parameter.end && tokens.kind(parameter.begin) == TokenKind::identifier) {
      visible.push_back(
          {&tokens, TokenKind::identifier, parameter, parameter.begin, parameter.end});
    }
  }
  // For each open scope: how many names were visible before it, and whether it is a `for`'s header.
  std::vector<std::pair<size_t, bool>> scopes;
  const auto leave = [&] {
    visible.resize(scopes.back().first);
    scopes.pop_back();
  };
  for (uint32_t token = function.body; token < place; ++token) {
    const TokenKind kind = tokens.kind(token);
    if (kind == TokenKind::open_brace || kind == TokenKind::for_) {
      scopes.emplace_back(visible.size(), kind == TokenKind::for_);
    } else if (kind == TokenKind::close_brace && !scopes.empty()) {
      leave();
      if (!scopes.empty() && scopes.back().second) {
        leave();
      }
    } else if (kind == TokenKind::let || kind == TokenKind::var || kind == TokenKind::const_) {
      if (const auto local = declaration_at(tokens, token); local && local->range.end <= place) {
        visible.push_back(*local);
      }
    }
  }
  return visible;
}

}  // namespace shadestep::query

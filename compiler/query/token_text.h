// A text with its tokens, for questions that must be answered where the parser gives up.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/syntax/name_table.h"

namespace shadestep::query {

// From one token up to another.
struct TokenRange {
  uint32_t begin = 0;
  uint32_t end = 0;
};

// A `(`, a `[` or a template list that is open at some token.
struct OpenList {
  uint32_t opening = 0;
  std::vector<TokenRange> earlier;  // Its items before the one that holds that token.
};

// A token's number may lie beyond either end, where there is only `end`.
class TokenText {
 public:
  explicit TokenText(std::string text);
  TokenText(const TokenText&) = delete;
  TokenText& operator=(const TokenText&) = delete;

  const std::string& text() const { return text_; }
  uint32_t size() const { return static_cast<uint32_t>(tokens_.size() - 1); }
  TokenKind kind(uint32_t token) const { return at(token).kind; }
  Span span(uint32_t token) const { return at(token).span; }
  std::string_view spelled(uint32_t token) const {
    return std::string_view(text_).substr(span(token).begin, span(token).size());
  }
  const KnownWord& word(uint32_t token) const { return names_.word(at(token).name); }
  // None in a comment or between tokens.
  std::optional<uint32_t> token_at(uint32_t offset) const;
  bool starts_line(uint32_t token) const;
  uint32_t first_on_line(uint32_t token) const;
  uint32_t indentation(uint32_t token) const;
  // Whether `::` starts there.
  bool is_separator(uint32_t token) const;

  // Of a parenthesis, a square bracket or an end of a template list. One that has none is its own.
  uint32_t partner(uint32_t token) const { return token < size() ? partners_[token] : token; }
  // Past what opens at the token, or past the attribute that starts there.
  uint32_t after(uint32_t token) const;
  // The parts between the commas that are in no bracket. None is empty.
  std::vector<TokenRange> items(TokenRange range) const;
  // The innermost first, as far as its statement goes.
  std::vector<OpenList> lists_around(uint32_t token) const;
  // On one line, without attributes, and with each path cut down to its last name.
  std::string bare(TokenRange range) const;

 private:
  const Token& at(uint32_t token) const { return tokens_[std::min(token, size())]; }
  bool opens_list(uint32_t token) const;

  std::string text_;
  NameTable names_;
  std::vector<Token> tokens_;
  std::vector<uint32_t> partners_;
};

// The word that holds the offset or ends there. It is empty if there is none.
Span word_around(std::string_view text, uint32_t offset);
// Each place where the word stands whole.
std::vector<Span> find_word(std::string_view text, std::string_view word);

}  // namespace shadestep::query

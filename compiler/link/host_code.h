// The tokens of a program in a host language, and the questions that its readers ask of them.

#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "compiler/link/host_tokens.h"

namespace shadestep::linking {

// How many tokens from a string its name may be, and how often a constant's name may be assigned.
constexpr size_t host_reach = 64;

class HostCode {
 public:
  HostCode(std::string_view text, HostLanguage language);

 protected:
  using enum HostToken::Kind;
  static constexpr size_t none = SIZE_MAX / 2;

  // An index before the first token wraps round, and so is past the last.
  bool is(size_t i, HostToken::Kind kind) const {
    return i < tokens_.size() && tokens_[i].kind == kind;
  }
  bool is(size_t i, std::string_view text) const {
    return i < tokens_.size() && tokens_[i].text == text;
  }
  bool is_any(size_t i, std::initializer_list<std::string_view> texts) const {
    return std::ranges::any_of(texts, [&](std::string_view text) { return is(i, text); });
  }
  bool is_colon(size_t i) const { return is(i, ":") && !is(i - 1, ":") && !is(i + 1, ":"); }
  bool is_equals(size_t i) const {
    return is(i, "=") && !is_any(i + 1, {"=", ">"}) && !is_any(i - 1, {"=", "!"});
  }
  Span span_of(size_t begin, size_t end) const {
    return {tokens_[begin].span.begin, tokens_[end - 1].span.end};
  }
  std::string text_of(Span span) const {
    return std::string(text_.substr(span.begin, span.size()));
  }

  bool starts_statement(size_t i) const;
  // The first and past-the-last token of each item between brackets.
  std::vector<std::pair<size_t, size_t>> items_in(size_t open) const;
  // The token that an `=` assigns to, past any type.
  size_t target_of(size_t equals) const;

  std::string_view text_;
  HostLanguage language_;
  std::vector<HostToken> tokens_;
  std::vector<size_t> around_;           // For each token, the bracket that is open.
  std::vector<size_t> next_unindented_;  // For each token, the next one in the first column.
  std::vector<size_t> closing_;          // For each opening bracket.
};

// The name in a string literal, if it is a shader file's. For bundlers, `?raw` may follow it.
std::string shader_file_in(std::string_view quoted);

}  // namespace shadestep::linking

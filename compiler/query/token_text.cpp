#include "compiler/query/token_text.h"

#include <algorithm>
#include <numeric>

#include "compiler/syntax/lexer.h"

namespace shadestep::query {
namespace {

// `end` for a token that opens nothing.
TokenKind closing_of(TokenKind kind) {
  using enum TokenKind;
  return kind == open_paren      ? close_paren
         : kind == open_bracket  ? close_bracket
         : kind == open_template ? close_template
                                 : end;
}

bool closes_list(TokenKind kind) {
  using enum TokenKind;
  return kind == close_paren || kind == close_bracket || kind == close_template;
}

bool is_brace(TokenKind kind) {
  return kind == TokenKind::open_brace || kind == TokenKind::close_brace;
}

}  // namespace

TokenText::TokenText(std::string text)
    : text_(std::move(text)), tokens_(tokenize(text_, names_)), partners_(size()) {
  std::iota(partners_.begin(), partners_.end(), 0U);
  std::vector<uint32_t> open;
  for (uint32_t token = 0; token < size(); ++token) {
    if (closing_of(kind(token)) != TokenKind::end) {
      open.push_back(token);
    } else if (is_brace(kind(token))) {
      open.clear();
    }
    for (; closes_list(kind(token)) && partners_[token] == token && !open.empty();
         open.pop_back()) {
      if (closing_of(kind(open.back())) == kind(token)) {
        std::swap(partners_[token], partners_[open.back()]);
      }
    }
  }
}

std::optional<uint32_t> TokenText::token_at(uint32_t offset) const {
  const auto ends = [](const Token& token) { return token.span.end; };
  const auto token =
      static_cast<uint32_t>(std::ranges::upper_bound(tokens_, offset, {}, ends) - tokens_.begin());
  const bool is_code = span(token).contains(offset) && kind(token) != TokenKind::unclosed_comment;
  return is_code ? std::optional(token) : std::nullopt;
}

bool TokenText::starts_line(uint32_t token) const {
  if (token == 0) {
    return true;
  }
  const uint32_t gap = span(token - 1).end;
  return std::string_view(text_).substr(gap, span(token).begin - gap).find('\n') !=
         std::string_view::npos;
}

uint32_t TokenText::first_on_line(uint32_t token) const {
  while (!starts_line(token)) {
    --token;
  }
  return token;
}

uint32_t TokenText::indentation(uint32_t token) const {
  const uint32_t first = span(first_on_line(token)).begin;
  return first - static_cast<uint32_t>(text_.rfind('\n', first) + 1);
}

bool TokenText::is_separator(uint32_t token) const {
  return kind(token) == TokenKind::colon && kind(token + 1) == TokenKind::colon &&
         span(token).end == span(token + 1).begin;
}

uint32_t TokenText::after(uint32_t token) const {
  if (kind(token) == TokenKind::at && is_word(kind(token + 1))) {
    token += kind(token + 2) == TokenKind::open_paren ? 2 : 1;
  }
  return std::max(partner(token), token) + 1;
}

std::vector<TokenRange> TokenText::items(TokenRange range) const {
  std::vector<TokenRange> found;
  for (uint32_t token = range.begin; token < range.end; ++token) {
    const uint32_t begin = token;
    while (token < range.end && kind(token) != TokenKind::comma) {
      token = after(token);
    }
    if (token > begin) {
      found.push_back({begin, std::min(token, range.end)});
    }
  }
  return found;
}

// Until its `>` has been typed, the lexer takes a template list for a comparison.
bool TokenText::opens_list(uint32_t token) const {
  return closing_of(kind(token)) != TokenKind::end ||
         (kind(token) == TokenKind::less &&
          (kind(token - 1) == TokenKind::var || word(token - 1).meaning == WordMeaning::type ||
           spelled(token - 1) == "bitcast"));
}

std::vector<OpenList> TokenText::lists_around(uint32_t token) const {
  std::vector<OpenList> lists;
  std::vector<TokenRange> earlier;
  uint32_t item_end = 0;  // None until a comma has been passed.
  while (token > 0 && !is_brace(kind(token - 1)) && kind(token - 1) != TokenKind::semicolon) {
    --token;
    if (closes_list(kind(token))) {
      token = partner(token);
    } else if (kind(token) == TokenKind::comma || opens_list(token)) {
      if (item_end != 0) {
        earlier.push_back({token + 1, item_end});
      }
      item_end = token;
      if (opens_list(token)) {
        lists.push_back({token, {earlier.rbegin(), earlier.rend()}});
        earlier.clear();
        item_end = 0;
      }
    }
  }
  return lists;
}

std::string TokenText::bare(TokenRange range) const {
  using enum TokenKind;
  std::string line;
  bool is_apart = false;
  for (uint32_t token = range.begin; token < range.end;) {
    const TokenKind here = kind(token);
    is_apart |= token > range.begin && span(token - 1).end != span(token).begin;
    if (here == TokenKind::at || (is_word(here) && is_separator(token + 1))) {
      token = here == TokenKind::at ? after(token) : token + 3;
      continue;
    }
    const bool is_tight = line.empty() || line.back() == '(' || here == close_paren;
    line += std::exchange(is_apart, false) && !is_tight ? " " : "";
    line += spelled(token++);
  }
  return line;
}

Span word_around(std::string_view text, uint32_t offset) {
  Span word{offset, offset};
  while (word.begin > 0 && may_be_in_word(text[word.begin - 1])) {
    --word.begin;
  }
  while (word.end < text.size() && may_be_in_word(text[word.end])) {
    ++word.end;
  }
  // In a host's string, the `n` of a `\n` is no part of it.
  word.begin += word.begin > 0 && word.begin < offset && text[word.begin - 1] == '\\' ? 1 : 0;
  return word;
}

std::vector<Span> find_word(std::string_view text, std::string_view word) {
  std::vector<Span> found;
  for (size_t at = text.find(word); !word.empty() && at != std::string_view::npos;
       at = text.find(word, at + word.size())) {
    const size_t end = at + word.size();
    if ((at == 0 || !may_be_in_word(text[at - 1])) &&
        (end == text.size() || !may_be_in_word(text[end]))) {
      found.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(end)});
    }
  }
  return found;
}

}  // namespace shadestep::query

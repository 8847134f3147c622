#include "compiler/syntax/highlight.h"

#include <algorithm>

#include "compiler/syntax/lexer.h"

namespace shadestep {
namespace {

TokenClass classify_name(const KnownWord& word, bool is_user_type, TokenKind before,
                         TokenKind after) {
  const bool called = after == TokenKind::open_paren || after == TokenKind::open_template;
  if (before == TokenKind::period || after == TokenKind::colon) {
    return TokenClass::identifier;
  }
  if (is_user_type || word.meaning == WordMeaning::type) {
    return TokenClass::type;
  }
  if (called) {
    return word.meaning == WordMeaning::function ? TokenClass::builtin : TokenClass::function;
  }
  const bool is_enumerant = word.meaning >= WordMeaning::address_space;
  return is_enumerant ? TokenClass::keyword : TokenClass::identifier;
}

TokenClass classify_other(TokenKind kind) {
  using enum TokenKind;
  if (kind == integer || kind == floating || kind == true_ || kind == false_) {
    return TokenClass::number;
  }
  if (kind == comment || kind == unclosed_comment) {
    return TokenClass::comment;
  }
  if (kind == stray || kind == malformed_number || kind == reserved) {
    return TokenClass::invalid;
  }
  return is_keyword(kind) ? TokenClass::keyword : TokenClass::punctuation;
}

// `code` has no comments.
void note_types(std::string_view code, WgslOutline& outline) {
  for (const std::string_view keyword : {"struct", "alias"}) {
    for (size_t at = code.find(keyword); at != std::string_view::npos;
         at = code.find(keyword, at + 1)) {
      const std::string_view rest = code.substr(at + keyword.size());
      const size_t name = rest.find_first_not_of(" \t\r\n");
      if ((at == 0 || !may_be_in_word(code[at - 1])) && name != 0 &&
          name != std::string_view::npos) {
        const auto* const begin = rest.begin() + name;
        outline.types.emplace(begin, std::find_if_not(begin, rest.end(), may_be_in_word));
      }
    }
  }
}

uint32_t next_comment(std::string_view text, size_t from) {
  size_t at = text.find('/', from);
  while (at != std::string_view::npos && !text.substr(at).starts_with("//") &&
         !text.substr(at).starts_with("/*")) {
    at = text.find('/', at + 1);
  }
  return static_cast<uint32_t>(std::min(at, text.size()));
}

}  // namespace

WgslOutline outline_wgsl(std::string_view text, uint32_t part_size) {
  WgslOutline outline;
  uint32_t part = 0;
  for (uint32_t code = 0; code < text.size();) {
    const uint32_t comment = next_comment(text, code);
    const std::string_view so_far = text.substr(0, comment);
    note_types(so_far.substr(code), outline);
    // No token's class depends on what lies beyond a semicolon.
    for (size_t end = so_far.find(';', std::max(code, part + part_size));
         end != std::string_view::npos; end = so_far.find(';', part + part_size)) {
      outline.parts.push_back({part, static_cast<uint32_t>(end + 1)});
      part = outline.parts.back().end;
    }
    code = comment < text.size() ? comment_at(text, comment).span.end : comment;
  }
  outline.parts.push_back({part, static_cast<uint32_t>(text.size())});
  return outline;
}

std::vector<Highlight> highlight_wgsl(std::string_view part, const WgslOutline& outline) {
  NameTable names;
  const std::vector<Token> tokens = tokenize(part, names, Comments::keep);
  std::vector<Highlight> result;
  result.reserve(tokens.size());
  TokenKind before = TokenKind::end;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    TokenClass kind = classify_other(token.kind);
    if (token.kind == TokenKind::at || (before == TokenKind::at && is_word(token.kind))) {
      kind = TokenClass::attribute;
    } else if (token.kind == TokenKind::identifier) {
      kind = classify_name(names.word(token.name), outline.types.contains(names.text(token.name)),
                           before, tokens[i + 1].kind);
    }
    result.push_back({token.span, kind});
    before = token.kind;
  }
  return result;
}

}  // namespace shadestep

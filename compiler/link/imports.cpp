#include "compiler/link/imports.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/lexer.h"

namespace shadestep::linking {
namespace {

// Flattens `a::{b, c::d as e}`.
class ImportTree {
 public:
  // The last token is `end`.
  ImportTree(Module& module, std::span<const Token> tokens, uint32_t at, Import model)
      : module_(module), tokens_(tokens), at_(at), import_(std::move(model)) {}

  uint32_t read_wesl() {
    if (is("package")) {
      take_segment();
      expect_separator();
    } else {
      while (is("super")) {
        take_segment();
        expect_separator();
      }
    }
    read_branch();
    expect(TokenKind::semicolon);
    return at_;
  }

  void read_oil() {
    is_oil_ = true;
    read_path();
    read_oil_list();
    take(TokenKind::semicolon);
    if (kind() != TokenKind::end) {
      fail("the end of the line");
    }
  }

 private:
  TokenKind kind() const { return tokens_[at_].kind; }
  bool is(std::string_view word) const { return module_.text_of(tokens_[at_].span) == word; }
  bool take(TokenKind wanted) {
    const bool found = kind() == wanted;
    at_ += found ? 1 : 0;
    return found;
  }
  [[noreturn]] void fail(std::string_view wanted) const {
    throw CompileError(tokens_[kind() == TokenKind::end && at_ > 0 ? at_ - 1 : at_].span,
                       fmt::format("expected {} in this import", wanted));
  }
  void expect(TokenKind wanted) {
    if (!take(wanted)) {
      fail(fmt::format("'{}'", spelling(wanted)));
    }
  }
  bool take_separator() {
    const bool found = kind() == TokenKind::colon && tokens_[at_ + 1].kind == TokenKind::colon;
    at_ += found ? 2 : 0;
    return found;
  }
  void expect_separator() {
    if (!take_separator()) {
      fail("'::'");
    }
  }

  void expect_name() const {
    const bool is_wesl_keyword =
        is("as") || is("import") || is("package") || is("public") || is("self") || is("super");
    if (!is_word(kind()) || (!is_oil_ && (is_keyword(kind()) || is_wesl_keyword))) {
      fail("a name");
    }
    if (tokens_[at_].span.size() > most_segment_bytes) {
      throw CompileError(
          tokens_[at_].span,
          fmt::format("this name is longer than the limit of {} bytes", most_segment_bytes));
    }
  }

  void add_import() {
    module_.wildcards += import_.name == 0 ? 1 : 0;
    if (module_.imports.size() == most_imports || module_.wildcards > most_wildcards) {
      throw CompileError(import_.span,
                         fmt::format("this module passes the limit of {} imports or {} wildcards",
                                     most_imports, most_wildcards));
    }
    module_.imports.push_back(import_);
  }

  void take_segment() {
    import_.name = tokens_[at_].name;
    import_.span = tokens_[at_++].span;
    import_.path.push_back(module_.text_of(import_.span));
    if (import_.path.size() > most_path_segments) {
      throw CompileError(import_.span, fmt::format("this path is longer than the limit of {} names",
                                                   most_path_segments));
    }
  }

  void read_branch() {
    if (!take(TokenKind::open_brace)) {
      read_path();
      return;
    }
    if (is_oil_) {
      read_oil_list();
    } else {
      do {
        read_path();
      } while (take(TokenKind::comma) && kind() != TokenKind::close_brace);
    }
    expect(TokenKind::close_brace);
  }

  void read_oil_list() {
    while (is_word(kind()) || kind() == TokenKind::comma) {
      if (!take(TokenKind::comma)) {
        read_path();
      }
    }
  }

  void read_path() {
    if (kind() == TokenKind::star && !is_oil_ && !import_.path.empty()) {
      import_.name = 0;
      import_.span = tokens_[at_++].span;
      add_import();
      return;
    }
    expect_name();
    take_segment();
    if (take_separator()) {
      read_branch();
    } else if (is_oil_ && is_word(kind()) && !is("as")) {
      // The obsolete `#import module item, item`.
      read_oil_list();
    } else {
      if (is("as")) {
        ++at_;
        expect_name();
        import_.name = tokens_[at_++].name;
      }
      add_import();
    }
    import_.path.pop_back();
  }

  Module& module_;
  std::span<const Token> tokens_;
  uint32_t at_;
  Import import_;  // Its path is that of the branch being read.
  bool is_oil_ = false;
};

// WGSL's lexer knows no strings, and would take the `//` of "embedded://a" for a comment.
Token oil_import_token(std::string_view text, uint32_t begin, NameTable& names) {
  using enum TokenKind;
  const std::string_view rest = text.substr(begin);
  if (rest.starts_with("//") || rest.starts_with("/*")) {
    return comment_at(text, begin);
  }
  size_t size = std::ranges::find_if_not(rest, may_be_in_word) - rest.begin();
  if (rest[0] == '"') {
    size = rest.find_first_of("\"\n", 1) + 1;
    if (size == 0 || rest[size - 1] != '"') {
      throw CompileError({begin, begin + 1}, "this quotation mark is never closed");
    }
  }
  if (size > 0) {
    return {identifier,
            names.intern(rest.substr(0, size)),
            {begin, begin + static_cast<uint32_t>(size)}};
  }
  for (const TokenKind kind : {colon, comma, open_brace, close_brace, semicolon}) {
    if (rest.starts_with(spelling(kind))) {
      return {kind, 0, {begin, begin + 1}};
    }
  }
  return {stray, 0, {begin, begin + 1}};
}

// Up to the first line break outside braces.
std::vector<Token> oil_import_tokens(std::string_view text, uint32_t at, NameTable& names) {
  std::vector<Token> tokens;
  int depth = 0;
  while (at < text.size() && (depth > 0 || (text[at] != '\n' && text[at] != '\r'))) {
    if (text[at] == ' ' || (text[at] >= '\t' && text[at] <= '\r')) {
      ++at;
      continue;
    }
    const Token token = oil_import_token(text, at, names);
    at = token.span.end;
    depth += token.kind == TokenKind::open_brace ? 1 : 0;
    depth -= token.kind == TokenKind::close_brace ? 1 : 0;
    if (token.kind != TokenKind::comment) {
      tokens.push_back(token);
    }
  }
  tokens.push_back({TokenKind::end, 0, {at, at}});
  return tokens;
}

}  // namespace

uint32_t read_wesl_import(Module& module, uint32_t token, const Import& model) {
  return ImportTree(module, module.tokens, token + 1, model).read_wesl();
}

void read_oil_imports(Module& module, NameTable& names) {
  uint32_t kept = 0;
  uint32_t line_end = 0;
  for (uint32_t i = 0; i < module.tokens.size(); ++i) {
    const Token token = module.tokens[i];
    if (token.span.begin < line_end) {
      continue;
    }
    const bool is_hash = token.kind == TokenKind::stray && module.text_of(i) == "#";
    const std::string_view word = is_hash ? module.text_of(i + 1) : "";
    if (word != "import" && word != "define_import_path") {
      module.tokens[kept++] = token;
      continue;
    }
    const std::vector<Token> line =
        oil_import_tokens(module.text.text(), module.tokens[i + 1].span.end, names);
    if (word == "import") {
      ImportTree(module, line, 0, {}).read_oil();
    }
    line_end = line.back().span.end;
    module.cuts.push_back({token.span.begin, line_end});
  }
  module.tokens.resize(kept);
}

}  // namespace shadestep::linking

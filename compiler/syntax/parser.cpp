// The parser's plumbing: building nodes and wording errors.

#include "compiler/syntax/parser.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <memory>

#include "compiler/source/encoding.h"
#include "compiler/source/violation.h"
#include "compiler/syntax/lexer.h"

namespace shadestep {
namespace {

using enum TokenKind;

std::string describe_stray(std::string_view bytes) {
  uint32_t offset = 0;
  const int32_t code = take_code_point(bytes, offset);
  if (code > ' ' && code < 0x7F) {
    return fmt::format("the character '{}' has no meaning in WGSL", bytes);
  }
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(code, U_EXTENDED_CHAR_NAME, name.data(), name.size() - 1, &status);
  return fmt::format("the character U+{:04X} {} has no meaning in WGSL", code, name.data());
}

std::string_view shortened(std::string_view text) {
  size_t size = std::min<size_t>(text.size(), 64);
  while (size < text.size() && U8_IS_TRAIL(text[size])) {
    ++size;
  }
  return text.substr(0, size);
}

}  // namespace

SyntaxTree::SyntaxTree(std::string_view source_text, DiagnosticList& diagnostics,
                       BrokenBodies bodies)
    : text(source_text), memory(1U << 14U) {
  Parser(*this, diagnostics, bodies).parse_module();
}

Parser::Parser(SyntaxTree& tree, DiagnosticList& diagnostics, BrokenBodies bodies)
    : tree_(tree),
      diagnostics_(diagnostics),
      bodies_(bodies),
      tokens_(tokenize(tree.text, tree.names)),
      token_(tokens_.data()) {}

void Parser::parse_module() {
  try {
    while (next() != end) {
      global();
    }
  } catch (const GiveUp&) {
    tree_.is_past_limit = true;
  }
  tree_.has_lost_names |= tokens_.size() > 1 && tokens_.end()[-2].kind == unclosed_comment;
  tree_.has_errors = errors_ > 0;
}

Syntax Parser::make(SyntaxForm form, uint32_t begin, std::span<const Syntax> children) {
  Syntax node{.form = form, .span = {begin, token_[-1].span.end}};
  if (children.empty()) {
    return node;
  }
  auto* copy = static_cast<Syntax*>(tree_.memory.allocate(children.size_bytes(), alignof(Syntax)));
  node.first = copy;
  node.count = static_cast<uint32_t>(children.size());
  for (const Syntax& child : children) {
    std::construct_at(copy++, child);
    node.height = std::max(node.height, child.height);
  }
  if (++node.height > limits::tree_height) {
    exceed_depth(limits::tree_height, "operations and statements");
  }
  return node;
}

Syntax Parser::make_pending(SyntaxForm form, uint32_t begin, size_t mark) {
  const Syntax node = make(form, begin, std::span(pending_).subspan(mark));
  pending_.resize(mark);
  return node;
}

bool Parser::starts_line(const Token* token) const {
  const uint32_t gap = token == tokens_.data() ? 0 : token[-1].span.end;
  return tree_.text_of({gap, token->span.begin}).find_first_of("\r\n") != std::string_view::npos;
}

void Parser::expect_closing(TokenKind kind, Span opening) {
  if (!take(kind)) {
    fail_expecting(fmt::format("'{}'", spelling(kind)),
                   {{opening, fmt::format("to match this '{}'", tree_.text_of(opening))}});
  }
}

// A semicolon that is missing at the end of a line is reported there, and costs nothing else.
void Parser::expect_semicolon(std::string_view after) {
  if (take(semicolon)) {
    return;
  }
  const bool line_ended = starts_line(token_) && (is_word(next()) || next() == at);
  if (!line_ended && next() != close_brace && next() != end) {
    fail_expecting(fmt::format("';' after {}", after));
  }
  report({Severity::error, previous(), fmt::format("expected ';' after {}", after), {}});
}

void Parser::report(Diagnostic diagnostic) {
  ++errors_;
  diagnostics_.add(std::move(diagnostic));
  if (diagnostics_.exhausted()) {
    throw GiveUp{};
  }
}

void Parser::fail_expecting(std::string_view what, std::vector<Label> labels) const {
  const Span span = token_->span;
  const std::string_view text = shortened(tree_.text_of(span));
  switch (next()) {
    case end:
      throw CompileError(previous(), fmt::format("expected {}, but the file ends here", what),
                         std::move(labels));
    case unclosed_comment:
      throw CompileError({span.begin, span.begin + 2}, "this comment is never closed",
                         {{{}, "block comments nest, so each '/*' needs its own '*/'"}});
    case stray:
      throw CompileError(
          span, describe_stray(text),
          text == "?" ? std::vector<Label>{{{}, "write select(if_false, if_true, condition)"}}
                      : std::vector<Label>{});
    case malformed_number:
      throw CompileError(span, fmt::format("'{}' is not a valid number", text),
                         {{{},
                           "numbers look like 12, 12i, 12u, 0xff, 1.5, 1.5f or 1e3h, and an "
                           "integer has no leading zero"}});
    case reserved:
      throw CompileError(span, fmt::format("'{}' is a reserved word and cannot be used", text));
    default:
      throw CompileError(span,
                         fmt::format("expected {}, found {}'{}'", what,
                                     is_keyword(next()) ? "the keyword " : "", text),
                         std::move(labels));
  }
}

void Parser::fail_expecting(TokenKind kind, std::string_view where) const {
  fail_expecting(fmt::format("'{}' {}", spelling(kind), where));
}

void Parser::exceed_length(Span opening) {
  report({.span = opening,
          .message =
              fmt::format("this list is longer than the limit of {} items", limits::array_elements),
          .violation = Violation::past_limit});
  throw GiveUp{};
}

void Parser::exceed_depth(uint32_t limit, std::string_view of) {
  report({.span = previous(),
          .message = fmt::format("{} are nested deeper than the limit of {}", of, limit),
          .violation = Violation::past_limit});
  throw GiveUp{};
}

}  // namespace shadestep

// A recursive-descent parser, private to this folder. parser.cpp has its plumbing, and the
// parse_*.cpp files have the grammar. A mistake throws a CompileError, which the nearest enclosing
// list of statements or declarations catches, and recovery.cpp finds the place to go on.

#pragma once

#include <initializer_list>
#include <vector>

#include "compiler/syntax/syntax.h"

namespace shadestep {

// The operator that a binary operator's or a compound assignment's token stands for.
Builtin operator_of(TokenKind kind);

class Parser {
 public:
  Parser(SyntaxTree& tree, DiagnosticList& diagnostics, BrokenBodies bodies);
  void parse_module();

 private:
  // Ends the parse: a limit is exceeded, and what follows is of no use.
  struct GiveUp {};
  // Ends a declaration whose error is already reported.
  struct Abandon {};

  // Counts one level of nesting for as long as it lives.
  class Nested {
   public:
    Nested(Parser& parser, uint32_t& depth, uint32_t limit, std::string_view of) : depth_(depth) {
      if (depth == limit) {
        parser.exceed_depth(limit, of);
      }
      ++depth_;
    }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --depth_; }

   private:
    uint32_t& depth_;
  };
  Nested nest_expression() {
    return {*this, expression_depth_, limits::expression_depth, "expressions"};
  }
  Nested nest_braces() { return {*this, brace_depth_, limits::brace_depth, "braces"}; }

  // ---- Tokens
  TokenKind next() const { return token_->kind; }
  uint32_t here() const { return token_->span.begin; }
  Span previous() const { return token_[token_ == tokens_.data() ? 0 : -1].span; }
  bool take(TokenKind kind) {
    const bool found = next() == kind;
    token_ += found ? 1 : 0;
    return found;
  }
  void expect(TokenKind kind, std::string_view where) {
    if (!take(kind)) {
      fail_expecting(kind, where);
    }
  }
  void expect_closing(TokenKind kind, Span opening);
  void expect_semicolon(std::string_view after);
  bool starts_line(const Token* token) const;

  // ---- Errors
  void report(Diagnostic diagnostic);
  [[noreturn]] void fail_expecting(std::string_view what, std::vector<Label> labels = {}) const;
  [[noreturn]] void fail_expecting(TokenKind kind, std::string_view where) const;
  [[noreturn]] void exceed_depth(uint32_t limit, std::string_view of);
  [[noreturn]] void exceed_length(Span opening);

  // ---- Recovery
  bool at_global() const;
  uint32_t indentation(const Token* token) const;
  void skip_statement(Token* start);
  void skip_declaration(Token* start);
  void skip_stranded(const Token* function);
  bool broke_in_attributes(const Token* start) const;
  Syntax name_declared_by(const Token* keyword);
  void keep_names_of_broken(const Token* start);
  void keep_locals_of_broken(const Token* start);
  void recover(Token* start);

  // ---- Building. A node spans from `begin` to the last token taken.
  Syntax make(SyntaxForm form, uint32_t begin, std::span<const Syntax> children);
  Syntax make(SyntaxForm form, uint32_t begin, std::initializer_list<Syntax> children = {}) {
    return make(form, begin, std::span(children.begin(), children.size()));
  }
  // Its children are those that were pushed on `pending_` since it had the size `mark`.
  Syntax make_pending(SyntaxForm form, uint32_t begin, size_t mark);
  template <typename Enum>
  static Syntax with(Enum detail, Syntax node) {
    node.detail = static_cast<uint8_t>(detail);
    return node;
  }
  // Pushes items up to `close`, with commas between them and perhaps after the last.
  template <typename Item>
  void comma_list(TokenKind close, const Item& item) {
    const Span opening = previous();
    for (uint32_t count = 0; next() != close; ++count) {
      if (count == limits::array_elements) {
        exceed_length(opening);
      }
      pending_.push_back(item());
      if (!take(TokenKind::comma)) {
        break;
      }
    }
    if (!take(close)) {
      expect_closing(close, opening);
    }
  }

  // ---- Declarations
  void global();
  Syntax directive();
  Syntax diagnostic_control(uint32_t begin);
  Syntax attributes();
  Syntax attribute();
  Syntax declaration(const Syntax& attributes, uint32_t begin);
  Syntax structure(const Syntax& attributes, uint32_t begin);
  Syntax function(const Syntax& attributes, uint32_t begin);
  Syntax typed_name(SyntaxForm form);
  Syntax variable(const Syntax& attributes, uint32_t begin);

  // ---- Statements
  Syntax block(Syntax* continuing = nullptr, bool is_continuing = false);
  void block_item(Syntax* continuing, bool is_continuing);
  Syntax statement();
  Syntax compound_statement();
  Syntax terminated_statement();
  Syntax simple_statement();
  Syntax if_statement();
  Syntax switch_statement();
  Syntax switch_clause();
  Syntax for_statement();
  Syntax const_assert();

  // ---- Expressions
  Syntax word(std::string_view what);
  Syntax name(std::string_view what);
  Syntax identifier(std::string_view what);
  void template_arguments();
  void take_one_sign();
  Syntax expression();
  Syntax relational(Syntax left, uint32_t begin);
  Syntax shift(Syntax left, uint32_t begin);
  Syntax product(Syntax left, uint32_t begin);
  Syntax unary();
  Syntax postfix(Syntax base, uint32_t begin);
  Syntax primary();

  SyntaxTree& tree_;
  DiagnosticList& diagnostics_;
  BrokenBodies bodies_;
  std::vector<Token> tokens_;
  Token* token_;
  std::vector<Syntax> pending_;
  // Where the declaration before began, if it was a sound function.
  Token* last_function_ = nullptr;
  bool past_directives_ = false;
  bool lost_attributes_ = false;  // Those of the next declaration went with an error.
  uint32_t errors_ = 0;
  uint32_t earlier_errors_ = 0;  // Those before the current declaration.
  uint32_t brace_depth_ = 0;
  uint32_t expression_depth_ = 0;
  uint32_t else_depth_ = 0;
};

}  // namespace shadestep

// Expressions. WGSL's operators are only partly ordered: `a & b | c` and `a < b < c` have no
// meaning until parentheses give them one.

#include <fmt/format.h>

#include <array>

#include "compiler/source/violation.h"
#include "compiler/syntax/parser.h"

namespace shadestep {
namespace {

bool is_comparison(TokenKind kind) {
  return kind >= TokenKind::equal_equal && kind <= TokenKind::greater_equal;
}
bool is_bitwise(TokenKind kind) { return kind >= TokenKind::ampersand && kind <= TokenKind::caret; }
bool is_multiplicative(TokenKind kind) {
  return kind >= TokenKind::star && kind <= TokenKind::percent;
}

[[noreturn]] void fail_mixing(Builtin first, const Token& second) {
  throw CompileError(Violation::mixed_operators, second.span,
                     fmt::format("mixing '{}' and '{}' needs parentheses", spelling(first),
                                 spelling(second.kind)));
}

}  // namespace

Builtin operator_of(TokenKind kind) {
  using enum Builtin;
  static constexpr auto operators =
      std::to_array<Builtin>({add, subtract, multiply, divide, remainder, bit_and, bit_or, bit_xor,
                              shift_left, shift_right, equal, not_equal, less, less_equal, greater,
                              greater_equal, logical_and, logical_or});
  const TokenKind first = is_assignment(kind) ? TokenKind::plus_equal : TokenKind::plus;
  return operators[static_cast<size_t>(kind) - static_cast<size_t>(first)];
}

Syntax Parser::word(std::string_view what) {
  if (next() != TokenKind::identifier) {
    fail_expecting(what);
  }
  const Token& token = *token_++;
  return {.form = SyntaxForm::word, .name = token.name, .span = token.span};
}

Syntax Parser::name(std::string_view what) {
  Syntax node = word(what);
  node.form = SyntaxForm::identifier;
  node.id = ++tree_.identifier_count;
  return node;
}

Syntax Parser::identifier(std::string_view what) {
  const Syntax plain = name(what);
  if (!take(TokenKind::open_template)) {
    return plain;
  }
  const size_t mark = pending_.size();
  template_arguments();
  Syntax node = make_pending(SyntaxForm::identifier, plain.span.begin, mark);
  node.name = plain.name;
  node.id = plain.id;
  return node;
}

void Parser::template_arguments() {
  const Nested nested = nest_expression();
  if (next() == TokenKind::close_template) {
    fail_expecting("a template argument");
  }
  comma_list(TokenKind::close_template, [&] { return expression(); });
}

// In an expression `--` is two minus signs.
void Parser::take_one_sign() {
  if (next() == TokenKind::minus_minus) {
    *token_ = {TokenKind::minus, 0, {here() + 1, token_->span.end}};
  } else {
    ++token_;
  }
}

Syntax Parser::expression() {
  const uint32_t begin = here();
  Syntax left = unary();
  if (!is_binary_operator(next()) && next() != TokenKind::minus_minus) {
    return left;
  }
  const bool bitwise = is_bitwise(next());
  if (!bitwise) {
    left = relational(left, begin);
  }
  if (const TokenKind op = next();
      bitwise || op == TokenKind::and_and || op == TokenKind::bar_bar) {
    while (take(op)) {
      const uint32_t right_begin = here();
      const Syntax right = bitwise ? unary() : relational(unary(), right_begin);
      left = with(operator_of(op), make(SyntaxForm::binary, begin, {left, right}));
    }
  }
  if (is_binary_operator(next())) {
    fail_mixing(left.as<Builtin>(), *token_);
  }
  return left;
}

Syntax Parser::relational(Syntax left, uint32_t begin) {
  left = shift(left, begin);
  if (!is_comparison(next())) {
    return left;
  }
  const Builtin op = operator_of((token_++)->kind);
  const uint32_t right_begin = here();
  const Syntax right = shift(unary(), right_begin);
  return with(op, make(SyntaxForm::binary, begin, {left, right}));
}

// One shift, or any sum of products.
Syntax Parser::shift(Syntax left, uint32_t begin) {
  if (next() == TokenKind::shift_left || next() == TokenKind::shift_right) {
    const Builtin op = operator_of((token_++)->kind);
    return with(op, make(SyntaxForm::binary, begin, {left, unary()}));
  }
  left = product(left, begin);
  while (next() == TokenKind::plus || next() == TokenKind::minus ||
         next() == TokenKind::minus_minus) {
    const Builtin op = next() == TokenKind::plus ? Builtin::add : Builtin::subtract;
    take_one_sign();
    const uint32_t right_begin = here();
    const Syntax right = product(unary(), right_begin);
    left = with(op, make(SyntaxForm::binary, begin, {left, right}));
  }
  return left;
}

Syntax Parser::product(Syntax left, uint32_t begin) {
  while (is_multiplicative(next())) {
    const Builtin op = operator_of((token_++)->kind);
    left = with(op, make(SyntaxForm::binary, begin, {left, unary()}));
  }
  return left;
}

Syntax Parser::unary() {
  const uint32_t begin = here();
  SyntaxForm form = SyntaxForm::unary;
  Builtin op = Builtin::negate;
  switch (next()) {
    case TokenKind::minus:
    case TokenKind::minus_minus:
      break;
    case TokenKind::bang:
      op = Builtin::logical_not;
      break;
    case TokenKind::tilde:
      op = Builtin::complement;
      break;
    case TokenKind::star:
      form = SyntaxForm::deref;
      break;
    case TokenKind::ampersand:
      form = SyntaxForm::address_of;
      break;
    default:
      return postfix(primary(), begin);
  }
  take_one_sign();
  const Nested nested = nest_expression();
  return with(op, make(form, begin, {unary()}));
}

Syntax Parser::postfix(Syntax base, uint32_t begin) {
  while (true) {
    if (take(TokenKind::period)) {
      base = make(SyntaxForm::dot, begin, {base, word("a member's name after '.'")});
    } else if (take(TokenKind::open_bracket)) {
      const Span opening = previous();
      const Nested nested = nest_expression();
      const Syntax index = expression();
      expect_closing(TokenKind::close_bracket, opening);
      base = make(SyntaxForm::index, begin, {base, index});
    } else {
      return base;
    }
  }
}

Syntax Parser::primary() {
  const Token& token = *token_;
  switch (token.kind) {
    case TokenKind::integer:
    case TokenKind::floating:
    case TokenKind::true_:
    case TokenKind::false_:
      ++token_;
      return with(token.kind, {.form = SyntaxForm::literal, .span = token.span});
    case TokenKind::open_paren: {
      ++token_;
      const Nested nested = nest_expression();
      const Syntax inner = expression();
      expect_closing(TokenKind::close_paren, token.span);
      return inner;
    }
    case TokenKind::plus_plus:
      fail_expecting("an expression", {{{}, "'++' makes a statement, and follows the variable"}});
    default:
      break;
  }
  const Syntax callee = identifier("an expression");
  if (!take(TokenKind::open_paren)) {
    return callee;
  }
  const Nested nested = nest_expression();
  const size_t mark = pending_.size();
  pending_.push_back(callee);
  comma_list(TokenKind::close_paren, [&] { return expression(); });
  return make_pending(SyntaxForm::call, token.span.begin, mark);
}

}  // namespace shadestep

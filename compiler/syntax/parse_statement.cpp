// Statements, and the blocks that recover from an error in one.

#include "compiler/syntax/parser.h"

namespace shadestep {
namespace {

bool starts_target(TokenKind kind) {
  return kind == TokenKind::identifier || kind == TokenKind::open_paren ||
         kind == TokenKind::star || kind == TokenKind::ampersand;
}

bool starts_variable(TokenKind kind) {
  return kind == TokenKind::var || kind == TokenKind::let || kind == TokenKind::const_;
}

}  // namespace

// A loop's body passes the place for its continuing block.
Syntax Parser::block(Syntax* continuing, bool is_continuing) {
  const uint32_t begin = here();
  const size_t mark = pending_.size();
  pending_.push_back(attributes());
  expect(TokenKind::open_brace, "to begin a block");
  const Span opening = previous();
  const Nested nested = nest_braces();
  while (next() != TokenKind::close_brace && !at_global()) {
    Token* start = token_;
    const size_t statements = pending_.size();
    try {
      block_item(continuing, is_continuing);
    } catch (const CompileError& error) {
      report(error.diagnostic());
      pending_.resize(statements);
      skip_statement(start);
      if (bodies_ == BrokenBodies::keep) {
        keep_locals_of_broken(start);
      }
    }
  }
  expect_closing(TokenKind::close_brace, opening);
  return make_pending(SyntaxForm::block, begin, mark);
}

void Parser::block_item(Syntax* continuing, bool is_continuing) {
  const uint32_t begin = here();
  if (take(TokenKind::semicolon)) {
    return;
  }
  if (next() == TokenKind::else_ && errors_ > earlier_errors_) {
    skip_statement(token_);  // Its `if` was lost with an earlier error.
  } else if (continuing != nullptr && take(TokenKind::continuing)) {
    *continuing = block(nullptr, true);
    if (next() != TokenKind::close_brace) {
      fail_expecting("'}', since 'continuing' comes last in a loop");
    }
  } else if (next() == TokenKind::break_ && token_[1].kind == TokenKind::if_) {
    token_ += 2;
    const Syntax node = make(SyntaxForm::break_if, begin, {expression()});
    expect_semicolon("'break if'");
    while (take(TokenKind::semicolon)) {  // The grammar has no place for these, but Chrome does.
    }
    if (!is_continuing || next() != TokenKind::close_brace) {
      report({Severity::error,
              node.span,
              "'break if' must be the last statement of a 'continuing' block",
              {}});
    }
    pending_.push_back(node);
  } else {
    pending_.push_back(statement());
  }
}

Syntax Parser::statement() {
  Token* start = token_;
  const Syntax list = attributes();
  if (next() == TokenKind::open_brace) {
    token_ = start;
    return block();
  }
  if (const Syntax node = compound_statement()) {
    return list ? make(SyntaxForm::attributed, start->span.begin, {list, node}) : node;
  }
  if (list) {
    throw CompileError(list.span, "this kind of statement cannot have attributes");
  }
  const Syntax node = terminated_statement();
  expect_semicolon("the statement");
  return node;
}

// A statement that ends in a block, or none.
Syntax Parser::compound_statement() {
  const uint32_t begin = here();
  switch (next()) {
    case TokenKind::if_:
      return if_statement();
    case TokenKind::switch_:
      return switch_statement();
    case TokenKind::for_:
      return for_statement();
    case TokenKind::while_:
      ++token_;
      return make(SyntaxForm::while_, begin, {expression(), block()});
    case TokenKind::loop: {
      ++token_;
      Syntax continuing;
      const Syntax body = block(&continuing);
      return make(SyntaxForm::loop, begin, {body, continuing});
    }
    default:
      return {};
  }
}

Syntax Parser::terminated_statement() {
  const uint32_t begin = here();
  if (starts_variable(next())) {
    return variable({}, begin);
  }
  if (take(TokenKind::return_)) {
    const bool bare = next() == TokenKind::semicolon || next() == TokenKind::close_brace;
    return make(SyntaxForm::return_, begin, {bare ? Syntax{} : expression()});
  }
  if (take(TokenKind::break_)) {
    return make(SyntaxForm::break_, begin);
  }
  if (take(TokenKind::continue_)) {
    return make(SyntaxForm::continue_, begin);
  }
  if (take(TokenKind::discard)) {
    return make(SyntaxForm::discard, begin);
  }
  return next() == TokenKind::const_assert ? const_assert() : simple_statement();
}

// An assignment, an increment or a call: what the header of a `for` can hold.
Syntax Parser::simple_statement() {
  const uint32_t begin = here();
  if (take(TokenKind::underscore)) {
    expect(TokenKind::equal, "after '_'");
    return make(SyntaxForm::phony, begin, {expression()});
  }
  if (next() == TokenKind::continuing) {
    throw CompileError(token_->span, "'continuing' must stand directly in the body of a 'loop'");
  }
  if (!starts_target(next())) {
    fail_expecting("a statement");
  }
  const Syntax target = unary();
  const TokenKind op = next();
  if (take(TokenKind::equal)) {
    return make(SyntaxForm::assign, begin, {target, expression()});
  }
  if (is_assignment(op)) {
    ++token_;
    return with(operator_of(op), make(SyntaxForm::compound_assign, begin, {target, expression()}));
  }
  if (take(TokenKind::plus_plus) || take(TokenKind::minus_minus)) {
    return with(op == TokenKind::plus_plus ? Builtin::add : Builtin::subtract,
                make(SyntaxForm::increment, begin, {target}));
  }
  if (target.form != SyntaxForm::call || target.span.begin != begin) {
    const bool c_style = target.form == SyntaxForm::identifier && op == TokenKind::identifier;
    fail_expecting("an assignment or a call",
                   c_style ? std::vector<Label>{{{}, "a variable is declared as 'var name: type'"}}
                           : std::vector<Label>{});
  }
  return make(SyntaxForm::call_statement, begin, {target});
}

Syntax Parser::if_statement() {
  const uint32_t begin = (token_++)->span.begin;
  const Syntax condition = expression();
  const Syntax then_block = block();
  Syntax otherwise;
  if (next() == TokenKind::else_ && token_[1].kind == TokenKind::if_) {
    ++token_;
    const Nested nested(*this, else_depth_, limits::else_if_chain, "'else if' branches");
    otherwise = if_statement();
  } else if (take(TokenKind::else_)) {
    otherwise = block();
  }
  return make(SyntaxForm::if_, begin, {condition, then_block, otherwise});
}

Syntax Parser::switch_statement() {
  const uint32_t begin = (token_++)->span.begin;
  const size_t mark = pending_.size();
  pending_.push_back(expression());
  pending_.push_back(attributes());
  expect(TokenKind::open_brace, "after the selector of a 'switch'");
  const Span opening = previous();
  const Nested nested = nest_braces();
  for (uint32_t count = 0; !take(TokenKind::close_brace); ++count) {
    if (count == limits::array_elements) {
      exceed_length(opening);
    }
    pending_.push_back(switch_clause());
  }
  return make_pending(SyntaxForm::switch_, begin, mark);
}

Syntax Parser::switch_clause() {
  const uint32_t begin = here();
  const size_t mark = pending_.size();
  const bool alone = next() == TokenKind::default_;
  if (!alone && !take(TokenKind::case_)) {
    fail_expecting("'case', 'default' or '}'");
  }
  pending_.emplace_back();
  do {
    const uint32_t selector = here();
    pending_.push_back(take(TokenKind::default_) ? make(SyntaxForm::default_, selector)
                                                 : expression());
  } while (!alone && take(TokenKind::comma) && next() != TokenKind::colon &&
           next() != TokenKind::open_brace && next() != TokenKind::at);
  take(TokenKind::colon);
  const Syntax body = block();
  pending_[mark] = body;
  return make_pending(SyntaxForm::case_, begin, mark);
}

Syntax Parser::for_statement() {
  const uint32_t begin = (token_++)->span.begin;
  expect(TokenKind::open_paren, "after 'for'");
  const Span opening = previous();
  Syntax initializer;
  if (next() != TokenKind::semicolon) {
    initializer = starts_variable(next()) ? variable({}, here()) : simple_statement();
  }
  expect(TokenKind::semicolon, "after the initializer of a 'for'");
  const Syntax condition = next() == TokenKind::semicolon ? Syntax{} : expression();
  expect(TokenKind::semicolon, "after the condition of a 'for'");
  const Syntax update = next() == TokenKind::close_paren ? Syntax{} : simple_statement();
  expect_closing(TokenKind::close_paren, opening);
  return make(SyntaxForm::for_, begin, {initializer, condition, update, block()});
}

Syntax Parser::const_assert() {
  const uint32_t begin = (token_++)->span.begin;
  return make(SyntaxForm::const_assert, begin, {expression()});
}

}  // namespace shadestep

// Directives, attributes and declarations.

#include <fmt/format.h>

#include "compiler/source/suggestion.h"
#include "compiler/syntax/parser.h"

namespace shadestep {

void Parser::global() {
  Token* start = token_;
  earlier_errors_ = errors_;
  try {
    if (const Syntax node = directive()) {
      if (past_directives_) {
        report({Severity::error,
                node.span,
                "directives must come before everything else in a module",
                {}});
      }
      tree_.directives.push_back(node);
      expect_semicolon("the directive");
      return;
    }
    past_directives_ = true;
    if (take(TokenKind::semicolon)) {
      return;
    }
    const Syntax node = declaration(attributes(), start->span.begin);
    if ((errors_ == earlier_errors_ || bodies_ == BrokenBodies::keep) && !lost_attributes_) {
      tree_.globals.push_back(node);
      last_function_ = node.form == SyntaxForm::function ? start : nullptr;
      return;
    }
  } catch (const CompileError& error) {
    report(error.diagnostic());
    skip_declaration(start);
  } catch (const Abandon&) {
    skip_declaration(start);
  }
  recover(start);
}

Syntax Parser::directive() {
  const uint32_t begin = here();
  if (take(TokenKind::diagnostic)) {
    return diagnostic_control(begin);
  }
  const SyntaxForm form = next() == TokenKind::enable ? SyntaxForm::enable : SyntaxForm::requires_;
  if (!take(TokenKind::enable) && !take(TokenKind::requires_)) {
    return {};
  }
  const size_t mark = pending_.size();
  do {
    pending_.push_back(word("the name of an extension"));
  } while (take(TokenKind::comma) && next() != TokenKind::semicolon);
  return make_pending(form, begin, mark);
}

Syntax Parser::diagnostic_control(uint32_t begin) {
  expect(TokenKind::open_paren, "after 'diagnostic'");
  const Span opening = previous();
  const Syntax severity = word("a severity");
  expect(TokenKind::comma, "after the severity");
  const Syntax rule = word("the name of a diagnostic rule");
  const Syntax suffix = take(TokenKind::period) ? word("the name of a diagnostic rule") : Syntax{};
  take(TokenKind::comma);
  expect_closing(TokenKind::close_paren, opening);
  return make(SyntaxForm::diagnostic, begin, {severity, rule, suffix});
}

Syntax Parser::attributes() {
  if (next() != TokenKind::at) {
    return {};
  }
  const uint32_t begin = here();
  const size_t mark = pending_.size();
  while (next() == TokenKind::at) {
    pending_.push_back(attribute());
  }
  return make_pending(SyntaxForm::attributes, begin, mark);
}

Syntax Parser::attribute() {
  const uint32_t begin = (token_++)->span.begin;
  if (take(TokenKind::diagnostic)) {
    return diagnostic_control(begin);
  }
  if (take(TokenKind::const_)) {
    throw CompileError(previous(), "only builtin functions can be '@const'");
  }
  const std::string_view text = tree_.names.text(word("the name of an attribute").name);
  const std::optional<AttributeKind> which = from_spelling<AttributeKind>(text);
  if (!which) {
    throw CompileError(previous(), fmt::format("there is no attribute '@{}'", text),
                       did_you_mean(text, spellings(AttributeKind{})));
  }
  const size_t mark = pending_.size();
  if (take(TokenKind::open_paren)) {
    if (next() == TokenKind::close_paren) {
      fail_expecting("an argument", {{{}, "an attribute without arguments has no parentheses"}});
    }
    const bool takes_words = which == AttributeKind::builtin || which == AttributeKind::interpolate;
    comma_list(TokenKind::close_paren, [&] { return takes_words ? word("a name") : expression(); });
  }
  return with(*which, make_pending(SyntaxForm::attribute, begin, mark));
}

Syntax Parser::declaration(const Syntax& attributes, uint32_t begin) {
  Syntax node;
  switch (next()) {
    case TokenKind::fn:
      return function(attributes, begin);
    case TokenKind::struct_:
      return structure(attributes, begin);
    case TokenKind::var:
    case TokenKind::const_:
    case TokenKind::override_:
      node = variable(attributes, begin);
      break;
    case TokenKind::alias: {
      ++token_;
      const Syntax declared = name("a name for the alias");
      expect(TokenKind::equal, "after the name of an alias");
      node = make(SyntaxForm::alias, begin, {attributes, declared, identifier("a type"), {}, {}});
      break;
    }
    case TokenKind::const_assert:
      if (attributes) {
        throw CompileError(attributes.span, "'const_assert' cannot have attributes");
      }
      node = const_assert();
      break;
    case TokenKind::let:
      throw CompileError(token_->span, "'let' can only be used inside a function",
                         {{{}, "use 'const' for a value that the whole module shares"}});
    default:
      fail_expecting("a declaration");
  }
  expect_semicolon("the declaration");
  return node;
}

Syntax Parser::structure(const Syntax& attributes, uint32_t begin) {
  ++token_;
  const size_t mark = pending_.size();
  pending_.push_back(attributes);
  pending_.push_back(name("a name for the struct"));
  expect(TokenKind::open_brace, "after the name of a struct");
  comma_list(TokenKind::close_brace, [&] {
    const Syntax member = typed_name(SyntaxForm::member);
    if (next() != TokenKind::comma && next() != TokenKind::close_brace) {
      fail_expecting("',' or '}' after a member");
    }
    return member;
  });
  return make_pending(SyntaxForm::structure, begin, mark);
}

// A struct's member or a function's parameter.
Syntax Parser::typed_name(SyntaxForm form) {
  const uint32_t begin = here();
  const Syntax list = attributes();
  const Syntax declared =
      form == SyntaxForm::member ? word("a member's name") : name("a parameter's name");
  expect(TokenKind::colon, "and a type after the name");
  return make(form, begin, {list, declared, identifier("a type"), {}, {}});
}

Syntax Parser::function(const Syntax& attributes, uint32_t begin) {
  ++token_;
  const size_t mark = pending_.size();
  pending_.push_back(attributes);
  pending_.push_back(name("a name for the function"));
  pending_.resize(mark + 5);  // Room for the result, its attributes and the body.
  expect(TokenKind::open_paren, "after the name of a function");
  comma_list(TokenKind::close_paren, [&] { return typed_name(SyntaxForm::parameter); });
  Syntax result_attributes;
  Syntax result;
  if (take(TokenKind::arrow)) {
    result_attributes = this->attributes();
    result = identifier("a return type");
  }
  const Syntax body = block();
  pending_[mark + 2] = result;
  pending_[mark + 3] = result_attributes;
  pending_[mark + 4] = body;
  return make_pending(SyntaxForm::function, begin, mark);
}

Syntax Parser::variable(const Syntax& attributes, uint32_t begin) {
  const TokenKind keyword = (token_++)->kind;
  const SyntaxForm form = keyword == TokenKind::var      ? SyntaxForm::var
                          : keyword == TokenKind::let    ? SyntaxForm::let
                          : keyword == TokenKind::const_ ? SyntaxForm::const_
                                                         : SyntaxForm::override_;
  Syntax template_list;
  if (take(TokenKind::open_template)) {
    const uint32_t list_begin = previous().begin;
    const size_t mark = pending_.size();
    template_arguments();
    template_list = make_pending(SyntaxForm::template_list, list_begin, mark);
  }
  const Syntax declared = name("a name");
  const Syntax type = take(TokenKind::colon) ? identifier("a type") : Syntax{};
  if ((form == SyntaxForm::let || form == SyntaxForm::const_) && next() != TokenKind::equal) {
    fail_expecting(TokenKind::equal,
                   fmt::format("and a value, which every '{}' needs", spelling(keyword)));
  }
  const Syntax initializer = take(TokenKind::equal) ? expression() : Syntax{};
  return make(form, begin, {attributes, declared, type, initializer, template_list});
}

}  // namespace shadestep

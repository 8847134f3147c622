// Finds the place to go on after a syntax error, so that one mistake gives one message. Once a
// brace is missing the braces cannot be trusted, and indentation says what the user meant.

#include <algorithm>
#include <ranges>

#include "compiler/syntax/parser.h"

namespace shadestep {
namespace {

using enum TokenKind;

// These keep a look ahead or back short in a text that is one long list, or one long line.
constexpr ptrdiff_t longest_attribute_list = 128;
constexpr uint32_t longest_line = 256;

bool is_global_only(TokenKind kind) {
  return kind == fn || kind == struct_ || kind == alias || kind == override_;
}

bool declares(TokenKind kind) {
  return is_global_only(kind) || kind == var || kind == const_ || kind == let;
}

const Token* past_attributes(const Token* first) {
  const Token* token = first;
  for (int depth = 0; token->kind != end && token - first < longest_attribute_list; ++token) {
    const bool is_name = token != first && token[-1].kind == at;
    if (depth == 0 && token->kind != at && token->kind != open_paren && !is_name) {
      break;
    }
    depth += token->kind == open_paren ? 1 : 0;
    depth -= token->kind == close_paren ? 1 : 0;
  }
  return token;
}

}  // namespace

// Whether what comes next cannot be in a function, so that any open one has lost its end.
bool Parser::at_global() const {
  const Token* keyword = next() == at ? past_attributes(token_) : token_;
  return next() == end ||
         (keyword->kind == var && keyword != token_ && indentation(token_) == 0 &&
          starts_line(token_)) ||
         (is_global_only(keyword->kind) && keyword[1].kind == TokenKind::identifier);
}

// Of the line that the token is on.
uint32_t Parser::indentation(const Token* token) const {
  const uint32_t place = token->span.begin;
  const std::string_view before = tree_.text_of({place - std::min(place, longest_line), place});
  const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  return static_cast<uint32_t>(std::min(line.find_first_not_of(" \t"), line.size()));
}

// Stops after the statement that begins at `start`, or at the brace that closes its block.
void Parser::skip_statement(Token* start) {
  const Token* failed = token_;
  bool has_header = start->kind == for_;
  // The keyword that carries a statement on past its block. `do` is not WGSL, but people write it.
  const TokenKind sequel = tree_.text_of(start->span) == "do" ? while_ : else_;
  uint32_t depth = 0;
  for (token_ = start; token_ < failed || !at_global(); ++token_) {
    if (next() == close_brace && depth == 0) {
      return;
    }
    depth += next() == open_brace ? 1 : 0;
    depth -= next() == close_brace ? 1 : 0;
    has_header = has_header || (depth == 0 && next() == open_paren && token_[1].kind == var);
    const bool ends = next() == close_brace || (next() == semicolon && !has_header);
    if (ends && depth == 0 && token_ >= failed && token_[1].kind != sequel) {
      ++token_;
      return;
    }
  }
  throw Abandon{};
}

// Stops after the declaration that begins at `start`, or where another one plainly begins.
void Parser::skip_declaration(Token* start) {
  const Token* failed = token_;
  uint32_t depth = 0;
  bool in_attributes = start->kind == at;
  for (token_ = start; next() != end; ++token_) {
    if (token_ >= failed && token_ > start && !in_attributes) {
      const char before = tree_.text[here() - 1];
      const bool is_flush = before == '\n' || before == '\r';
      if (at_global() || (is_flush && (declares(next()) || next() == at))) {
        return;
      }
    }
    in_attributes = in_attributes && !declares(next());
    depth += next() == open_brace ? 1 : 0;
    depth -= next() == close_brace && depth > 0 ? 1 : 0;
    if ((next() == semicolon || next() == close_brace) && depth == 0 && token_ >= failed) {
      ++token_;
      return;
    }
  }
}

// Skips what is left of a function whose braces closed too soon.
void Parser::skip_stranded(const Token* function) {
  const uint32_t margin = indentation(function);
  while (next() == close_brace || (!at_global() && indentation(token_) > margin)) {
    skip_declaration(token_);
  }
}

// Whether the text from `start` broke off in the attributes of the declaration that comes next.
bool Parser::broke_in_attributes(const Token* start) const {
  const auto tail = std::ranges::subrange<const Token*>(start, token_) | std::views::reverse |
                    std::views::take_while([](const Token& each) {
                      return each.kind != semicolon && each.kind != close_brace;
                    });
  return std::ranges::any_of(tail, [&](const Token& each) {
    return each.kind == at ||
           (&each == start && from_spelling<AttributeKind>(tree_.text_of(each.span)));
  });
}

// None if the text that was skipped has no name there.
Syntax Parser::name_declared_by(const Token* keyword) {
  const Token* stop = token_;
  const Token* found = keyword + 1;
  if (found->kind == open_template) {
    found = std::ranges::find(found, stop, close_template, &Token::kind) + 1;
  }
  if (found >= stop || found->kind != TokenKind::identifier) {
    return {};
  }
  return {.form = SyntaxForm::identifier,
          .name = found->name,
          .id = ++tree_.identifier_count,
          .span = found->span};
}

// Nothing that the text from `start` may have declared is to be reported as an unknown name.
void Parser::keep_names_of_broken(const Token* start) {
  const Token* stop = token_;
  tree_.is_in_broken_text.resize(tree_.names.size());
  for (const Token* token = start; token != stop; ++token) {
    tree_.is_in_broken_text[token->name] = true;
  }
  const Token* keyword =
      std::find_if(start, stop, [](const Token& each) { return declares(each.kind); });
  if (keyword == stop) {
    return;
  }
  if (const Syntax declared = name_declared_by(keyword)) {
    tree_.globals.push_back(make(SyntaxForm::broken, start->span.begin, {Syntax{}, declared}));
  } else {
    tree_.has_lost_names = true;
  }
}

// So that later uses of the names that the text from `start` declares find no outer declaration.
void Parser::keep_locals_of_broken(const Token* start) {
  int depth = 0;
  for (const Token* token = start; token < token_; ++token) {
    depth += token->kind == open_brace ? 1 : token->kind == close_brace ? -1 : 0;
    if (depth == 0 && declares(token->kind) && (token == start || token[-1].kind != open_paren)) {
      if (const Syntax declared = name_declared_by(token)) {
        pending_.push_back(make(SyntaxForm::let, token->span.begin, {{}, declared, {}, {}, {}}));
      }
    }
  }
}

// Goes on after the module-scope text from `start`, which has an error.
void Parser::recover(Token* start) {
  pending_.clear();
  tree_.has_broken_directive |= start->kind == enable || start->kind == diagnostic;
  // A statement after a function, and further in than it, was meant to be inside it.
  const bool is_stranded = last_function_ != nullptr &&
                           !is_global_only(past_attributes(start)->kind) &&
                           indentation(start) > indentation(last_function_);
  if (is_stranded) {
    tree_.globals.pop_back();
    start = last_function_;
  }
  last_function_ = nullptr;
  if (past_attributes(start)->kind == fn) {
    skip_stranded(start);
  }
  lost_attributes_ = broke_in_attributes(start);
  keep_names_of_broken(start);
}

}  // namespace shadestep

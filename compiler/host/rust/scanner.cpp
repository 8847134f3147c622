#include "compiler/host/rust/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "compiler/syntax/lexer.h"

namespace shadestep::rust {
namespace {

constexpr uint32_t deepest = 64;

size_t length_through(std::string_view rest, std::string_view end, size_t from) {
  const size_t found = rest.find(end, from);
  return found == std::string_view::npos ? rest.size() : found + end.size();
}

// Of `r#"text"#`, whose prefix is `word`. 0 for anything else.
size_t raw_string_length(std::string_view rest, std::string_view word) {
  const std::string_view after = rest.substr(word.size());
  const size_t quote =
      is_any(word, {"r", "br", "cr"}) ? after.find_first_not_of('#') : std::string_view::npos;
  return quote == std::string_view::npos || after[quote] != '"'
             ? 0
             : length_through(rest, fmt::format("\"{}", after.substr(0, quote)),
                              word.size() + quote + 1);
}

// Of the token, comment or space that `rest` begins with.
size_t token_length(std::string_view rest) {
  if (rest.starts_with("//")) {
    return length_through(rest, "\n", 2);
  }
  if (rest.starts_with("/*")) {  // They nest, as WGSL's do.
    return comment_at(rest, 0).span.end;
  }
  if (rest.starts_with('"')) {
    size_t end = 1;
    while (end < rest.size() && rest[end] != '"') {
      end += rest[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, rest.size());
  }
  if (rest.size() > 2 && rest[0] == '\'' && rest[2] == '\'') {
    return 3;
  }
  if (rest.starts_with(R"('\"')")) {
    return 4;
  }
  const auto word =
      static_cast<size_t>(std::ranges::find_if_not(rest, may_be_in_word) - rest.begin());
  return word != 0                ? std::max(word, raw_string_length(rest, rest.substr(0, word)))
         : rest.starts_with("::") ? 2
                                  : 1;
}

}  // namespace

bool is_any(std::string_view token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, token) != words.end();
}

Scanner::Scanner(std::string_view text) {
  for (uint32_t line = 1; !text.empty();) {
    const std::string_view token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    if (token == "r" && text.starts_with('#')) {
      text.remove_prefix(1);
    } else if (std::isspace(static_cast<unsigned char>(token[0])) == 0 &&
               !token.starts_with("//") && !token.starts_with("/*")) {
      tokens_.push_back({token, line});
    }
    line += static_cast<uint32_t>(std::ranges::count(token, '\n'));
  }
}

std::string_view Scanner::peek(size_t ahead) const {
  return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead].text : std::string_view{};
}

std::string_view Scanner::next() {
  const std::string_view token = peek();
  ++at_;
  return token;
}

bool Scanner::take(std::string_view token) {
  const bool found = peek() == token;
  at_ += found ? 1 : 0;
  return found;
}

void Scanner::expect(std::string_view token) {
  if (!take(token)) {
    fail(fmt::format("'{}' where '{}' was expected", done() ? "the end" : peek(), token));
  }
}

bool Scanner::at_name() const {
  return !done() && may_be_in_word(peek()[0]) &&
         std::isdigit(static_cast<unsigned char>(peek()[0])) == 0;
}

std::string Scanner::name() {
  if (!at_name()) {
    fail(fmt::format("'{}' where a name was expected", done() ? "the end" : peek()));
  }
  return std::string(next());
}

ItemPath Scanner::path() {
  take("::");
  ItemPath names{name()};
  while (!is_any(peek(1), {"<", "{", "*"}) && take("::")) {
    names.push_back(name());
  }
  return names;
}

void Scanner::skip() {
  int depth = 0;
  do {
    const std::string_view token = next();
    depth += token == "(" || token == "[" || token == "{" ? 1 : 0;
    depth -= token == ")" || token == "]" || token == "}" ? 1 : 0;
  } while (depth > 0 && !done());
}

std::string Scanner::at_line(std::string_view what) const {
  return fmt::format("line {}: {}", tokens_[std::min(at_, tokens_.size()) - (at_ > 0 ? 1 : 0)].line,
                     what);
}

void Scanner::fail(std::string_view what) const { throw NotUnderstood(at_line(what)); }

Scanner::Nested::Nested(Scanner& scanner) : scanner_(scanner) {
  if (scanner.depth_ == deepest) {
    scanner.fail(fmt::format("nesting more than {} deep", deepest));
  }
  ++scanner.depth_;
}

}  // namespace shadestep::rust

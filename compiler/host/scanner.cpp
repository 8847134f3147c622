#include "compiler/host/scanner.h"
#include "compiler/syntax/lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace shadestep {
namespace {

constexpr uint64_t largest_size = UINT32_MAX;
constexpr uint32_t deepest = 64;

size_t length_through(std::string_view rest, std::string_view end, size_t from) {
  const size_t found = rest.find(end, from);
  return found == std::string_view::npos ? rest.size() : found + end.size();
}

// Without its last line feed. In C, one that ends in a backslash takes in the next line. As in GCC,
// Clang and C++23, blanks may follow the backslash.
size_t line_comment_length(std::string_view rest, HostLanguage language) {
  size_t end = rest.find('\n');
  while (language != HostLanguage::rust && end != std::string_view::npos &&
         rest[rest.find_last_not_of(" \t", end - 1)] == '\\') {
    end = rest.find('\n', end + 1);
  }
  return std::min(end, rest.size());
}

// Of C++'s `R"tag(text)tag"` or Rust's `r#"text"#`, whose prefix is `word`. 0 for anything else.
size_t raw_string_length(std::string_view rest, std::string_view word) {
  constexpr size_t longest_tag = 16;
  const std::string_view after = rest.substr(word.size());
  if (is_any(word, {"R", "LR", "uR", "UR", "u8R"}) && after.starts_with('"')) {
    const size_t open = after.substr(0, longest_tag + 2).find('(');
    return open == std::string_view::npos
               ? 0
               : length_through(rest, fmt::format("){}\"", after.substr(1, open - 1)),
                                word.size() + open);
  }
  const size_t quote =
      is_any(word, {"r", "br", "cr"}) ? after.find_first_not_of('#') : std::string_view::npos;
  return quote == std::string_view::npos || after[quote] != '"'
             ? 0
             : length_through(rest, fmt::format("\"{}", after.substr(0, quote)),
                              word.size() + quote + 1);
}

// Of the token, comment or space that `rest` begins with.
size_t token_length(std::string_view rest, HostLanguage language) {
  if (rest.starts_with("//")) {
    return line_comment_length(rest, language);
  }
  if (rest.starts_with("/*")) {  // Rust's nest, as WGSL's do.
    return language == HostLanguage::rust ? comment_at(rest, 0).span.end
                                          : length_through(rest, "*/", 2);
  }
  if (rest.starts_with("\\\n")) {
    return length_through(rest, "\n", 0);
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

std::string last_name(std::string_view path) {
  return std::string(path.substr(path.rfind(':') + 1));
}

bool starts_in_library(std::string_view path) {
  return is_any(path.substr(0, path.find(':')), {"glm", "glam", "bevy", "bevy_math"});
}

bool may_lead_to_library(std::string_view path) {
  return starts_in_library(path) ||
         is_any(path.substr(0, path.find(':')), {"crate", "super", "self"});
}

std::vector<HostToken> host_tokens(std::string_view text, HostLanguage language) {
  std::vector<HostToken> tokens;
  uint32_t line = 1;
  bool in_directive = false;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text, language));
    text.remove_prefix(token.size());
    const bool is_raw_prefix = token == "r" && text.starts_with('#');
    text.remove_prefix(is_raw_prefix ? 1 : 0);
    in_directive =
        in_directive || (token == "#" && !text.starts_with('[') && !text.starts_with('!'));
    const bool is_blank = std::isspace(static_cast<unsigned char>(token[0])) != 0 ||
                          token[0] == '\\' || token.starts_with("//") || token.starts_with("/*") ||
                          is_raw_prefix;
    if (!is_blank || (in_directive && token == "\n")) {
      tokens.push_back({token, line});
    }
    in_directive = in_directive && token != "\n";
    line += static_cast<uint32_t>(std::ranges::count(token, '\n'));
  }
  return tokens;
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

std::string Scanner::path() {
  take("::");
  std::string whole = name();
  while (peek(1) != "<" && take("::")) {
    whole += "::" + name();
  }
  return whole;
}

void Scanner::skip() {
  int depth = 0;
  do {
    const std::string_view token = next();
    depth += token == "(" || token == "[" || token == "{" ? 1 : 0;
    depth -= token == ")" || token == "]" || token == "}" ? 1 : 0;
  } while (depth > 0 && !done());
}

const HostType* Scanner::known_type(const HostTypes& types, const std::string& path) const {
  const std::string name = last_name(path);
  const HostType* type = starts_in_library(path) && types.find_in_library(name) != nullptr
                             ? types.find_in_library(name)
                             : types.find(name);
  const bool is_foreign = type != nullptr && type->from_library && type->name == name &&
                          name != path && !may_lead_to_library(path);
  if (type == nullptr || is_foreign) {
    fail(fmt::format("the type '{}'", path));
  }
  if (!type->problem.empty()) {
    throw NotUnderstood(type->problem);
  }
  return type;
}

const HostType* Scanner::array(HostTypes& types, const HostType* element, uint64_t count,
                               std::string name) const {
  if (element->size > largest_size || element->size * count > largest_size) {
    fail("an array of more than 4 GB");
  }
  return types.array(element, count, std::move(name));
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

}  // namespace shadestep

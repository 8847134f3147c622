#include "compiler/link/host_tokens.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "compiler/link/directive_limits.h"
#include "compiler/link/pieces.h"
#include "compiler/source/byte_order_mark.h"
#include "compiler/syntax/lexer.h"

namespace shadestep::linking {
namespace {

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

struct Quoting {
  std::string close;
  bool has_escapes = true;
  bool spans_lines = false;
  bool backslash_guards = true;    // Even with no escapes, `\"` does not close it.
  std::string_view interpolation;  // What opens one.
};

class HostLexer {
 public:
  HostLexer(std::string_view text, uint32_t begin, HostLanguage language,
            std::vector<HostToken>& tokens, uint32_t depth = 0)
      : text_(text), at_(begin), language_(language), tokens_(tokens), depth_(depth) {}

  // To the end, or in an interpolation to its `}`.
  uint32_t run() {
    int64_t open = 0;
    for (skip_space(); at_ < text_.size(); skip_space()) {
      open += sees("{") ? 1 : sees("}") ? -1 : 0;
      if (open < 0 && depth_ > 0) {
        break;
      }
      HostToken token{.starts_line = std::exchange(new_line_, false), .span = {at_, at_}};
      token.kind = read(token.parts);
      token.span.end = at_;
      token.text = text_.substr(token.span.begin, token.span.size());
      tokens_.push_back(std::move(token));
    }
    return at_;
  }

 private:
  using enum HostLanguage;
  using Parts = std::vector<StringPart>;

  bool sees(std::string_view text) const { return text_.substr(at_).starts_with(text); }
  char peek(uint32_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void move_to(size_t offset) { at_ = static_cast<uint32_t>(std::min(offset, text_.size())); }
  bool follows(size_t back, std::string_view text) const {
    return tokens_.size() >= back && tokens_[tokens_.size() - back].text == text;
  }

  void skip_space() {
    while (at_ < text_.size()) {
      if (sees(language_ == python ? "#" : "//")) {
        move_to(text_.find_first_of("\r\n", at_));
      } else if (language_ == rust && sees("/*")) {
        at_ = comment_at(text_, at_).span.end;
      } else if (language_ != python && sees("/*")) {
        move_to(std::min(text_.find("*/", at_ + 2), text_.size()) + 2);
      } else if (sees("\\\n") || sees("\\\r")) {
        at_ += sees("\\\r\n") ? 3 : 2;
      } else if (std::isspace(static_cast<unsigned char>(peek())) != 0) {
        new_line_ |= peek() == '\n' || peek() == '\r';
        ++at_;
      } else {
        return;
      }
    }
  }

  HostToken::Kind read(Parts& parts) {
    const uint32_t begin = at_;
    if (std::isdigit(static_cast<unsigned char>(peek(peek() == '.' ? 1 : 0))) != 0) {
      while (may_be_in_word(peek()) || peek() == '.' || (language_ == c && peek() == '\'') ||
             ((peek() == '-' || peek() == '+') && text_[at_ - 1] == 'e')) {
        ++at_;
      }
      return HostToken::Kind::number;
    }
    while (may_be_in_word(peek()) || peek() == '$') {
      ++at_;
    }
    if (const std::optional<Quoting> quoting = open_string(text_.substr(begin, at_ - begin))) {
      read_string(*quoting, parts);
      return HostToken::Kind::string;
    }
    if (at_ > begin) {
      return HostToken::Kind::word;
    }
    if (starts_pattern()) {
      skip_pattern();
    } else {
      ++at_;
    }
    return HostToken::Kind::sign;
  }

  // A regular expression can hold quotes. It stands where an operand is expected.
  bool starts_pattern() const {
    return language_ == javascript && peek() == '/' &&
           (tokens_.empty() || follows(1, "return") ||
            (tokens_.back().kind == HostToken::Kind::sign && !follows(1, ")") && !follows(1, "]") &&
             !follows(1, "}") && !follows(1, "<")));
  }

  void skip_pattern() {
    bool in_class = false;
    for (++at_; at_ < text_.size() && peek() != '\n' && (in_class || peek() != '/');) {
      in_class = peek() == '[' || (in_class && peek() != ']');
      move_to(at_ + (peek() == '\\' ? 2 : 1));
    }
    move_to(at_ + (peek() == '/' ? 1 : 0));
  }

  // Moves past the opening quote, if there is one after `prefix`.
  std::optional<Quoting> open_string(std::string_view prefix) {
    if (language_ == rust && (prefix == "r" || prefix == "br" || prefix == "cr")) {
      const size_t quote = text_.find_first_not_of('#', at_);
      if (quote == std::string::npos || text_[quote] != '"' || quote - at_ > 255) {
        return std::nullopt;
      }
      const std::string close = '"' + std::string(quote - at_, '#');
      move_to(quote + 1);
      return Quoting{close, false, true, false};
    }
    const char quote = peek();
    if (language_ == c && quote == '"' && prefix.ends_with('R') && prefix.size() <= 3) {
      const std::string_view start = text_.substr(at_ + 1, 17);
      if (const size_t bracket = start.find('('); bracket != std::string::npos) {
        move_to(at_ + bracket + 2);
        return Quoting{')' + std::string(start.substr(0, bracket)) + '"', false, true, false};
      }
    }
    const bool is_lifetime = language_ == rust && quote == '\'' && may_be_in_word(peek(1)) &&
                             peek(2) != '\'' && static_cast<unsigned char>(peek(1)) < 0x80;
    const bool is_template = language_ == javascript && quote == '`';
    const std::string letters = in_lower_case(prefix.substr(0, 3));
    const bool is_prefix =
        language_ == javascript
            ? prefix.empty()
            : letters.size() < 3 && letters.find_first_not_of("bcflru8") == std::string::npos;
    if ((quote != '"' && quote != '\'' && !is_template) || is_lifetime || !is_prefix) {
      return std::nullopt;
    }
    Quoting quoting{.close = {quote},
                    .spans_lines = is_template || (language_ == rust && quote == '"')};
    if (is_template) {
      quoting.interpolation = "${";
      quoting.has_escapes = !(follows(1, "raw") && follows(3, "String"));
    } else if (language_ == python) {
      quoting.spans_lines = sees(std::string(3, quote));
      quoting.close.assign(quoting.spans_lines ? 3 : 1, quote);
      quoting.has_escapes = letters.find('r') == std::string::npos;
      quoting.interpolation = letters.find('f') == std::string::npos ? "" : "{";
    }
    at_ += static_cast<uint32_t>(quoting.close.size());
    return quoting;
  }

  void read_string(const Quoting& quoting, Parts& parts) {
    uint32_t verbatim = at_;
    const auto end_verbatim = [&](uint32_t end) {
      if (end > verbatim) {
        parts.push_back({StringPart::Kind::verbatim, {verbatim, end}, {}});
      }
    };
    const auto add = [&](StringPart::Kind kind, uint32_t begin, std::string text) {
      end_verbatim(begin);
      parts.push_back({kind, {begin, at_}, std::move(text)});
      verbatim = at_;
    };
    while (at_ < text_.size() && !sees(quoting.close) && (quoting.spans_lines || peek() != '\n')) {
      const uint32_t begin = at_;
      if (peek() == '\\' && quoting.has_escapes) {
        add(StringPart::Kind::escape, begin, read_escape());
      } else if (quoting.interpolation == "{" && (sees("{{") || sees("}}"))) {
        at_ += 2;
        add(StringPart::Kind::escape, begin, {text_[begin]});
      } else if (!quoting.interpolation.empty() && sees(quoting.interpolation) &&
                 depth_ < limits::directive_depth) {
        const auto inside = static_cast<uint32_t>(at_ + quoting.interpolation.size());
        std::vector<HostToken> ignored;
        const uint32_t end = HostLexer(text_, inside, language_, ignored, depth_ + 1).run();
        move_to(end + 1);
        add(StringPart::Kind::interpolation, begin,
            std::string(depth_ > 0 ? ""
                                   : without_blanks_around(text_.substr(inside, end - inside))));
      } else {
        move_to(at_ + (peek() == '\\' && quoting.backslash_guards ? 2 : 1));
      }
    }
    end_verbatim(at_);
    move_to(at_ + (sees(quoting.close) ? quoting.close.size() : 0));
  }

  uint32_t read_digits(size_t most, int base) {
    const std::string_view digits = text_.substr(at_, most);
    uint32_t value = 0;
    move_to(std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ptr -
            text_.data());
    return value;
  }

  static std::string in_utf8(uint32_t code) {
    std::array<uint8_t, U8_MAX_LENGTH> bytes{};
    size_t size = 0;
    const uint32_t valid = U_IS_SURROGATE(code) || code > 0x10FFFF ? 0xFFFD : code;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
    U8_APPEND_UNSAFE(bytes, size, valid);
    return {bytes.begin(), bytes.begin() + size};
  }

  std::string read_escape() {
    const char letter = peek(1);
    if (letter >= '0' && letter <= '7') {
      ++at_;
      return in_utf8(read_digits(language_ == rust ? 1 : 3, 8));
    }
    move_to(at_ + (sees("\\\r\n") ? 3 : 2));
    if (letter == '\n' || letter == '\r') {
      move_to(language_ == rust ? text_.find_first_not_of(" \t\r\n", at_) : at_);
      return {};
    }
    if (letter == 'u' && peek() == '{') {
      ++at_;
      const uint32_t code = read_digits(8, 16);
      move_to(at_ + (peek() == '}' ? 1 : 0));
      return in_utf8(code);
    }
    if (letter == 'x' || letter == 'u' || (letter == 'U' && language_ != javascript)) {
      const uint32_t code = read_digits(letter == 'x' ? 2 : letter == 'u' ? 4 : 8, 16);
      return letter == 'x' && language_ == c ? std::string{static_cast<char>(code)} : in_utf8(code);
    }
    if (const size_t known = std::string_view("ntrfvb").find(letter); known != std::string::npos) {
      return {"\n\t\r\f\v\b"[known]};
    }
    const bool keeps_backslash =
        language_ == python && letter != '\\' && letter != '"' && letter != '\'';
    return keeps_backslash ? std::string{'\\', letter} : std::string{letter};
  }

  std::string_view text_;
  uint32_t at_;
  HostLanguage language_;
  std::vector<HostToken>& tokens_;
  uint32_t depth_;  // In interpolations.
  bool new_line_ = true;
};

// `lower` is the tag in lower case.
std::string_view html_attribute(std::string_view tag, std::string_view lower,
                                std::string_view name) {
  const std::vector<Piece> pieces = solid_pieces(lower);
  for (size_t i = 1; i + 2 < pieces.size(); ++i) {
    if (pieces[i].text == name && pieces[i + 1].text == "=" && pieces[i - 1].text != "-") {
      const std::string_view value = tag.substr(pieces[i + 2].span.begin);
      return value[0] == '"' || value[0] == '\'' ? value.substr(1, value.find(value[0], 1) - 1)
                                                 : value.substr(0, value.find_first_of(" \t\r\n"));
    }
  }
  return {};
}

// A script element holds JavaScript or, with a type that browsers do not run, one string.
std::vector<HostToken> html_tokens(std::string_view text) {
  const std::string lower = in_lower_case(text);
  const auto next = [&](std::string_view what, size_t from) {
    return static_cast<uint32_t>(std::min(lower.find(what, from), lower.size()));
  };
  std::vector<HostToken> tokens;
  for (uint32_t at = next("<", 0); at < text.size(); at = next("<", at + 1)) {
    const std::string_view rest = std::string_view(lower).substr(at);
    if (rest.starts_with("<!--")) {
      at = next("-->", at);
    } else if (rest.starts_with("<script")) {
      const std::string_view tag = text.substr(at, next(">", at) - at);
      const auto begin = static_cast<uint32_t>(std::min(at + tag.size() + 1, text.size()));
      const Span body{begin, at = next("</script", begin)};
      const std::string type =
          in_lower_case(html_attribute(tag, rest.substr(0, tag.size()), "type"));
      if (type.empty() || type == "module" || type.ends_with("script")) {
        HostLexer(text.substr(0, body.end), body.begin, HostLanguage::javascript, tokens).run();
      } else {
        tokens.push_back({HostToken::Kind::string,
                          true,
                          text.substr(body.begin, body.size()),
                          body,
                          {{StringPart::Kind::verbatim, body, {}}},
                          html_attribute(tag, rest.substr(0, tag.size()), "id")});
      }
      tokens.push_back({.starts_line = true, .text = ";", .span = {body.end, body.end}});
    }
  }
  return tokens;
}

}  // namespace

std::span<const HostEnding> host_endings() {
  using enum HostLanguage;
  static constexpr HostEnding endings[] = {
      {".js", javascript}, {".mjs", javascript}, {".cjs", javascript}, {".jsx", javascript},
      {".ts", javascript}, {".mts", javascript}, {".tsx", javascript}, {".html", html},
      {".htm", html},      {".rs", rust},        {".py", python},      {".c", c},
      {".h", c},           {".cc", c},           {".cpp", c},          {".cxx", c},
      {".hpp", c},         {".vue", html},       {".svelte", html}};
  return endings;
}

std::optional<HostLanguage> host_language(std::string_view path) {
  const std::string lower = in_lower_case(path);
  for (const auto& [ending, language] : host_endings()) {
    if (lower.ends_with(ending)) {
      return language;
    }
  }
  return std::nullopt;
}

std::vector<HostToken> host_tokens(std::string_view text, HostLanguage language) {
  if (language == HostLanguage::html) {
    return html_tokens(text);
  }
  std::vector<HostToken> tokens;
  HostLexer(text, byte_order_mark_size(text), language, tokens).run();
  return tokens;
}

}  // namespace shadestep::linking

#include "compiler/link/host_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <numbers>

#include "compiler/link/pieces.h"

namespace shadestep::linking {
namespace {

// How many tokens from a string its name may be, and how often a constant's name may be assigned.
constexpr size_t host_reach = 64;

std::optional<std::string> printed_number(std::string_view literal, HostLanguage language) {
  std::string digits(literal);
  std::erase_if(digits, [](char c) { return c == '_' || c == '\''; });
  const bool is_hex = digits.starts_with("0x");
  const char* end = digits.data() + digits.size();
  const auto ends_well = [&](const char* rest) {
    return rest == end || std::string_view("uUif").find(*rest) != std::string::npos;
  };
  uint64_t whole = 0;
  if (const auto read =
          std::from_chars(digits.data() + (is_hex ? 2 : 0), end, whole, is_hex ? 16 : 10);
      read.ec == std::errc() && ends_well(read.ptr)) {
    return std::to_string(whole);
  }
  double real = 0;
  if (const auto read = std::from_chars(digits.data(), end, real);
      read.ec != std::errc() || !ends_well(read.ptr)) {
    return std::nullopt;
  }
  // JavaScript and Rust print 2.0 as 2.
  const std::string printed = fmt::format("{}", real);
  const bool keeps_point = language == HostLanguage::python || language == HostLanguage::c;
  return printed + (keeps_point && printed.find_first_of(".e") == std::string::npos ? ".0" : "");
}

// Bundlers give the text of an imported shader, often if `?raw` follows its name.
std::string shader_file_in(std::string_view quoted) {
  const std::string_view name = quoted.substr(1, std::min(quoted.find('?'), quoted.size() - 1) - 1);
  return std::string(name.ends_with(".wgsl") ? name : "");
}

class HostReader {
 public:
  HostReader(std::string_view text, HostLanguage language)
      : text_(text), language_(language), tokens_(host_tokens(text, language)) {
    match_brackets();
  }

  HostProgram read() {
    for (size_t i = 0; i < tokens_.size();) {
      i = is(i, string) ? read_string(i) : is_quoting_macro(i) ? read_quoted_code(i) : i + 1;
    }
    for (size_t i = 0; i < tokens_.size(); ++i) {
      read_assignment(i);
      read_parameters(i);
      read_file_import(i);
    }
    return std::move(program_);
  }

 private:
  using enum HostToken::Kind;
  using Parts = std::vector<StringPart>;
  static constexpr size_t none = SIZE_MAX / 2;

  // An index before the first token wraps round, and so is past the last.
  bool is(size_t i, HostToken::Kind kind) const {
    return i < tokens_.size() && tokens_[i].kind == kind;
  }
  bool is(size_t i, std::string_view text) const {
    return i < tokens_.size() && tokens_[i].text == text;
  }
  bool is_any(size_t i, std::initializer_list<std::string_view> texts) const {
    return std::ranges::any_of(texts, [&](std::string_view text) { return is(i, text); });
  }
  bool is_colon(size_t i) const { return is(i, ":") && !is(i - 1, ":") && !is(i + 1, ":"); }
  bool is_equals(size_t i) const {
    return is(i, "=") && !is_any(i + 1, {"=", ">"}) && !is_any(i - 1, {"=", "!"});
  }
  Span span_of(size_t begin, size_t end) const {
    return {tokens_[begin].span.begin, tokens_[end - 1].span.end};
  }
  std::string text_of(Span span) const {
    return std::string(text_.substr(span.begin, span.size()));
  }

  void match_brackets() {
    size_t open = none;
    closing_.resize(tokens_.size(), tokens_.size() - 1);
    for (size_t i = 0; i < tokens_.size(); ++i) {
      around_.push_back(open);
      if (is_any(i, {"(", "[", "{"})) {
        open = i;
      } else if (is_any(i, {")", "]", "}"}) && open != none) {
        closing_[open] = i;
        open = around_[open];
      }
      if (i > 0 && tokens_[i].starts_line && open == none && is(i, word) &&
          text_[tokens_[i].span.begin - 1] == '\n') {
        next_unindented_.resize(i, i);
      }
    }
    next_unindented_.resize(tokens_.size(), tokens_.size());
  }

  bool starts_statement(size_t i) const {
    return i == 0 || is(i - 1, ";") ||
           (tokens_[i].starts_line && !is_any(i - 1, {"(", "[", "{", ",", "=", ":", "+"}));
  }

  // Past a name with its members, calls and indices, or past an expression in parentheses.
  size_t end_of_operand(size_t i) const {
    i += is(i, word) || is(i, number) ? 1 : 0;
    while (true) {
      if (is_any(i, {"(", "["}) && !starts_statement(i)) {
        i = closing_[i] + 1;
      } else if (is(i, ".") && is(i + 1, word)) {
        i += 2;
      } else if (is(i, ":") && is(i + 1, ":") && is(i + 2, word)) {
        i += 3;
      } else {
        return i;
      }
    }
  }

  void add_operand(size_t begin, size_t end, Parts& parts) const {
    if (end == begin + 1 && is(begin, string)) {
      parts.insert(parts.end(), tokens_[begin].parts.begin(), tokens_[begin].parts.end());
    } else if (end > begin) {
      const bool converts = is(end - 3, "(") && is(end - 1, ")") && end >= begin + 4 &&
                            is_any(end - 4, {"str", "String", "to_string"});
      parts.push_back({StringPart::Kind::interpolation, span_of(begin, end),
                       text_of(converts ? tokens_[end - 2].span : span_of(begin, end))});
    }
  }

  // The first and past-the-last token of each item between brackets.
  std::vector<std::pair<size_t, size_t>> items_in(size_t open) const {
    std::vector<std::pair<size_t, size_t>> items;
    size_t begin = open + 1;
    for (size_t i = begin; i <= closing_[open];) {
      if (is(i, ",") || i == closing_[open]) {
        if (i > begin) {
          items.emplace_back(begin, i);
        }
        begin = i + 1;
      }
      i = (is_any(i, {"(", "[", "{"}) ? closing_[i] : i) + 1;
    }
    return items;
  }

  // Literals side by side, and anything that `+` joins to them.
  size_t read_sum(size_t i, Parts& parts) const {
    add_operand(i, i + 1, parts);
    for (++i;;) {
      const bool may_adjoin = language_ == HostLanguage::c ||
                              (language_ == HostLanguage::python && i < tokens_.size() &&
                               (!tokens_[i].starts_line || around_[i] != none));
      const bool is_macro = language_ == HostLanguage::c && is(i, word) &&
                            (is(i + 1, string) ||
                             (is(i + 1, ";") && tokens_[i].span.begin > tokens_[i - 1].span.end));
      const size_t begin = is(i, "+") ? i + 1 : i;
      if (begin == i && !is_macro && !(may_adjoin && is(i, string))) {
        return i;
      }
      i = is(begin, string) ? begin + 1 : end_of_operand(begin);
      add_operand(begin, i, parts);
    }
  }

  // The braces of Rust's `format!` and Python's `.format`. Its arguments start at item `first`.
  Parts formatted(const Parts& parts, size_t open, size_t first) const {
    std::map<std::string, std::string, std::less<>> arguments;
    const auto items = items_in(open);
    for (size_t n = first; n < items.size(); ++n) {
      const auto [begin, end] = items[n];
      const bool is_named = end > begin + 2 && is_equals(begin + 1);
      arguments[is_named ? std::string(tokens_[begin].text) : std::to_string(n - first)] =
          text_of(span_of(begin + (is_named ? 2 : 0), end));
    }
    Parts result;
    size_t position = 0;
    for (const StringPart& part : parts) {
      if (part.kind != StringPart::Kind::verbatim) {
        result.push_back(part);
        continue;
      }
      const std::string_view text = text_.substr(0, part.span.end);
      const auto next = [&](const char* signs, size_t from) {
        return static_cast<uint32_t>(std::min(text.find_first_of(signs, from), text.size()));
      };
      for (uint32_t at = part.span.begin; at < text.size();) {
        const uint32_t brace = next("{}", at);
        result.push_back({StringPart::Kind::verbatim, {at, brace}, {}});
        at = next("{}", brace + 1);
        if (at == text.size() || (text[brace] == '}' && at > brace + 1)) {
          result.push_back({StringPart::Kind::verbatim, {brace, at}, {}});
        } else if (text[at++] == text[brace]) {
          result.push_back({StringPart::Kind::escape, {brace, at}, {text[brace]}});
        } else {
          std::string key = text_of({brace + 1, at - 1});
          key.insert(0, key.empty() || key[0] == ':' ? std::to_string(position++) : "");
          const auto given = arguments.find(key);
          key.insert(0, key.find_first_of("0123456789") == 0 ? "argument" : "");
          result.push_back(
              {StringPart::Kind::interpolation,
               {brace, at},
               given == arguments.end() || given->second.size() > 256 ? key : given->second});
        }
      }
    }
    return result;
  }

  // Returns the token after the string and all that is joined to it.
  size_t read_string(size_t first) {
    Parts parts;
    size_t begin = first;
    size_t end = 0;
    const size_t open = around_[first];
    const size_t close = open == none ? none : closing_[open];
    const bool is_macro = is(open - 1, "!") && language_ == HostLanguage::rust;
    const bool is_joined = is(open, "[") && is(close + 1, ".") && is(close + 2, "join") &&
                           is(close + 4, string) && is(close + 5, ")") &&
                           tokens_[close + 4].parts.size() < 4;
    if (is_joined || (is_macro && is(open - 2, "concat"))) {
      for (const auto& [item, item_end] : items_in(open)) {
        add_operand(close + 4, is_joined && !parts.empty() ? close + 5 : 0, parts);
        if (is(item, string) && is(item + 1, "+")) {
          read_sum(item, parts);
        } else {
          add_operand(item, item_end, parts);
        }
      }
      begin = is_joined ? open : open - 2;
      end = close + (is_joined ? 6 : 1);
    } else if (is_macro && is_any(open - 2, {"format", "formatdoc"}) && first == open + 1) {
      parts = formatted(tokens_[first].parts, open, 1);
      begin = open - 2;
      end = close + 1;
    } else {
      while (is(begin - 1, "+") && is(begin - 2, word)) {
        begin -= 2;
        while (is(begin - 1, ".") && is(begin - 2, word)) {
          begin -= 2;
        }
      }
      for (size_t i = begin; i < first; i = end_of_operand(i) + 1) {
        add_operand(i, end_of_operand(i), parts);
      }
      if (language_ == HostLanguage::c && begin == first && is(first - 1, word) &&
          is(first - 2, "=")) {
        add_operand(--begin, first, parts);
      }
      end = read_sum(first, parts);
      const size_t wrapped = is(begin - 1, "(") && is(end, ")") && !is(begin - 2, word) ? 1 : 0;
      if (const size_t dot = end + wrapped;
          is(dot, ".") && is(dot + 1, "format") && is(dot + 2, "(")) {
        parts = formatted(parts, dot + 2, 0);
        begin -= wrapped;
        end = closing_[dot + 2] + 1;
      }
    }
    end = std::max(end, first + 1);
    strings_at_[begin] = {program_.strings.size(), end};
    const std::string_view id = tokens_[first].element_id;
    program_.strings.push_back(
        {std::string(id.empty() ? name_before(begin) : id), span_of(begin, end), std::move(parts)});
    return end;
  }

  // C programs have a macro such as `CODE(...)`, which makes a string of its arguments, and Rust
  // has `stringify!`. What is in one starts as only WGSL does.
  bool is_quoting_macro(size_t i) const {
    const bool is_in_c =
        language_ == HostLanguage::c && is(i, word) && is(i + 1, "(") &&
        (is(i + 2, "@") ||
         (is_any(i + 2, {"fn", "struct", "const", "var", "alias", "override", "enable"}) &&
          (is(i - 1, "=") || is(i - 1, "("))));
    return is_in_c || (language_ == HostLanguage::rust && is(i, "stringify") && is(i + 1, "!") &&
                       is(i + 2, "("));
  }

  size_t read_quoted_code(size_t first) {
    const size_t open = first + (is(first + 1, "!") ? 2 : 1);
    const size_t end = closing_[open] + 1;
    const Span code{tokens_[open].span.end,
                    std::max(tokens_[open].span.end, tokens_[end - 1].span.begin)};
    strings_at_[first] = {program_.strings.size(), end};
    program_.strings.push_back({std::string(name_before(first)),
                                span_of(first, end),
                                {{StringPart::Kind::verbatim, code, {}}}});
    return end;
  }

  // The token that an `=` assigns to, past any type.
  size_t target_of(size_t equals) const {
    for (size_t i = equals - 1; i < equals && equals - i < host_reach / 4; --i) {
      if (is_colon(i) && is(i - 1, word) && !tokens_[i + 1].starts_line &&
          (starts_statement(i - 1) || is_any(i - 2, {"const", "let", "var", "static", "mut"}))) {
        return i - 1;
      }
      if (is_any(i, {";", "{", "}", "(", ")", ",", "="}) || tokens_[i].starts_line) {
        break;
      }
    }
    return language_ == HostLanguage::c && is(equals - 1, "]") ? around_[equals - 1] - 1
                                                               : equals - 1;
  }

  // A shader module's `code` goes by its label, or by the variable that holds the module.
  std::string_view name_before(size_t begin) const {
    std::string_view key;
    for (size_t i = begin; i > 0 && begin - i < host_reach && !starts_statement(i);) {
      --i;
      if (is(i, "label") && !key.empty()) {
        for (size_t j = i + 2; j < std::min(i + 5, begin); ++j) {
          if (is(j, string) && tokens_[j].parts.size() == 1) {
            return text_.substr(tokens_[j].parts[0].span.begin, tokens_[j].parts[0].span.size());
          }
        }
      }
      const size_t name = is_equals(i)                         ? target_of(i)
                          : is_colon(i) || is(i - 2, "define") ? i - 1
                                                               : none;
      if (!is(name, word)) {
        continue;
      }
      if (key.empty() && is_any(name, {"code", "source"}) &&
          !is_any(name - 1, {"const", "let", "var"})) {
        key = tokens_[name].text;
      } else if (key.empty() || (is_equals(i) && around_[i] != around_[begin])) {
        return tokens_[name].text;
      }
    }
    return key;
  }

  bool ends_value(size_t i) const {
    return i >= tokens_.size() || is_any(i, {";", ",", "}", "as"}) ||
           (tokens_[i].starts_line && (!is(i, sign) || is_any(i, {"#", "@"})));
  }

  void read_value(size_t i, HostAssignment& assignment) const {
    const size_t wrapped = is(i, "(") && !strings_at_.contains(i) ? 1 : 0;
    const size_t tag = is(i, word) && is(i + 1, string) && !strings_at_.contains(i) ? 1 : 0;
    if (const auto found = strings_at_.find(i + wrapped + tag); found != strings_at_.end()) {
      const auto [index, end] = found->second;
      assignment.string = ends_value(end + wrapped) ? std::optional(index) : std::nullopt;
    } else if (is(i, "include_str") && is(i + 3, string) && ends_value(i + 5)) {
      assignment.file = shader_file_in(tokens_[i + 3].text);
    } else if (is_any(i, {"true", "false"}) && ends_value(i + 1)) {
      assignment.printed = tokens_[i].text;
    } else if (const size_t n = is(i, "-") ? i + 1 : i; is(n, number) && ends_value(n + 1)) {
      assignment.printed = printed_number(tokens_[n].text, language_);
      if (assignment.printed && n > i) {
        assignment.printed->insert(0, 1, '-');
      }
    }
  }

  void read_assignment(size_t i) {
    const bool is_define = is(i, "define") && is(i - 1, "#");
    const bool changes =
        is_any(i, {"+", "-", "*", "/"}) && (is(i + 1, "=") || is(i + 1, tokens_[i].text));
    const size_t name = is_define ? i + 1 : changes ? i - 1 : is_equals(i) ? target_of(i) : none;
    const size_t open = around_[i];
    // In parentheses, it names an argument or gives a parameter its default.
    if (!is(name, word) || is(name - 1, ".") || (is(open, "(") && !changes)) {
      return;
    }
    HostAssignment assignment{
        .scope = open == none ? Span{0, UINT32_MAX} : span_of(open, closing_[open] + 1),
        .declares = !changes && !tokens_[name].starts_line &&
                    (is(name - 1, word) || is_any(name - 1, {"*", ","}))};
    if (!changes) {
      read_value(is_define ? i + 2 : i + 1, assignment);
    }
    program_.assignments[std::string(tokens_[name].text)].push_back(std::move(assignment));
  }

  void read_file_import(size_t i) {
    if (is(i, "import") && is(i + 1, word) && is(i + 2, "from") && is(i + 3, string)) {
      program_.assignments[std::string(tokens_[i + 1].text)].push_back(
          {.scope = {0, UINT32_MAX},
           .declares = true,
           .file = shader_file_in(tokens_[i + 3].text)});
    }
  }

  // A function's parameters and a loop's variables hide constants of the same name.
  void read_parameters(size_t i) {
    const bool is_python = language_ == HostLanguage::python;
    const bool is_arrow = is(i, word) && is(i + 1, "=") && is(i + 2, ">");
    const bool is_loop = is(i - 1, "for") && is(i, word);
    if (is_arrow || is_loop) {
      hide(i, i + 1);
    } else if (is(i, "(") && !is_any(i - 1, {"if", "while", "switch", "match"})) {
      const size_t after = closing_[i] + 1;
      if (!is_any(i - 2, {"def", "fn", "function"}) && !(is(after, "=") && is(after + 1, ">")) &&
          (is_python || !is(after, "{"))) {
        return;
      }
      for (const auto& [begin, end] : items_in(i)) {
        size_t name = begin;
        while (name + 1 < end && is(name + 1, word) && !is_any(name + 1, {"of", "in"})) {
          ++name;
        }
        hide(name, after);
      }
    }
  }

  // The name is hidden in the body that starts at or soon after `from`.
  void hide(size_t name, size_t from) {
    size_t end = from;
    if (language_ == HostLanguage::python) {
      end = next_unindented_[name];
    } else {
      while (end < tokens_.size() && end - from < host_reach && !is_any(end, {"{", ";"})) {
        ++end;
      }
      end = is(end, "{") ? closing_[end] : end;
    }
    if (is(name, word)) {
      program_.assignments[std::string(tokens_[name].text)].push_back(
          {span_of(name, std::min(end + 1, tokens_.size())), true, true});
    }
  }

  std::string_view text_;
  HostLanguage language_;
  std::vector<HostToken> tokens_;
  std::vector<size_t> around_;           // For each token, the bracket that is open.
  std::vector<size_t> next_unindented_;  // For each token, the next one in the first column.
  std::vector<size_t> closing_;          // For each opening bracket.
  // By its first token, a string's index and the token after it.
  std::map<size_t, std::pair<size_t, size_t>> strings_at_;
  HostProgram program_;
};

}  // namespace

const HostAssignment* HostProgram::constant(std::string_view name, uint32_t offset) const {
  const auto found = assignments.find(name);
  if (found == assignments.end() || found->second.size() > host_reach) {
    return nullptr;
  }
  const bool has_one_plain_assignment =
      std::ranges::count(found->second, false, &HostAssignment::declares) == 1 &&
      std::ranges::none_of(found->second,
                           [](const HostAssignment& a) { return a.declares && !a.is_parameter; });
  const HostAssignment* nearest = nullptr;
  for (const HostAssignment& assignment : found->second) {
    if (!assignment.declares && !has_one_plain_assignment) {
      return nullptr;
    }
    if (assignment.scope.contains(offset)) {
      if (nearest != nullptr && nearest->scope == assignment.scope) {
        return nullptr;
      }
      nearest = nearest == nullptr || assignment.scope.size() < nearest->scope.size() ? &assignment
                                                                                      : nearest;
    }
  }
  return nearest;
}

std::optional<std::string> printed_literal(std::string_view expression, HostLanguage language) {
  if (expression == "Math.PI" || expression == "math.pi") {
    return fmt::format("{}", std::numbers::pi);
  }
  const std::vector<HostToken> tokens =
      host_tokens(expression, language == HostLanguage::html ? HostLanguage::javascript : language);
  return tokens.size() == 1 && tokens[0].kind == HostToken::Kind::number
             ? printed_number(expression, language)
             : std::nullopt;
}

std::string included_file(std::string_view expression) {
  const std::vector<HostToken> tokens = host_tokens(expression, HostLanguage::rust);
  const bool is_include = tokens.size() == 5 && tokens[0].text == "include_str" &&
                          tokens[3].kind == HostToken::Kind::string;
  return is_include ? shader_file_in(tokens[3].text) : "";
}

HostProgram read_host_program(std::string_view text, HostLanguage language) {
  return HostReader(text, language).read();
}

}  // namespace shadestep::linking

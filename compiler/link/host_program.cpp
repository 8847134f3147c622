#include "compiler/link/host_program.h"

#include <algorithm>

#include "compiler/link/host_constants.h"

namespace shadestep::linking {
namespace {

class HostStringReader : HostCode {
 public:
  using HostCode::HostCode;

  HostProgram read() && {
    for (size_t i = 0; i < tokens_.size();) {
      i = is(i, string) || is_file_macro(i) ? read_string(i)
          : is_quoting_macro(i)             ? read_quoted_code(i)
                                            : i + 1;
    }
    program_.assignments = read_host_constants(static_cast<HostCode&&>(*this), strings_at_);
    return std::move(program_);
  }

 private:
  using Parts = std::vector<StringPart>;

  // Rust's `include_str!("a.wgsl")`.
  bool is_file_macro(size_t i) const {
    return is_any(i, {"include_str", "include_wgsl"}) && is(i + 1, "!") && is(i + 3, string) &&
           is(i + 4, ")") && !shader_file_in(tokens_[i + 3].text).empty();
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

  // `split` makes parts of each stretch of plain text, which runs from `at` to the end of `text`.
  Parts split_text(const Parts& parts, const auto& split) const {
    Parts result;
    for (const StringPart& part : parts) {
      if (part.kind == StringPart::Kind::verbatim) {
        split(text_.substr(0, part.span.end), part.span.begin, result);
      } else {
        result.push_back(part);
      }
    }
    return result;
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
    size_t position = 0;
    return split_text(parts, [&](std::string_view text, uint32_t at, Parts& result) {
      const auto next = [&](const char* signs, size_t from) {
        return static_cast<uint32_t>(std::min(text.find_first_of(signs, from), text.size()));
      };
      while (at < text.size()) {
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
    });
  }

  bool are_strings(size_t begin, size_t end) const {
    return std::all_of(tokens_.data() + begin, tokens_.data() + end,
                       [](const HostToken& token) { return token.kind == string; });
  }

  // Python's `%`, whose right side runs from `begin` up to `end`. Only `%s`, `%d` and `%i` give an
  // argument as it is. Any other is a definition of its own.
  Parts percent_formatted(const Parts& parts, size_t begin, size_t end) const {
    const bool is_tuple = is(begin, "(") && closing_[begin] + 1 == end;
    const auto arguments = is_tuple ? items_in(begin) : std::vector{std::pair(begin, end)};
    size_t position = 0;
    return split_text(parts, [&](std::string_view text, uint32_t at, Parts& result) {
      const auto within = [&](size_t at) {
        return static_cast<uint32_t>(std::min(at, text.size()));
      };
      while (at < text.size()) {
        const uint32_t percent = within(text.find('%', at));
        result.push_back({StringPart::Kind::verbatim, {at, percent}, {}});
        const uint32_t key_end =
            text.substr(percent).starts_with("%(") ? within(text.find(')', percent)) : percent;
        at = within(within(text.find_first_not_of("0123456789.+- #", key_end + 1)) + 1);
        const std::string_view field = text.substr(percent, at - percent);
        if (field == "%%") {
          result.push_back({StringPart::Kind::escape, {percent, at}, "%"});
        } else if (!field.empty()) {
          const auto [first, last] =
              position < arguments.size() ? arguments[position] : std::pair(end, end);
          const bool is_plain = first < last && (field == "%s" || field == "%d" || field == "%i");
          result.push_back({StringPart::Kind::interpolation,
                            {percent, at},
                            is_plain            ? text_of(span_of(first, last))
                            : key_end > percent ? "argument_" + text_of({percent + 2, key_end})
                                                : "argument" + std::to_string(position)});
          ++position;
        }
      }
    });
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
    } else if (is_file_macro(first)) {
      end = first + 5;
      add_operand(first, end, parts);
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
      } else if (language_ == HostLanguage::python && is(dot, "%") &&
                 (wrapped == 1 || (begin == first && are_strings(first, end)))) {
        end = end_of_operand(dot + 1);
        parts = percent_formatted(parts, dot + 1, end);
        begin -= wrapped;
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

  StringPlaces strings_at_;
  HostProgram program_;
};

}  // namespace

std::string included_file(std::string_view expression) {
  if (!expression.starts_with("include_")) {
    return "";
  }
  const std::vector<HostToken> tokens = host_tokens(expression, HostLanguage::rust);
  const bool is_include = tokens.size() == 5 &&
                          (tokens[0].text == "include_str" || tokens[0].text == "include_wgsl") &&
                          tokens[3].kind == HostToken::Kind::string;
  return is_include ? shader_file_in(tokens[3].text) : "";
}

HostProgram read_host_program(std::string_view text, HostLanguage language) {
  return HostStringReader(text, language).read();
}

}  // namespace shadestep::linking

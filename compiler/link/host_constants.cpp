#include "compiler/link/host_constants.h"

#include <fmt/format.h>

#include <charconv>
#include <numbers>
#include <set>

namespace shadestep::linking {
namespace {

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

class HostConstantReader : HostCode {
 public:
  HostConstantReader(HostCode code, const StringPlaces& strings)
      : HostCode(std::move(code)), strings_at_(strings) {}

  HostAssignments read() {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      read_assignment(i);
      read_parameters(i);
      read_import(i);
      read_default_export(i);
      read_change_of_part(i);
    }
    for (const std::string_view name : changed_) {
      for (HostAssignment& assignment : assignments_[std::string(name)]) {
        assignment.parts.clear();
      }
    }
    return std::move(assignments_);
  }

 private:
  static constexpr Span whole_file{0, UINT32_MAX};

  void add(std::string_view name, HostAssignment assignment) {
    assignments_[std::string(name)].push_back(std::move(assignment));
  }

  bool ends_value(size_t i) const {
    i += is(i, "as") && is(i + 1, word) ? 2 : 0;
    return i >= tokens_.size() || is_any(i, {";", ",", "}"}) ||
           (tokens_[i].starts_line && (!is(i, sign) || is_any(i, {"#", "@"})));
  }

  // If the tokens from `begin` up to `end` are one number.
  std::optional<std::string> number_in(size_t begin, size_t end) const {
    const bool is_negative = is(begin, "-");
    if (end != begin + (is_negative ? 2 : 1) || !is(end - 1, number)) {
      return std::nullopt;
    }
    const std::optional<std::string> printed = printed_number(tokens_[end - 1].text, language_);
    return printed && is_negative ? "-" + *printed : printed;
  }

  // The numbers of JavaScript's `{x: 8}` or `[8, 8]`. A whole list prints as `8,8`.
  void read_parts(size_t open, HostAssignment& assignment) const {
    const bool is_list = is(open, "[");
    const auto items = items_in(open);
    std::string whole;
    bool has_all = is_list && !items.empty();
    for (size_t n = 0; n < items.size(); ++n) {
      const auto [begin, end] = items[n];
      if (is(begin, ".")) {
        return assignment.parts.clear();  // What `...` spreads may move or replace any of them.
      }
      const auto printed = number_in(is_list ? begin : is_colon(begin + 1) ? begin + 2 : end, end);
      if (printed) {
        assignment
            .parts[is_list ? fmt::format("[{}]", n) : fmt::format(".{}", tokens_[begin].text)] =
            *printed;
        whole += (whole.empty() ? "" : ",") + *printed;
      }
      has_all &= printed.has_value();
    }
    if (has_all) {
      assignment.parts[""] = whole;
    }
  }

  void read_value(size_t i, HostAssignment& assignment) const {
    const size_t wrapped = is(i, "(") && !strings_at_.contains(i) ? 1 : 0;
    const size_t tag = is(i, word) && is(i + 1, string) && !strings_at_.contains(i) ? 1 : 0;
    if (const auto found = strings_at_.find(i + wrapped + tag); found != strings_at_.end()) {
      const auto [index, end] = found->second;
      assignment.string = ends_value(end + wrapped) ? std::optional(index) : std::nullopt;
      return;
    }
    if (is_any(i, {"[", "{"})) {
      const bool is_script =
          language_ == HostLanguage::javascript || language_ == HostLanguage::html;
      if (is_script && ends_value(closing_[i] + 1)) {
        read_parts(i, assignment);
      }
      return;
    }
    size_t end = i + 1;
    while (end - i < host_reach && !ends_value(end)) {
      ++end;
    }
    if (i >= tokens_.size() || !ends_value(end)) {
      return;
    }
    const bool is_bool = end == i + 1 && is_any(i, {"true", "false"});
    assignment.printed = is_bool ? std::string(tokens_[i].text) : number_in(i, end);
    assignment.expression = span_of(i, end);
  }

  // `+=`, `<<=`, `++` and their kin.
  bool changes_in_place(size_t i) const {
    if (is_any(i, {"+", "-"}) && is(i + 1, tokens_[i].text)) {
      return true;
    }
    const bool is_doubled = is_any(i, {"<", ">", "*", "/"}) && is(i + 1, tokens_[i].text);
    return is_doubled ? is(i + 2, "=")
                      : is_any(i, {"+", "-", "*", "/", "%", "|", "&", "^"}) && is(i + 1, "=");
  }

  // `a = 1` or `a, b = 1, 2`. The last name is at `last`.
  void read_python_assignment(size_t last, size_t equals, Span scope) {
    size_t first = last;
    while (is(first - 1, ",") && is(first - 2, word) && !tokens_[first].starts_line) {
      first -= 2;
    }
    std::vector<size_t> values{equals + 1};
    for (size_t i = equals + 1;
         i < tokens_.size() && !tokens_[i].starts_line && !is_any(i, {";", "="});
         i = (is_any(i, {"(", "[", "{"}) ? std::max(closing_[i], i) : i) + 1) {
      if (is(i, ",")) {
        values.push_back(i + 1);
      }
    }
    for (size_t name = first; name <= last; name += 2) {
      HostAssignment assignment{.scope = scope};
      if (values.size() == (last - first) / 2 + 1) {
        read_value(values[(name - first) / 2], assignment);
      }
      add(tokens_[name].text, std::move(assignment));
    }
  }

  void read_assignment(size_t i) {
    const bool is_define = is(i, "define") && is(i - 1, "#");
    const bool changes = changes_in_place(i);
    const size_t changed = is(i - 1, word) || is(i + 1, "=") ? i - 1 : i + 2;
    const size_t name = is_define ? i + 1 : changes ? changed : is_equals(i) ? target_of(i) : none;
    const size_t open = around_[i];
    // In parentheses, it names an argument or gives a parameter its default.
    if (!is(name, word) || is(name - 1, ".") || (is(open, "(") && !changes)) {
      return;
    }
    HostAssignment assignment{
        .scope = open == none ? whole_file : span_of(open, closing_[open] + 1),
        .declares = !changes && !tokens_[name].starts_line &&
                    (is(name - 1, word) || is_any(name - 1, {"*", ","}))};
    if (language_ == HostLanguage::python && !changes) {
      return read_python_assignment(name, i, assignment.scope);
    }
    if (!changes) {
      read_value(is_define ? i + 2 : i + 1, assignment);
    }
    // A macro's text is pasted, so without parentheses it has no one value.
    if (is_define && !(is(i + 2, "(") && ends_value(closing_[i + 2] + 1))) {
      assignment.expression = {};
    }
    add(tokens_[name].text, std::move(assignment));
  }

  // `a.b = 1`, `a[0] += 1` or `a.push(1)`.
  void read_change_of_part(size_t i) {
    if (!is(i, word) || !(is(i + 1, "[") || (is(i + 1, ".") && is(i + 2, word)))) {
      return;
    }
    const size_t next = is(i + 1, "[") ? closing_[i + 1] + 1 : i + 3;
    if (is_equals(next) || changes_in_place(next) ||
        is_any(i + 2, {"push", "pop", "shift", "unshift", "splice", "fill", "sort", "reverse"})) {
      changed_.insert(tokens_[i].text);
    }
  }

  // JavaScript's `import a from "x"`, and `import {a, b as c} from "./x"`.
  void read_import(size_t i) {
    const size_t from = is(i + 1, "{") ? closing_[i + 1] + 1 : i + 2;
    if (!is(i, "import") || !is(from, "from") || !is(from + 1, string)) {
      return;
    }
    const std::string_view quoted = tokens_[from + 1].text;
    HostAssignment assignment{
        .scope = whole_file, .declares = true, .file = shader_file_in(quoted)};
    if (assignment.file.empty() && quoted.substr(1).starts_with('.')) {
      assignment.module = quoted.substr(1, quoted.size() - 2);
    }
    if (is(i + 1, word)) {
      assignment.exported = "default";
      return add(tokens_[i + 1].text, std::move(assignment));
    }
    constexpr size_t longest_path = 1024;  // Each name gets a copy.
    if (is(i + 1, "{") && quoted.size() <= longest_path) {
      for (const auto& [begin, end] : items_in(i + 1)) {
        assignment.exported = tokens_[begin].text;
        add(tokens_[end - 1].text, assignment);
      }
    }
  }

  void read_default_export(size_t i) {
    if (is(i, "export") && is(i + 1, "default")) {
      HostAssignment assignment{.scope = whole_file, .declares = true};
      read_value(i + 2, assignment);
      add("default", std::move(assignment));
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
      add(tokens_[name].text, {span_of(name, std::min(end + 1, tokens_.size())), true, true});
    }
  }

  const StringPlaces& strings_at_;
  HostAssignments assignments_;
  std::set<std::string_view> changed_;
};

}  // namespace

HostAssignments read_host_constants(HostCode code, const StringPlaces& strings) {
  return HostConstantReader(std::move(code), strings).read();
}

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

}  // namespace shadestep::linking

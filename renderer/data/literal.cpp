// Numbers in brackets, as programs print them and as source code has them:
//
//   {"color": [1, 0, 0], "range": 2.5}        Float32Array(3) [1, 0, 0]
//   array([[1., 0.], [0., 1.]], dtype=float32)        const vec3 up = vec3(0.0, 1.0, 0.0);
//
// The names of types are passed over, and the keys of objects name the series.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "renderer/data/limits.h"
#include "renderer/data/reading.h"

namespace shadestep::reading {
namespace {

constexpr std::string_view openers = "[({";
constexpr std::string_view closers = "])}";

bool is_among(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

// The size of a vector or a matrix, from a name such as `vec3f`, `ivec2`, `float4` or `mat4x3f`.
struct Constructor {
  size_t columns = 0;
  size_t rows = 0;

  static Constructor named(std::string_view name) {
    name.remove_prefix(name.find_last_of(":.") + 1);
    const size_t digit = std::min(name.find_first_of("234"), name.size());
    const std::string_view stem = name.substr(0, digit);
    const bool is_hlsl = (stem == "float" || stem == "int" || stem == "uint" || stem == "half") &&
                         name.size() == digit + 1;
    if (digit == name.size() || !(stem.ends_with("vec") || stem.ends_with("mat") || is_hlsl)) {
      return {};
    }
    const auto size = [&](size_t at) { return static_cast<size_t>(name[at] - '0'); };
    const bool has_rows = name.size() > digit + 2 && name[digit + 1] == 'x';
    return stem.ends_with("mat") ? Constructor{size(digit), size(digit + (has_rows ? 2 : 0))}
                                 : Constructor{1, size(digit)};
  }
};

class LiteralReader {
 public:
  explicit LiteralReader(std::string_view text) : text_(text) {}

  NumberTable read() {
    skip_declaration();
    list("", '\0', 0);
    for (size_t i = 0; i < table_.series.size(); ++i) {
      Series& series = table_.series[i];
      const Lists& lists = lists_[i];
      const bool is_even = lists.shortest == lists.longest;
      if (!is_even && !series.name.empty() && series.fault.empty()) {
        series.fault = fmt::format("'{:.40}' has lists of {} and of {} numbers", series.name,
                                   lists.shortest, lists.longest);
      }
      const bool holds_all = lists.count * lists.longest == series.numbers.size();
      series.columns = is_even && holds_all && lists.count > 1 ? lists.longest : 0;
    }
    return std::move(table_);
  }

 private:
  // The innermost lists of a series.
  struct Lists {
    size_t count = 0;
    size_t shortest = 0;
    size_t longest = 0;
  };
  // What a value turned out to be.
  struct Item {
    bool is_number = false;
    std::vector<std::string_view> keys;  // An object's, sorted.
  };

  size_t line() const {
    return 1 + static_cast<size_t>(std::ranges::count(text_.substr(0, at_), '\n'));
  }

  [[noreturn]] void unexpected(std::string_view word) const {
    if (word.starts_with("...") || word.starts_with("\u2026")) {
      refuse("line {} has '...' where numbers were left out; print or copy all of them", line());
    }
    if (word.empty() && at_ >= text_.size()) {
      refuse("it ends before its brackets are closed");
    }
    refuse("line {} has '{:.40}' in place of a number such as -1.5", line(),
           word.empty() ? text_.substr(at_, 1) : word);
  }

  // The next character that is no space or comment, or 0 at the end.
  char peek() {
    for (; at_ < text_.size(); ++at_) {
      const std::string_view rest = text_.substr(at_);
      if (rest[0] == '#' || rest.starts_with("//")) {
        at_ += std::min(rest.find_first_of("\r\n"), rest.size()) - 1;
      } else if (rest.starts_with("/*")) {
        at_ += std::min(rest.find("*/"), rest.size() - 2) + 1;
      } else if (rest.starts_with("\u00A0")) {
        ++at_;
      } else if (std::isspace(static_cast<unsigned char>(rest[0])) == 0) {
        return rest[0];
      }
    }
    return '\0';
  }

  bool take(char wanted) {
    const bool found = peek() == wanted;
    at_ += found && wanted != '\0' ? 1 : 0;
    return found;
  }

  // A number, a name, or what is between quotes. Empty before a bracket or a separator.
  std::string_view word() {
    const char first = peek();
    const size_t start = at_;
    if (first == '"' || first == '\'') {
      for (++at_; at_ < text_.size() && text_[at_] != first;) {
        at_ += text_[at_] == '\\' ? 2 : 1;
      }
      if (++at_ > text_.size()) {
        refuse("it ends inside quotes");
      }
      return text_.substr(start + 1, at_ - start - 2);
    }
    while (at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with("::")) {
        ++at_;
      } else if (is_among(rest[0], " \t\r\n,;:=<>[](){}\"'/") || rest.starts_with("\u00A0")) {
        break;
      }
      ++at_;
    }
    return text_.substr(start, at_ - start);
  }

  // Up to the next of `ends`, or a closing bracket, that is in no bracket itself.
  void skip_until(std::string_view ends) {
    for (size_t depth = 0; peek() != '\0';) {
      const char next = peek();
      if (depth == 0 && (is_among(next, ends) || is_among(next, closers))) {
        return;
      }
      depth = depth + (is_among(next, openers) ? 1 : 0) - (is_among(next, closers) ? 1 : 0);
      const size_t before = at_;
      word();
      at_ += at_ == before ? 1 : 0;
    }
  }

  void skip_declaration() {
    skip_until("=");
    at_ = take('=') ? at_ : 0;
  }

  // `name:`, `"name":`, or C's `.name =`. Python's `name=` is one too.
  std::optional<std::string_view> key() {
    const size_t start = at_;
    const std::string_view name = word();
    if (at_ > start && (take(':') || take('='))) {
      return name.substr(name.starts_with('.') ? 1 : 0);
    }
    at_ = start;
    return std::nullopt;
  }

  size_t series_at(const std::string& path) {
    const auto [found, is_new] = indices_.try_emplace(path, table_.series.size());
    if (is_new) {
      table_.series.push_back({path});
      lists_.emplace_back();
    }
    return found->second;
  }

  void note_list(const std::string& path, size_t length) {
    Lists& lists = lists_[series_at(path)];
    lists.shortest = lists.count++ == 0 ? length : std::min(lists.shortest, length);
    lists.longest = std::max(lists.longest, length);
  }

  // Records line up only if they all have the same keys.
  void check_alike(const Item& first, const Item& next) const {
    const auto [mine, theirs] = std::ranges::mismatch(first.keys, next.keys);
    if (mine != first.keys.end() || theirs != next.keys.end()) {
      const bool is_mine =
          theirs == next.keys.end() || (mine != first.keys.end() && *mine < *theirs);
      refuse("line {}: only some of the objects in a list have '{:.40}'", line(),
             is_mine ? *mine : *theirs);
    }
  }

  // Items up to `closer`. A key ends them: it is NumPy's `dtype=`, or a console's `length:`.
  Item list(const std::string& path, char closer, int depth) {
    Item first;
    size_t count = 0;
    bool only_numbers = true;
    for (; !take(closer); ++count) {
      if (depth > 0 && count > 0 && key()) {
        skip_until("");
        --count;
        continue;
      }
      const Item item = value(path, depth);
      first = count == 0 ? item : first;
      check_alike(first, item);
      only_numbers &= item.is_number;
      if (!take(',') && depth == 0) {
        take(';');
      }
    }
    if (closer == ')' && count == 1) {
      return first;
    }
    if (only_numbers && count > 0) {
      note_list(path, count);
    }
    return {};
  }

  Item object(const std::string& path, char closer, int depth) {
    std::vector<std::pair<std::string_view, size_t>> members;  // With where each value is.
    while (!take(closer)) {
      const std::optional<std::string_view> name = key();
      if (!name) {
        unexpected(word());
      }
      members.emplace_back(*name, at_);
      skip_until(",");
      take(',');
    }
    const size_t end = at_;
    // JSON.stringify writes a typed array as {"0": 1, "1": 2}, and so does pandas a column.
    const bool is_list = std::ranges::all_of(members, [](const auto& member) {
      return !member.first.empty() && without_ends(member.first, "0123456789").empty();
    });
    if (is_list) {
      std::ranges::sort(members, {},
                        [](const auto& member) { return std::pair(member.first.size(), member); });
    }
    Item whole;
    std::optional<Item> first;
    for (const auto& [name, place] : members) {
      at_ = place;
      const Item item =
          value(is_list ? path : fmt::format("{}{}{}", path, path.empty() ? "" : ".", name), depth);
      if (peek() != ',' && peek() != closer) {
        unexpected(word());
      }
      first = first.value_or(item);
      is_list ? check_alike(*first, item) : whole.keys.push_back(name);
    }
    if (is_list && first && first->is_number) {
      note_list(path, members.size());
    }
    std::ranges::sort(whole.keys);
    if (const auto twice = std::ranges::adjacent_find(whole.keys); twice != whole.keys.end()) {
      refuse("line {}: an object has '{:.40}' twice", line(), *twice);
    }
    at_ = end;
    return whole;
  }

  // `vec3(1)` is three ones, `mat2(1)` has them on its diagonal, and `vec3f()` is zeros.
  Item construct(const std::string& path, Constructor type, int depth) {
    const size_t index = series_at(path);
    const size_t before = table_.series[index].numbers.size();
    const Lists outer = lists_[index];
    list(path, ')', depth);
    std::vector<double>& numbers = table_.series[index].numbers;
    const size_t given = numbers.size() - before;
    const size_t size = type.columns * type.rows;
    if (given > 1 && given != size) {
      refuse("line {} gives {} numbers to a vector or matrix of {}", line(), given, size);
    }
    const double lone = given == 1 ? numbers.back() : 0;
    numbers.resize(before + size);
    for (size_t i = 0; given == 1 && i < size; ++i) {
      numbers[before + i] = type.columns == 1 || i / type.rows == i % type.rows ? lone : 0;
    }
    lists_[index] = outer;
    for (size_t column = 0; column < type.columns; ++column) {
      note_list(path, type.rows);
    }
    return {};
  }

  // The `(16)` of `Float32Array(16) [`, or the `[3]` of `float[3](`.
  bool skip_length(char opener, char closer, std::string_view followers) {
    const size_t start = at_;
    if (!take(opener) || !without_ends(word(), "0123456789").empty() || !take(closer) ||
        !is_among(peek(), followers)) {
      at_ = start;
    }
    return at_ != start;
  }

  void skip_template() {
    for (int depth = take('<') ? 1 : 0; depth > 0 && at_ < text_.size(); ++at_) {
      depth += text_[at_] == '<' ? 1 : text_[at_] == '>' ? -1 : 0;
    }
  }

  Item scalar(const std::string& path, std::string_view text, bool is_quoted) {
    std::optional<double> number = number_in_text(text);
    if (const size_t dot = text.find_last_of(".:"); !number && dot != std::string_view::npos) {
      // As in `-np.inf` and `f32::NAN`.
      number = number_in_text(text.substr(dot + 1));
      number = !number || std::isfinite(*number)
                   ? std::nullopt
                   : std::optional(text[0] == '-' ? -*number : *number);
    }
    const bool is_null = text == "null" || text == "None" || text == "undefined";
    if (!number && !is_null && !is_quoted) {
      unexpected(text);
    }
    Series& series = table_.series[series_at(path)];
    series.numbers.push_back(number.value_or(0));
    if (!number && series.fault.empty()) {
      series.fault = fmt::format(
          "line {} has '{:.40}' in place of a number such as -1.5{}", line(), text,
          is_null
              ? "; JSON writes it for NaN and infinities alike, so write \"NaN\" or \"Infinity\""
              : "");
    }
    return {.is_number = true};
  }

  Item value(const std::string& path, int depth) {
    if (++depth > limits::number_nesting) {
      refuse("its brackets nest more than {} deep", limits::number_nesting);
    }
    const bool is_quoted = is_among(peek(), "\"'");
    std::string_view name = word();
    name = name == "new" && !is_quoted ? word() : name;
    if (is_quoted || number_in_text(name)) {
      return scalar(path, name, is_quoted);
    }
    skip_template();
    name = !name.empty() && skip_length('[', ']', "(") ? "array" : name;
    skip_length('(', ')', "[{");
    const size_t bracket = openers.find(peek());
    if (bracket == std::string_view::npos) {
      return scalar(path, name, false);
    }
    if (name.find_first_of("+-*\xE2") != std::string_view::npos || name.starts_with('.') ||
        (bracket == 1 && !is_constructor(name))) {
      unexpected(name);
    }
    const size_t inside = ++at_;
    const bool has_keys = key().has_value();
    at_ = inside;
    if (has_keys) {
      return object(path, closers[bracket], depth);
    }
    const Constructor type =
        bracket == 1 && peek() != '[' ? Constructor::named(name) : Constructor{};
    return type.rows > 0 ? construct(path, type, depth) : list(path, closers[bracket], depth);
  }

  // A function such as `normalize` or `np.zeros` would not give the numbers that are written in it.
  // A struct's name starts with a capital.
  static bool is_constructor(std::string_view name) {
    constexpr std::string_view words[] = {"array", "tensor", "matrix", "float", "double", "half",
                                          "int",   "vec",    "mat",    "f32",   "f16",    "i32",
                                          "u32",   "dict",   "list",   "from",  "new"};
    const std::string_view last = name.substr(name.find_last_of(":.") + 1);
    return last.empty() || std::isupper(static_cast<unsigned char>(last[0])) != 0 ||
           std::ranges::any_of(words, [&](std::string_view word) { return last.find(word) <= 2; });
  }

  std::string_view text_;
  size_t at_ = 0;
  NumberTable table_;
  std::vector<Lists> lists_;  // One for each series.
  std::map<std::string, size_t> indices_;
};

}  // namespace

NumberTable read_literal(std::string_view text) { return LiteralReader(text).read(); }

}  // namespace shadestep::reading

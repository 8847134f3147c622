#include "renderer/scene/toml_patch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "renderer/scene/toml_outline.h"

namespace shadestep {
namespace {

std::string_view piece(std::string_view text, Span span) {
  return text.substr(span.begin, span.size());
}

bool starts_with(const TomlPath& path, const TomlPath& prefix) {
  return std::ranges::mismatch(path, prefix).in2 == prefix.end();
}

std::string dotted(const TomlPath& path) { return fmt::to_string(fmt::join(path, ".")); }

// Such as `1.0` and `1`, or 'a' and "a".
bool mean_the_same(std::string_view first, std::string_view second) {
  if (first == second) {
    return true;
  }
  const toml::table both = toml::parse(fmt::format("a = {}\nb = {}", first, second));
  const auto equal_as = [&]<typename T>(const T& /*type*/) {
    return both["a"].value<T>() && both["a"].value<T>() == both["b"].value<T>();
  };
  return equal_as(0.0) || equal_as(std::string());
}

// The text is outlined afresh after each change.
class TomlEditor {
 public:
  explicit TomlEditor(std::string text)
      : text_(std::move(text)), line_end_(toml_line_end(text_)), entries_(outline_toml(text_)) {}

  const std::string& text() const { return text_; }

  bool has_table(const TomlPath& path) const { return find_under(path) != nullptr; }
  bool has_value(const TomlPath& path) const { return find_value(path) != nullptr; }

  // Keys go before their header, or they would fall to the section above.
  void remove_table(const TomlPath& path) {
    const auto is_key_under = [&](const TomlEntry& entry) {
      return entry.kind != TomlKind::header && starts_with(entry.path, path);
    };
    while (const TomlEntry* entry = find(is_key_under)) {
      remove(*entry);
    }
    while (const TomlEntry* entry = find_under(path)) {
      remove(*entry);
    }
  }

  // It may be written out as a table.
  void remove_value(const TomlPath& path) {
    if (const TomlEntry* entry = find_value(path)) {
      remove(*entry);
    } else {
      remove_table(path);
    }
  }

  // `wanted` is an entry of `source`.
  void set(const TomlEntry& wanted, std::string_view source) {
    const TomlEntry* entry = find_value(wanted.path);
    if (entry == nullptr) {
      add(wanted.path, piece(source, wanted.value));
    } else if (entry->scalars.size() == wanted.scalars.size()) {
      replace(entry->value, with_scalars_of(*entry, wanted, source));
    } else {
      replace(entry->value, with_comments_of(*entry, piece(source, wanted.value)));
    }
  }

 private:
  template <typename Fits>
  const TomlEntry* find(const Fits& fits) const {
    const auto found = std::ranges::find_if(entries_, fits);
    return found == entries_.end() ? nullptr : &*found;
  }

  const TomlEntry* find_under(const TomlPath& path) const {
    return find([&](const TomlEntry& entry) { return starts_with(entry.path, path); });
  }

  const TomlEntry* find_value(const TomlPath& path) const {
    const std::string name = dotted(path);
    return find([&](const TomlEntry& entry) {
      return entry.kind == TomlKind::value && dotted(entry.path) == name;
    });
  }

  uint32_t clamped(size_t offset) const {
    return static_cast<uint32_t>(std::min(offset, text_.size()));
  }
  uint32_t after_spaces(uint32_t at) const { return clamped(text_.find_first_not_of(" \t", at)); }
  uint32_t before_spaces(uint32_t at) const {
    return at == 0 ? 0 : clamped(text_.find_last_not_of(" \t", at - 1) + 1);
  }

  void replace(Span span, std::string_view with) {
    text_.replace(span.begin, span.size(), with);
    entries_ = outline_toml(text_);
  }

  // Each with a line end.
  std::string comments_of(const TomlEntry& entry) const {
    std::string comments;
    for (const Span comment : entry.comments) {
      comments.append(piece(text_, comment)).append(line_end_);
    }
    return comments;
  }

  std::string with_comments_of(const TomlEntry& entry, std::string_view value) const {
    if (entry.comments.empty()) {
      return std::string(value);
    }
    return fmt::format("[ {}{}]", comments_of(entry),
                       value.starts_with('[') ? value.substr(1, value.size() - 2) : value);
  }

  std::string with_scalars_of(const TomlEntry& entry, const TomlEntry& wanted,
                              std::string_view source) const {
    std::string value;
    uint32_t done = entry.value.begin;
    for (size_t i = 0; i < wanted.scalars.size(); ++i) {
      const std::string_view old = piece(text_, entry.scalars[i]);
      const std::string_view scalar = piece(source, wanted.scalars[i]);
      value.append(piece(text_, {done, entry.scalars[i].begin}))
          .append(mean_the_same(old, scalar) ? old : scalar);
      done = entry.scalars[i].end;
    }
    return value.append(piece(text_, {done, entry.value.end}));
  }

  // A member goes with one comma. A line goes whole, unless it has comments.
  void remove(const TomlEntry& entry) {
    const uint32_t before = before_spaces(entry.whole.begin);
    const uint32_t after = after_spaces(entry.whole.end);
    if (entry.in_braces && text_[after] == ',') {
      replace({entry.whole.begin, after_spaces(after + 1)}, "");
    } else if (entry.in_braces) {
      replace({text_[before - 1] == ',' ? before - 1 : before, entry.whole.end}, "");
    } else if (text_[after] == '#') {
      replace({entry.whole.begin, after}, comments_of(entry));
    } else {
      replace({before, clamped(clamped(text_.find('\n', after)) + 1)}, comments_of(entry));
    }
  }

  // What a new key follows: the last entry of the innermost braces or section that it fits in.
  const TomlEntry* neighbour_for(const TomlPath& path) const {
    const TomlEntry* best = nullptr;
    for (const TomlEntry& entry : entries_) {
      const bool is_related = path.size() == 1 || entry.path.front() == path.front();
      if (is_related && entry.scope.size() < path.size() && starts_with(path, entry.scope) &&
          (best == nullptr || entry.scope.size() >= best->scope.size())) {
        best = &entry;
      }
    }
    return best;
  }

  void add(const TomlPath& path, std::string_view value) {
    const auto pair_in = [&](size_t scope) {
      std::string key;
      for (size_t i = scope; i < path.size(); ++i) {
        key += (i == scope ? "" : ".") + toml_key(path[i]);
      }
      return fmt::format("{} = {}", key, value);
    };
    const auto is_value_under = [&](const TomlEntry& entry) {
      return entry.kind == TomlKind::value && starts_with(entry.path, path);
    };
    if (find(is_value_under) == nullptr) {
      remove_table(path);  // An empty one would be in the way.
    }
    const TomlEntry* neighbour = neighbour_for(path);
    const TomlEntry* empty_braces = find([&](const TomlEntry& entry) {
      return entry.kind == TomlKind::inline_table && starts_with(path, entry.path) &&
             text_[after_spaces(entry.value.begin + 1)] == '}';
    });
    if (empty_braces != nullptr) {
      replace(empty_braces->value, fmt::format("{{ {} }}", pair_in(empty_braces->path.size())));
    } else if (neighbour == nullptr) {
      const uint32_t end = clamped(text_.size());
      replace({end, end},
              fmt::format("{0}{1}[{2}]{1}{3}{1}", text_.ends_with('\n') ? "" : line_end_, line_end_,
                          toml_key(path.front()), pair_in(1)));
    } else if (neighbour->in_braces) {
      replace({neighbour->whole.end, neighbour->whole.end},
              ", " + pair_in(neighbour->scope.size()));
    } else {
      const uint32_t end = clamped(text_.find_first_of("\r\n", neighbour->whole.end));
      const Span indent{before_spaces(neighbour->whole.begin), neighbour->whole.begin};
      replace({end, end}, fmt::format("{}{}{}", line_end_, piece(text_, indent),
                                      pair_in(neighbour->scope.size())));
    }
  }

  std::string text_;
  std::string_view line_end_;
  std::vector<TomlEntry> entries_;
};

// The text of each entry's value.
std::map<TomlPath, std::string_view> values_of(std::string_view text) {
  std::map<TomlPath, std::string_view> values;
  for (const TomlEntry& entry : outline_toml(text)) {
    values[entry.path] = piece(text, entry.value);
  }
  return values;
}

}  // namespace

std::string patch_toml(std::string text, std::string_view before, std::string_view after) {
  TomlEditor editor(std::move(text));
  const auto old_values = values_of(before);
  const auto new_values = values_of(after);
  for (const TomlEntry& old : outline_toml(before)) {
    const auto now = new_values.find(old.path);
    if (old.kind == TomlKind::header || (now != new_values.end() && now->second.starts_with('{'))) {
      continue;
    }
    const bool is_gone = now == new_values.end();
    if (is_gone || (now->second != piece(before, old.value) && !editor.has_value(old.path))) {
      editor.remove_value(old.path);
    }
  }
  for (const TomlEntry& wanted : outline_toml(after)) {
    const auto old = old_values.find(wanted.path);
    const bool changed = old == old_values.end() || old->second != piece(after, wanted.value);
    const bool goes_by_members = wanted.kind == TomlKind::inline_table &&
                                 editor.has_table(wanted.path) && !editor.has_value(wanted.path);
    if (changed && wanted.kind != TomlKind::header && !goes_by_members) {
      editor.set(wanted, after);
    }
  }
  return editor.text();
}

std::string without_toml_table(std::string text, std::string_view name) {
  TomlEditor editor(std::move(text));
  editor.remove_table({std::string(name)});
  return editor.text();
}

std::string_view toml_line_end(std::string_view text) {
  return text.find("\r\n") < text.find('\n') ? "\r\n" : "\n";
}

bool is_toml_without_keys(std::string_view text) try {
  return toml::parse(text).empty();
} catch (const toml::parse_error&) {
  return false;
}

std::string toml_key(std::string_view name) {
  const bool bare = !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
    return c == '_' || std::isalnum(c) != 0;
  });
  return bare ? std::string(name) : toml_string(name);
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool plain = c != '"' && c != '\\' && std::iscntrl(static_cast<unsigned char>(c)) == 0;
    quoted += plain ? std::string(1, c) : fmt::format("\\u{:04X}", int{c});
  }
  return quoted + '"';
}

}  // namespace shadestep

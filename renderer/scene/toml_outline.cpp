#include "renderer/scene/toml_outline.h"

#include <toml++/toml.h>

#include <algorithm>

namespace shadestep {
namespace {

class TomlScanner {
 public:
  explicit TomlScanner(std::string_view text)
      : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  std::vector<TomlEntry> scan() && {
    TomlPath section;
    for (skip_filler(); at_ < text_.size(); skip_filler()) {
      if (text_[at_] != '[') {
        take_pair(section, false);
        continue;
      }
      const uint32_t begin = at_;
      const uint32_t second_bracket = text_[at_ + 1] == '[' ? 1 : 0;
      at_ += 1 + second_bracket;
      section = take_key({});
      at_ += second_bracket;
      entries_.push_back(
          {.kind = TomlKind::header, .path = section, .scope = section, .whole = {begin, at_}});
    }
    return std::move(entries_);
  }

 private:
  void move_to(size_t offset) { at_ = static_cast<uint32_t>(std::min(offset, text_.size())); }

  // Spaces, line ends, commas and comments.
  void skip_filler() {
    while (true) {
      move_to(text_.find_first_not_of(" \t\r\n,", at_));
      if (!text_.substr(at_).starts_with('#')) {
        return;
      }
      const uint32_t begin = at_;
      move_to(text_.find_first_of("\r\n", at_));
      comments_.push_back({begin, at_});
    }
  }

  bool at_quote() const { return text_[at_] == '"' || text_[at_] == '\''; }

  void skip_string() {
    const char quote = text_[at_];
    const std::string triple(3, quote);
    const std::string fence = text_.substr(at_).starts_with(triple) ? triple : triple.substr(2);
    move_to(at_ + fence.size());
    while (!text_.substr(at_).starts_with(fence)) {
      at_ += quote == '"' && text_[at_] == '\\' ? 2U : 1U;
    }
    move_to(text_.find_first_not_of(quote, at_));
  }

  // With the `=` or `]` that ends it.
  TomlPath take_key(TomlPath path) {
    const uint32_t begin = at_;
    while (text_[at_] != '=' && text_[at_] != ']') {
      at_quote() ? skip_string() : move_to(at_ + 1);
    }
    const toml::table parsed = toml::parse(std::string(text_.substr(begin, at_ - begin)) + "=0");
    for (const toml::table* table = &parsed; table != nullptr;
         table = table->begin()->second.as_table()) {
      path.emplace_back(table->begin()->first.str());
    }
    ++at_;
    return path;
  }

  void take_scalars(std::vector<Span>& scalars) {
    const uint32_t begin = at_;
    if (text_[at_] == '{') {
      const size_t known = entries_.size();
      take_members({});
      entries_.resize(known);
      scalars.push_back({begin, at_});
      return;
    }
    if (text_[at_] != '[') {
      at_quote() ? skip_string() : move_to(text_.find_first_of(" \t\r\n,]}#", at_));
      scalars.push_back({begin, at_});
      return;
    }
    ++at_;
    for (skip_filler(); text_[at_] != ']'; skip_filler()) {
      take_scalars(scalars);
    }
    ++at_;
  }

  void take_members(const TomlPath& scope) {
    ++at_;
    for (skip_filler(); text_[at_] != '}'; skip_filler()) {
      take_pair(scope, true);
    }
    ++at_;
  }

  void take_pair(const TomlPath& scope, bool in_braces) {
    const uint32_t begin = at_;
    TomlEntry entry{.path = take_key(scope), .scope = scope, .in_braces = in_braces};
    skip_filler();
    entry.value.begin = at_;
    const auto first_comment = std::ssize(comments_);
    const auto place = std::ssize(entries_);
    if (text_[at_] == '{') {
      entry.kind = TomlKind::inline_table;
      take_members(entry.path);
    } else {
      take_scalars(entry.scalars);
    }
    entry.value.end = at_;
    entry.whole = {begin, at_};
    entry.comments.assign(comments_.begin() + first_comment, comments_.end());
    entries_.insert(entries_.begin() + place, std::move(entry));
  }

  std::string_view text_;
  uint32_t at_;
  std::vector<TomlEntry> entries_;
  std::vector<Span> comments_;
};

}  // namespace

std::vector<TomlEntry> outline_toml(std::string_view text) { return TomlScanner(text).scan(); }

}  // namespace shadestep

#include "compiler/text/safe_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>
#include <unordered_set>

namespace shadestep {
namespace {

constexpr std::string_view placeholder_mark = "Zq";

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool has_placeholder(std::string_view text) {
  return text.find(placeholder_mark) != std::string_view::npos;
}

// The length of the directive or attribute that `text` starts with, or 0. The words in those, such
// as `color` and `location`, hide no name.
size_t annotation_length(std::string_view text) {
  using Ends = std::pair<std::string_view, std::string_view>;
  static constexpr auto annotations = std::to_array<Ends>(
      {{"#", "\n"}, {"[[", "]]"}, {"layout(", ")"}, {"register(", ")"}, {"packoffset(", ")"}});
  for (const auto& [open, close] : annotations) {
    if (text.starts_with(open)) {
      return std::min(text.find(close), text.size());
    }
  }
  return 0;
}

// The words that the shader's own declarations and functions use for something else than its
// names. A blank line ends each of those. SPIRV-Cross's helpers have scopes of their own, and so
// has whatever follows a dot.
std::unordered_set<std::string> foreign_words(std::string_view text) {
  std::unordered_set<std::string> found;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find("\n\n"));
    for (const std::string_view word : words_in(has_placeholder(part) ? part : "")) {
      const auto at = static_cast<size_t>(word.data() - part.data());
      if (!has_placeholder(word) && !part.substr(0, at).ends_with('.')) {
        found.emplace(word);
      }
    }
    text.remove_prefix(std::min(part.size() + 2, text.size()));
  }
  return found;
}

// All three languages want ASCII with no `__`, and keep some prefixes for themselves.
std::string legal_spelling(std::string_view name) {
  constexpr size_t longest = 250;
  static constexpr auto prefixes =
      std::to_array<std::string_view>({"gl_", "GL_", "spv", "Spv", "SPIRV_", "METAL_", "VULKAN"});
  const bool prefixed =
      std::ranges::any_of(prefixes, [&](std::string_view each) { return name.starts_with(each); });
  std::string result = prefixed ? "_" : "";
  for (const char c : name.substr(0, longest)) {
    const char kept = is_word_character(c) ? c : '_';
    if (kept != '_' || !result.ends_with('_')) {
      result += kept;
    }
  }
  return result == "_" ? "name" : result;
}

ChosenName::Obstacle obstacle_to(const std::string& name, bool is_global,
                                 const ReservedWords& reserved) {
  using enum ChosenName::Obstacle;
  return legal_spelling(name) != name                   ? spelling
         : reserved.keywords.contains(name)             ? keyword
         : is_global && reserved.library.contains(name) ? library
                                                        : taken;
}

}  // namespace

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    size_t length = annotation_length(text);
    if (length == 0 && is_word_character(text.front())) {
      length =
          static_cast<size_t>(std::ranges::find_if_not(text, is_word_character) - text.begin());
      words.push_back(text.substr(0, length));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return words;
}

std::string SafeNames::placeholder(const std::string& name, Role role) {
  const size_t number =
      numbers_.try_emplace({name, role == Role::type}, names_.size()).first->second;
  if (number == names_.size()) {
    names_.push_back({name});
  }
  names_[number].is_global = names_[number].is_global || role != Role::local_or_member;
  return fmt::format("{}{}Z", placeholder_mark, number);
}

SafeNames::Name SafeNames::spell_out(std::string_view word) const {
  Name result;
  while (has_placeholder(word)) {
    const size_t at = word.find(placeholder_mark);
    size_t number = 0;
    std::from_chars(word.data() + at + placeholder_mark.size(), word.data() + word.size(), number);
    result.text.append(word.substr(0, at)).append(names_.at(number).text);
    result.is_global = result.is_global || names_[number].is_global;
    word.remove_prefix(word.find('Z', at + 1) + 1);
  }
  result.text.append(word);
  return result;
}

RestoredText SafeNames::restore(std::string_view text, const ReservedWords& reserved) const {
  std::vector<std::string_view> uses = words_in(text);
  std::erase_if(uses, [](std::string_view word) { return !has_placeholder(word); });

  std::unordered_set<std::string> taken = foreign_words(text);
  const auto take = [&](const std::string& name, bool is_global) {
    return !reserved.keywords.contains(name) && !(is_global && reserved.library.contains(name)) &&
           taken.insert(name).second;
  };
  // Names that can stay as the user wrote them have the first choice.
  std::unordered_map<std::string_view, ChosenName> chosen;
  for (const std::string_view word : uses) {
    if (!chosen.contains(word) && word.find('Z', 1) == word.size() - 1) {
      const Name name = spell_out(word);
      if (legal_spelling(name.text) == name.text && take(name.text, name.is_global)) {
        chosen[word] = {name.text};
      }
    }
  }

  std::unordered_map<std::string, uint32_t> suffixes;
  std::string result;
  size_t copied = 0;
  for (const std::string_view word : uses) {
    const auto [choice, is_new] = chosen.try_emplace(word);
    if (is_new) {
      const Name name = spell_out(word);
      const std::string stem = legal_spelling(name.text);
      std::string free = stem;
      while (!take(free, name.is_global)) {
        free = fmt::format("{}{}{}", stem, stem.ends_with('_') ? "" : "_", ++suffixes[stem]);
      }
      choice->second = {free, free == name.text ? ChosenName::Obstacle::none
                                                : obstacle_to(name.text, name.is_global, reserved)};
    }
    const auto at = static_cast<size_t>(word.data() - text.data());
    result.append(text.substr(copied, at - copied)).append(choice->second.text);
    copied = at + word.size();
  }
  result.append(text.substr(copied));
  return {std::move(result), std::move(chosen)};
}

}  // namespace shadestep

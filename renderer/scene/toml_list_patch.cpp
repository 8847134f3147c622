// Carries changes over into a list of tables. A table has no name to be known by, so each is
// matched with the one that is most like it.

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>

#include "renderer/scene/toml_outline.h"
#include "renderer/scene/toml_patch.h"

namespace shadestep {
namespace {

using TableTexts = std::span<const std::string>;
using Matches = std::vector<std::optional<size_t>>;

uint32_t start_of_line(std::string_view text, uint32_t at) {
  return at == 0 ? 0 : static_cast<uint32_t>(text.rfind('\n', at - 1) + 1);
}

uint32_t start_of_next_line(std::string_view text, uint32_t at) {
  return static_cast<uint32_t>(std::min(text.find('\n', at), text.size() - 1) + 1);
}

bool is_comment_line(std::string_view text, uint32_t start) {
  const size_t first = text.find_first_not_of(" \t", start);
  return first != std::string_view::npos && text[first] == '#';
}

// The whole lines of each table, with the comments right above and below it. One that touches two
// tables goes with the second.
std::vector<Span> table_lines(std::string_view text, std::string_view name) {
  std::vector<Span> tables;
  uint32_t done = 0;  // The end of the last entry's line.
  bool follows_table = false;
  const auto take_comments_before = [&](uint32_t end) {
    while (follows_table && tables.back().end < end && is_comment_line(text, tables.back().end)) {
      tables.back().end = start_of_next_line(text, tables.back().end);
    }
  };
  for (const TomlEntry& entry : outline_toml(text)) {
    if (entry.in_braces) {
      continue;
    }
    uint32_t begin = start_of_line(text, entry.whole.begin);
    while (begin > done && is_comment_line(text, start_of_line(text, begin - 1))) {
      begin = start_of_line(text, begin - 1);
    }
    take_comments_before(begin);
    done = start_of_next_line(text, entry.whole.end);
    follows_table = entry.path.front() == name;
    if (follows_table && entry.path.size() == 1) {
      tables.push_back({begin, done});
    } else if (follows_table) {
      tables.back().end = done;
    }
  }
  take_comments_before(static_cast<uint32_t>(text.size()));
  return tables;
}

// But for the header's.
std::set<std::string_view> lines_of(std::string_view table) {
  std::set<std::string_view> lines;
  for (uint32_t at = start_of_next_line(table, 0); at < table.size();) {
    const uint32_t next = start_of_next_line(table, at);
    lines.insert(table.substr(at, next - at));
    at = next;
  }
  return lines;
}

// For each table, the one of `others` that it comes from: the same, the most alike, or the one that
// is left in its place.
Matches match_tables(TableTexts tables, TableTexts others) {
  Matches matches(tables.size());
  std::vector<bool> taken(others.size());
  const auto match_where = [&](const auto& fits) {
    for (size_t i = 0; i < tables.size(); ++i) {
      for (size_t j = 0; j < others.size() && !matches[i]; ++j) {
        if (!taken[j] && fits(i, j)) {
          matches[i] = j;
          taken[j] = true;
        }
      }
    }
  };
  match_where([&](size_t i, size_t j) { return i == j && tables[i] == others[j]; });
  match_where([&](size_t i, size_t j) { return tables[i] == others[j]; });

  std::vector<std::set<std::string_view>> their_lines;
  std::ranges::transform(others, std::back_inserter(their_lines), lines_of);
  struct Likeness {
    ptrdiff_t lines;
    size_t table;
    size_t other;
  };
  std::vector<Likeness> likenesses;
  for (size_t i = 0; i < tables.size(); ++i) {
    const std::set<std::string_view> lines = lines_of(tables[i]);
    for (size_t j = 0; j < others.size() && !matches[i]; ++j) {
      const auto is_shared = [&](std::string_view line) { return their_lines[j].contains(line); };
      likenesses.push_back({std::ranges::count_if(lines, is_shared), i, j});
    }
  }
  std::ranges::stable_sort(likenesses, std::greater{}, &Likeness::lines);
  for (const auto& [lines, i, j] : likenesses) {
    if (lines > 0 && !matches[i] && !taken[j]) {
      matches[i] = j;
      taken[j] = true;
    }
  }
  match_where([](size_t i, size_t j) { return i == j; });
  return matches;
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string changed;
  for (const char c : text) {
    changed += c == '\n' ? line_end : std::string_view(&c, 1);
  }
  return changed;
}

}  // namespace

std::string patch_toml_list(std::string text, std::string_view name, const TomlLists& lists) {
  if (std::ranges::equal(lists.before, lists.after)) {
    return text;
  }
  const std::string line_end(toml_line_end(text));
  text += text.ends_with('\n') ? "" : line_end;
  const std::vector<Span> places = table_lines(text, name);
  const auto table_at = [&](size_t i) { return text.substr(places[i].begin, places[i].size()); };
  const Matches to_before = match_tables(lists.after, lists.before);
  const Matches to_present = match_tables(lists.before, lists.present);

  // The tables that stay, in their new order, each with the new ones that follow it.
  std::vector<size_t> sources;
  std::vector<size_t> old_order;
  std::vector<std::string> kept;
  std::string first;
  for (size_t i = 0; i < lists.after.size(); ++i) {
    const std::optional<size_t> before = to_before[i];
    if (const std::optional<size_t> present = before ? to_present[*before] : std::nullopt) {
      sources.push_back(*present);
      old_order.push_back(*before);
      kept.push_back(patch_toml(table_at(*present), lists.before[*before], lists.after[i]));
    } else if (!before || lists.before[*before] != lists.after[i]) {
      (kept.empty() ? first : kept.back()) += line_end + with_line_ends(lists.after[i], line_end);
    }
  }
  if (kept.empty()) {
    text += first;
  } else if (!first.empty()) {
    kept[0] = first.substr(line_end.size()) + line_end + kept[0];
  }
  if (!std::ranges::is_sorted(old_order)) {
    std::ranges::sort(sources);
  }

  for (size_t i = places.size(); i-- > 0;) {
    Span place = places[i];
    std::string table = table_at(i);
    if (const auto source = std::ranges::find(sources, i); source != sources.end()) {
      table = kept[static_cast<size_t>(source - sources.begin())];
    } else if (std::ranges::count(to_present, std::optional(i)) > 0) {
      table = without_toml_table(table, name);
    }
    if (table.empty() && text.substr(0, place.begin).ends_with('\n' + line_end)) {
      place.begin -= static_cast<uint32_t>(line_end.size());
    }
    text.replace(place.begin, place.size(), table);
  }
  return text;
}

}  // namespace shadestep

#include "compiler/print/line_diff.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "compiler/source/longest_rise.h"

namespace shadestep {
namespace {

using TextPieces = std::span<const std::string_view>;

// A line so common that it could make more pairs than this lines nothing up.
constexpr size_t most_equal_pairs = 16U << 20U;

// Hunt and Szymanski's way: the longest rising run among the pairs of equal lines.
std::vector<LongestRise::Match> common_subsequence(TextPieces before, TextPieces after) {
  std::unordered_map<std::string_view, std::vector<uint32_t>> places;
  for (uint32_t line = 0; line < after.size(); ++line) {
    places[after[line]].push_back(line);
  }
  LongestRise rise;
  for (uint32_t line = 0; line < before.size(); ++line) {
    const auto found = places.find(before[line]);
    if (found == places.end() || found->second.size() * before.size() > most_equal_pairs) {
      continue;
    }
    for (const uint32_t place : std::views::reverse(found->second)) {
      rise.add({line, place});
    }
  }
  return rise.matches();
}

std::vector<std::string_view> unindented_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines.push_back(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

std::vector<std::string_view> words_between_spaces(std::string_view line) {
  std::vector<std::string_view> words;
  for (const auto word : std::views::split(line, ' ')) {
    if (!word.empty()) {
      words.emplace_back(word.begin(), word.end());
    }
  }
  return words;
}

// `word` lies in `text`. Neighbours in a line share a mark.
void mark_word(std::vector<Mark>& marks, std::string_view text, std::string_view word) {
  const auto begin = static_cast<uint32_t>(word.data() - text.data());
  if (marks.empty() || marks.back().span.end + 1 != begin || text[begin - 1] != ' ') {
    marks.push_back({{begin, begin}});
  }
  marks.back().span.end = begin + static_cast<uint32_t>(word.size());
}

}  // namespace

std::vector<DiffRow> align_lines(TextPieces before, TextPieces after) {
  std::vector<DiffRow> rows;
  uint32_t next_before = 0;
  uint32_t next_after = 0;
  const auto add_rows_until = [&](size_t end_before, size_t end_after) {
    while (next_before < end_before || next_after < end_after) {
      DiffRow& row = rows.emplace_back();
      row.before = next_before < end_before ? std::optional(next_before++) : std::nullopt;
      row.after = next_after < end_after ? std::optional(next_after++) : std::nullopt;
      row.changed = !row.before || !row.after || before[*row.before] != after[*row.after];
    }
  };
  const auto head = static_cast<size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  size_t tail = 0;
  while (head + tail < std::min(before.size(), after.size()) &&
         before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) {
    ++tail;
  }
  const auto middle = [&](TextPieces all) { return all.subspan(head, all.size() - head - tail); };
  for (const LongestRise::Match& pair : common_subsequence(middle(before), middle(after))) {
    add_rows_until(head + pair.before, head + pair.after);
    add_rows_until(head + pair.before + 1, head + pair.after + 1);
  }
  add_rows_until(before.size() - tail, after.size() - tail);
  add_rows_until(before.size(), after.size());
  return rows;
}

ListingDiff diff_listings(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> lines_before = unindented_lines(before);
  const std::vector<std::string_view> lines_after = unindented_lines(after);
  ListingDiff diff{align_lines(lines_before, lines_after)};
  for (const DiffRow& row : diff.rows) {
    if (!row.changed) {
      continue;
    }
    const auto went = words_between_spaces(row.before ? lines_before[*row.before] : "");
    const auto came = words_between_spaces(row.after ? lines_after[*row.after] : "");
    for (const DiffRow& word : align_lines(went, came)) {
      if (word.changed && word.before) {
        mark_word(diff.marks_before, before, went[*word.before]);
      }
      if (word.changed && word.after) {
        mark_word(diff.marks_after, after, came[*word.after]);
      }
    }
  }
  return diff;
}

}  // namespace shadestep

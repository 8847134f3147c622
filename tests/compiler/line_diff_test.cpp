#include "compiler/print/line_diff.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace shadestep::test {
namespace {

size_t longest_common(std::span<const std::string_view> a, std::span<const std::string_view> b) {
  std::vector<size_t> row(b.size() + 1);
  for (const std::string_view line : a) {
    const std::vector<size_t> above = row;
    for (size_t i = 0; i < b.size(); ++i) {
      row[i + 1] = line == b[i] ? above[i] + 1 : std::max(above[i + 1], row[i]);
    }
  }
  return row.back();
}

TEST_CASE("line diff: each line has one row, in order, and as many as can be are unchanged") {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  const auto some_lines = [&] {
    std::vector<std::string_view> lines(random() % 12);
    std::ranges::generate(lines, [&] { return std::string_view("abcd").substr(random() % 4, 1); });
    return lines;
  };
  for (int round = 0; round < 300; ++round) {
    const std::vector<std::string_view> before = some_lines();
    const std::vector<std::string_view> after = some_lines();
    size_t lines_before = 0;
    size_t lines_after = 0;
    size_t kept = 0;
    for (const DiffRow& row : align_lines(before, after)) {
      REQUIRE((!row.before || *row.before == lines_before++));
      REQUIRE((!row.after || *row.after == lines_after++));
      REQUIRE((row.changed || before[row.before.value()] == after[row.after.value()]));
      kept += row.changed ? 0 : 1;
    }
    REQUIRE(lines_before == before.size());
    REQUIRE(lines_after == after.size());
    REQUIRE(kept == longest_common(before, after));
  }
}

TEST_CASE("line diff: listings differ in their words, and not in their indentation") {
  constexpr std::string_view after = "same\n%2 = OpPhi %a %b %last\n";
  const ListingDiff diff = diff_listings("   same\n%2 = OpLoad %last\n", after);
  REQUIRE(diff.rows.size() == 2);
  CHECK_FALSE(diff.rows[0].changed);
  CHECK(diff.marks_before.size() == 1);
  REQUIRE(diff.marks_after.size() == 1);
  const Span marked = diff.marks_after[0].span;
  CHECK(after.substr(marked.begin, marked.size()) == "OpPhi %a %b");
}

}  // namespace
}  // namespace shadestep::test

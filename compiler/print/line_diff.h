// The difference between two texts that share no nodes, found by matching the text itself.

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compiler/print/diff.h"

namespace shadestep {

// By their longest common subsequence. Between equal lines, what went stands beside what came.
std::vector<DiffRow> align_lines(std::span<const std::string_view> before,
                                 std::span<const std::string_view> after);

// Two listings, whose indentation does not count.
struct ListingDiff {
  std::vector<DiffRow> rows;
  std::vector<Mark> marks_before;  // The words that differ, with no reasons.
  std::vector<Mark> marks_after;
};

ListingDiff diff_listings(std::string_view before, std::string_view after);

}  // namespace shadestep

// Which lanes a name in a file stands for.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "renderer/inputs/table_layout.h"

namespace shadestep {

enum class Likeness : uint8_t {
  none,
  numbered,  // As `loose`, by a digit at the end, which may well count from 1.
  loose,     // But for case and punctuation: `Pos X`.
  variant,   // `color.r` for `color.x`, or with more or less of the path.
  exact,
};

struct NamedLanes {
  Likeness likeness = Likeness::none;
  std::vector<std::pair<const TablePart*, const TableLane*>>
      lanes;  // All that are as like, in order.
};

// For each name. That of a vector, a matrix, an array or a struct stands for all that is in it.
std::vector<NamedLanes> lanes_named(std::span<const std::string> names, const TableLayout& layout);

}  // namespace shadestep

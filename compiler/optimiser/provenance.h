// Follows instructions through a pass of SPIRV-Tools. The library keeps ids, and copies line
// numbers with the instructions that it copies. So each instruction is given its own position as
// its line.

#pragma once

#include <set>

#include "compiler/optimiser/indexed.h"

namespace shadestep::optimiser {

// A module after a pass, as SpirvModule has these two.
struct Traced {
  std::vector<uint32_t> words;
  std::vector<Position> sources;

  void add(std::span<const uint32_t> instruction, Position source);
};

// The module with such lines in place of its own, and with these loops asking to be unrolled.
std::vector<uint32_t> mark_positions(const IndexedModule& input,
                                     const std::set<uint32_t>& unrolled);
// What a pass made of that, with no marks and no line numbers. A new phi's source is its variable.
Traced read_marks(const IndexedModule& input, std::span<const uint32_t> output);
// Gives each instruction the line number of its source, if the input had any.
Traced restore_lines(const IndexedModule& input, const Traced& output);

}  // namespace shadestep::optimiser

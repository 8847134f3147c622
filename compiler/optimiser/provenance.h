// Follows instructions through a pass of SPIRV-Tools. The library keeps ids, and copies line
// numbers with the instructions that it copies. So each instruction is given its own position as
// its line.

#pragma once

#include <set>

#include "compiler/spirv/indexed_module.h"

namespace shadestep::optimiser {

using spirv::Id;
using spirv::IndexedInstruction;
using spirv::IndexedModule;
using spirv::Position;

// A module after a pass, with the source of each instruction, as in SpirvModule.
struct SourcedModule {
  std::vector<uint32_t> words;
  std::vector<Position> sources;

  void add(std::span<const uint32_t> instruction, Position source);
};

// The module with such lines in place of its own, and with these loops asking to be unrolled.
std::vector<uint32_t> mark_positions(const IndexedModule& input,
                                     const std::set<uint32_t>& unrolled);
// What a pass made of that, with no marks and no line numbers. A new phi's source is its variable.
SourcedModule read_marks(const IndexedModule& input, std::span<const uint32_t> output);
// Gives each instruction the line number of its source, if the input had any.
SourcedModule restore_lines(const IndexedModule& input, const SourcedModule& output);

}  // namespace shadestep::optimiser

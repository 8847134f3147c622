// The exact difference that a pass of the optimiser made. It comes from ids and provenance, with no
// text matching. Names and line numbers are left out.

#pragma once

#include "compiler/optimiser/passes.h"
#include "compiler/text/target_text.h"

namespace shadestep {

// By the positions of instructions. A row that has both sides is one instruction.
std::vector<DiffRow> match_instructions(const SpirvModule& before, const SpirvModule& after);

struct InstructionSide {
  std::string text;
  // For each line: its number in the whole listing, and its node.
  std::vector<uint32_t> numbers;
  std::vector<Node> origins;
  std::vector<Mark> marks;
};

struct InstructionEdit {
  EditKind kind = EditKind::added;
  uint32_t line = 0;  // From 0, in the side before for a removal.
  Node origin;
  std::string_view why;
};

struct InstructionDiff {
  InstructionSide before;
  InstructionSide after;
  std::vector<DiffRow> rows;           // By lines. What was removed stands beside what was added.
  std::vector<InstructionEdit> edits;  // Those that have a reason: the first for each node.
};

// The modules have no line numbers.
Outcome<InstructionDiff> diff_instructions(const SpirvModule& before, const SpirvModule& after,
                                           const OptimiserPass& pass);

}  // namespace shadestep

// A line of SPIR-V assembly: its parts, what it does, and where its ids are defined and used.

#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace shadestep::graph {

// Each is a part of the line. An id has its `%`.
struct InstructionText {
  std::string_view result;
  std::string_view opcode;
  std::string_view extended;               // The function that an OpExtInst names.
  std::vector<std::string_view> operands;  // Only the ids.

  std::string_view name() const { return extended.empty() ? opcode : extended; }
};

InstructionText read_instruction(std::string_view line);

// What an opcode, or a function of GLSL.std.450, does. `backticks` mark code. Empty if unknown.
std::string_view explain_instruction(std::string_view name);

struct IdUses {
  std::string_view definition;  // Its line.
  size_t uses = 0;              // Operands, but for those of names and decorations.
};

IdUses find_uses(std::string_view listing, std::string_view id);

struct InstructionMeaning {
  std::string_view name;
  std::string_view meaning;
};

std::span<const InstructionMeaning> core_meanings();
std::span<const InstructionMeaning> math_meanings();

}  // namespace shadestep::graph

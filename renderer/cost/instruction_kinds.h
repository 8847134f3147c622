// Sorts the instructions of AMD's and Intel's assembly by the part of the GPU that they keep busy.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace shadestep::cost {

enum class InstructionKind : uint8_t { scalar, vector, memory, branch, wait };

struct KindWords {
  std::string_view name;
  std::string_view explanation;
};

// In the order of InstructionKind.
constexpr std::array<KindWords, 5> instruction_kinds{{
    {"scalar",
     "Computes one value for the whole subgroup, such as an address, a counter that all lanes "
     "share, or the mask of the lanes that are active. It is nearly free beside the vector work."},
    {"vector",
     "Computes a value in every active lane at once. This is the shader's own arithmetic. A lane "
     "that a branch has switched off still takes up its place."},
    {"memory",
     "Loads, stores, samples a texture or sends an output on. It only starts the transfer, which "
     "may take hundreds of cycles, and the subgroup carries on meanwhile."},
    {"branch",
     "Moves the whole subgroup to another instruction, or ends it. Where its lanes disagree, both "
     "sides run in turn, each with the other's lanes switched off."},
    {"wait",
     "Holds the subgroup until a load has arrived, a result is ready, or its workgroup has reached "
     "a barrier. The GPU runs other subgroups meanwhile, and fewer registers leave room for more."},
}};

constexpr const KindWords& words_for(InstructionKind kind) {
  return instruction_kinds[static_cast<size_t>(kind)];
}

// None for a label, a comment, or the assembly of another maker.
std::optional<InstructionKind> kind_of_line(std::string_view line);

struct SortedLines {
  std::vector<std::optional<InstructionKind>> kinds;  // One for each line.
  std::array<uint32_t, instruction_kinds.size()> counts{};
  uint32_t total = 0;
};
SortedLines sort_lines(std::string_view assembly);

}  // namespace shadestep::cost

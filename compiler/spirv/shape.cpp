#include "compiler/spirv/shape.h"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/source/limits.h"
#include "compiler/spirv/binary.h"

namespace shadestep::spirv {
namespace {

struct FunctionShape {
  size_t start = 0;
  uint64_t instructions = 0;
  uint32_t blocks = 0;
  std::vector<uint32_t> callees;    // One for each call.
  std::optional<uint64_t> inlined;  // Its instructions with every call inlined, once known.
};

class ModuleShape {
 public:
  explicit ModuleShape(std::span<const uint32_t> binary) {
    for (const Instruction& instruction : instructions_of(binary)) {
      const auto operands = instruction.operands();
      if (instruction.op() == spv::OpFunction && operands.size() > 1) {
        index_of_[operands[1]] = functions_.size();
        functions_.push_back({.start = read_});
      }
      ++read_;
      // A module has the same shape with line numbers as without.
      if (!functions_.empty() && instruction.op() != spv::OpLine) {
        ++instructions_;
        count(instruction, functions_.back());
      }
    }
  }

  std::optional<Excess> excess_when_inlined() {
    for (FunctionShape& function : functions_) {
      if (inlined(function) > most_inlined()) {
        return Excess{function.start,
                      fmt::format("inlining this shader's calls, as a driver does, would add "
                                  "more than the limit of {} instructions",
                                  limits::inlined_instructions)};
      }
    }
    return std::nullopt;
  }

  std::optional<Excess> excess_in_size() const {
    uint64_t so_far = 0;
    for (const FunctionShape& function : functions_) {
      if (function.blocks > limits::translated_blocks) {
        return Excess{function.start,
                      fmt::format("this function has {} blocks in SPIR-V, past the limit of {} for "
                                  "GLSL, HLSL and MSL",
                                  function.blocks, limits::translated_blocks)};
      }
      if (so_far += function.instructions; so_far > limits::translated_instructions) {
        return Excess{function.start,
                      fmt::format("this shader has {} instructions in SPIR-V, past the limit of {} "
                                  "for GLSL, HLSL and MSL",
                                  instructions_, limits::translated_instructions)};
      }
    }
    return std::nullopt;
  }

 private:
  static void count(const Instruction& instruction, FunctionShape& function) {
    ++function.instructions;
    function.blocks += instruction.op() == spv::OpLabel ? 1 : 0;
    if (instruction.op() == spv::OpFunctionCall && instruction.operands().size() > 2) {
      function.callees.push_back(instruction.operands()[2]);
    }
  }

  uint64_t most_inlined() const { return instructions_ + limits::inlined_instructions; }

  // It counts no further than the limit, which a function that calls itself is past.
  uint64_t inlined(FunctionShape& function) {
    if (!function.inlined) {
      function.inlined = most_inlined() + 1;
      uint64_t total = function.instructions;
      for (const uint32_t callee : function.callees) {
        const auto found = index_of_.find(callee);
        if (found != index_of_.end() && total <= most_inlined()) {
          total += inlined(functions_[found->second]);
        }
      }
      function.inlined = total;
    }
    return *function.inlined;
  }

  std::vector<FunctionShape> functions_;
  std::unordered_map<uint32_t, size_t> index_of_;
  size_t read_ = 0;
  uint64_t instructions_ = 0;  // In functions.
};

}  // namespace

std::optional<Excess> excess_when_inlined(std::span<const uint32_t> binary) {
  return ModuleShape(binary).excess_when_inlined();
}

std::optional<Excess> excess_for_translation(std::span<const uint32_t> binary) {
  ModuleShape shape(binary);
  std::optional<Excess> excess = shape.excess_in_size();
  return excess ? std::move(excess) : shape.excess_when_inlined();
}

}  // namespace shadestep::spirv

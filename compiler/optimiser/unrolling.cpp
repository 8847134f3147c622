#include "compiler/optimiser/unrolling.h"

#include <algorithm>
#include <array>

namespace shadestep::optimiser {
namespace {

using spirv::Id;
using spirv::IndexedInstruction;
using spirv::IndexedModule;

constexpr uint32_t most_turns = 32;

struct LoopTest {
  spv::Op op = spv::OpNop;
  bool is_signed = false;
  bool (*holds)(int64_t counter, int64_t bound) = nullptr;
};

constexpr auto less = [](int64_t a, int64_t b) { return a < b; };
constexpr auto at_most = [](int64_t a, int64_t b) { return a <= b; };
constexpr auto more = [](int64_t a, int64_t b) { return a > b; };
constexpr auto at_least = [](int64_t a, int64_t b) { return a >= b; };
constexpr auto loop_tests = std::to_array<LoopTest>({
    {spv::OpSLessThan, true, less},
    {spv::OpULessThan, false, less},
    {spv::OpSLessThanEqual, true, at_most},
    {spv::OpULessThanEqual, false, at_most},
    {spv::OpSGreaterThan, true, more},
    {spv::OpUGreaterThan, false, more},
    {spv::OpSGreaterThanEqual, true, at_least},
    {spv::OpUGreaterThanEqual, false, at_least},
});

std::optional<int64_t> constant_value(const IndexedModule& module, Id id, bool is_signed) {
  const IndexedInstruction* constant = module.definition(id, spv::OpConstant);
  if (constant == nullptr) {
    return std::nullopt;
  }
  const uint32_t bits = constant->operands()[2];
  return is_signed ? int64_t{static_cast<int32_t>(bits)} : int64_t{bits};
}

// What each turn adds to a counter, whose next value is `next`.
std::optional<int64_t> stride_of(const IndexedModule& module, Id counter, Id next, bool is_signed) {
  for (const auto& [op, sign] : {std::pair(spv::OpIAdd, 1), std::pair(spv::OpISub, -1)}) {
    if (const IndexedInstruction* step = module.definition(next, op);
        step != nullptr && step->operands()[2] == counter) {
      const std::optional<int64_t> amount = constant_value(module, step->operands()[3], is_signed);
      return amount ? std::optional(*amount * sign) : std::nullopt;
    }
  }
  return std::nullopt;
}

// The comparison in the block after the header, if the loop goes on while it is true. The library
// takes every loop to be that way round.
const IndexedInstruction* condition_of(const IndexedModule& module, uint32_t merge) {
  const std::span<const IndexedInstruction> later = module.all().subspan(merge + 2);
  const IndexedInstruction& exit = *std::ranges::find_if(later, &IndexedInstruction::ends_block);
  const bool leaves_if_false = module[merge + 1].op() == spv::OpBranch &&
                               exit.op() == spv::OpBranchConditional &&
                               exit.operands()[2] == module[merge].operands()[0];
  return leaves_if_false ? &module[*module.position_of(exit.operands()[0])] : nullptr;
}

// 0 if it is not known, or too many.
uint32_t count_turns(const IndexedModule& module, uint32_t merge) {
  const IndexedInstruction* condition = condition_of(module, merge);
  const auto* const test = std::ranges::find(
      loop_tests, condition != nullptr ? condition->op() : spv::OpNop, &LoopTest::op);
  if (test == loop_tests.end()) {
    return 0;
  }
  // Its operands are a type, the result, and then a value and a block for each way in.
  const IndexedInstruction* phi = module.definition(condition->operands()[2], spv::OpPhi);
  if (phi == nullptr || phi->operands().size() != 6 ||
      phi->operands()[5] != module[merge].operands()[1]) {
    return 0;
  }
  const auto first = constant_value(module, phi->operands()[2], test->is_signed);
  const auto bound = constant_value(module, condition->operands()[3], test->is_signed);
  const auto stride = stride_of(module, phi->result, phi->operands()[4], test->is_signed);
  if (!first || !bound || !stride) {
    return 0;
  }
  uint32_t turns = 0;
  int64_t counter = *first;
  for (; turns <= most_turns && test->holds(counter, *bound); counter += *stride) {
    ++turns;
  }
  const bool wraps = test->is_signed ? counter != static_cast<int32_t>(counter)
                                     : counter != static_cast<uint32_t>(counter);
  return turns > most_turns || wraps ? 0 : turns;
}

}  // namespace

std::set<uint32_t> loops_to_unroll(const IndexedModule& module, uint64_t most_instructions) {
  struct OpenLoop {
    uint32_t merge = 0;
    uint64_t instructions = 0;
  };
  std::set<uint32_t> chosen;
  // A loop's blocks lie together, up to its merge block.
  std::vector<OpenLoop> open;
  for (uint32_t at = 0; at < module.size(); ++at) {
    if (module[at].op() == spv::OpLoopMerge) {
      open.push_back({at});
    } else if (!open.empty() && module[at].result == module[open.back().merge].operands()[0]) {
      OpenLoop loop = open.back();
      open.pop_back();
      if (const uint32_t turns = count_turns(module, loop.merge);
          turns > 0 && loop.instructions * turns <= most_instructions) {
        chosen.insert(loop.merge);
        loop.instructions *= turns;
      }
      if (!open.empty()) {
        open.back().instructions += loop.instructions;
      }
    } else if (!open.empty() && module[at].op() != spv::OpLine) {
      ++open.back().instructions;
    }
  }
  return chosen;
}

}  // namespace shadestep::optimiser

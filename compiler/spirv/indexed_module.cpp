#include "compiler/spirv/indexed_module.h"

// The C header has the same table as the C++ one, which a neighbour may have included without it.
#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.h>

namespace shadestep::spirv {

bool IndexedInstruction::ends_block() const {
  // From OpBranch to OpUnreachable, the opcodes are those that end a block.
  return (op() >= spv::OpBranch && op() <= spv::OpUnreachable) ||
         op() == spv::OpTerminateInvocation;
}

IndexedModule::IndexedModule(std::span<const uint32_t> words)
    : header_(words.first(header_words)), positions_(words[id_bound_word]) {
  Id function = 0;
  for (const Instruction& instruction : instructions_of(words)) {
    bool has_result = false;
    bool has_type = false;
    SpvHasResultAndType(static_cast<SpvOp>(instruction.op()), &has_result, &has_type);
    const Id result = has_result ? instruction.operands()[has_type ? 1 : 0] : 0;
    if (has_result) {
      positions_.at(result) = size();
    }
    function = instruction.op() == spv::OpFunction ? result : function;
    instructions_.push_back({instruction, result, function});
  }
}

const IndexedInstruction* IndexedModule::definition(Id id, spv::Op op) const {
  const Position position = position_of(id);
  return position && instructions_[*position].op() == op ? &instructions_[*position] : nullptr;
}

}  // namespace shadestep::spirv

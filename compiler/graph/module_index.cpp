#include "compiler/graph/module_index.h"

namespace shadestep::graph {

ModuleIndex::ModuleIndex(std::span<const uint32_t> binary)
    : instructions_(spirv::instructions_of(binary)) {
  for (size_t i = 0; i < instructions_.size(); ++i) {
    const spirv::Instruction& instruction = instructions_[i];
    if (declares_type(instruction.op())) {
      types_[instruction.words[1]] = i;
    } else if (const uint32_t result = result_of(instruction); result != 0) {
      value_types_[result] = instruction.words[1];
    }
  }
}

// After the names and decorations, an instruction that starts with a type gives a value of it.
uint32_t ModuleIndex::result_of(const spirv::Instruction& instruction) const {
  return instruction.words.size() > 2 && types_.contains(instruction.words[1]) &&
                 !declares_type(instruction.op())
             ? instruction.words[2]
             : 0;
}

}  // namespace shadestep::graph

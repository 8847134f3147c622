// A SPIR-V binary's instructions, and which of them give a value.

#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "compiler/spirv/binary.h"

namespace shadestep::graph {

// It points into the binary.
class ModuleIndex {
 public:
  explicit ModuleIndex(std::span<const uint32_t> binary);

  const std::vector<spirv::Instruction>& all() const { return instructions_; }
  const spirv::Instruction& operator[](size_t index) const { return instructions_[index]; }
  // The id of the value that an instruction gives, or 0.
  uint32_t result_of(const spirv::Instruction& instruction) const;
  // The declaration of a type, or of a value's type.
  const spirv::Instruction& type(uint32_t id) const { return instructions_[types_.at(id)]; }
  const spirv::Instruction& type_of(uint32_t value) const { return type(value_types_.at(value)); }

 private:
  std::vector<spirv::Instruction> instructions_;
  std::unordered_map<uint32_t, size_t> types_;
  std::unordered_map<uint32_t, uint32_t> value_types_;
};

constexpr bool declares_type(spv::Op op) { return op >= spv::OpTypeVoid && op <= spv::OpTypePipe; }
constexpr bool announces_merge(spv::Op op) {
  return op == spv::OpLoopMerge || op == spv::OpSelectionMerge;
}

}  // namespace shadestep::graph

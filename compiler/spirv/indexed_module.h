// A module's instructions, with the one that defines each id.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler/spirv/assembly.h"
#include "compiler/spirv/binary.h"

namespace shadestep::spirv {

using Position = std::optional<uint32_t>;  // Of an instruction, in its module.

struct IndexedInstruction : Instruction {
  Id result = 0;
  Id function = 0;  // The one that it is part of, if any.

  bool is_merge() const { return op() == spv::OpSelectionMerge || op() == spv::OpLoopMerge; }
  bool ends_block() const;
};

// The words must outlive it.
class IndexedModule {
 public:
  explicit IndexedModule(std::span<const uint32_t> words);

  std::span<const uint32_t> header() const { return header_; }
  std::span<const IndexedInstruction> all() const { return instructions_; }
  uint32_t size() const { return static_cast<uint32_t>(instructions_.size()); }
  const IndexedInstruction& operator[](uint32_t position) const { return instructions_[position]; }

  // Any number may be asked about.
  Position position_of(Id id) const { return id < positions_.size() ? positions_[id] : Position(); }
  const IndexedInstruction& definition(Id id) const { return (*this)[position_of(id).value()]; }
  // None unless it has that opcode.
  const IndexedInstruction* definition(Id id, spv::Op op) const;

 private:
  std::span<const uint32_t> header_;
  std::vector<IndexedInstruction> instructions_;
  std::vector<Position> positions_;
};

}  // namespace shadestep::spirv

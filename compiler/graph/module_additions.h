// Adds declarations and instructions to a finished SPIR-V module.

#pragma once

#include <map>

#include "compiler/spirv/assembly.h"
#include "compiler/spirv/indexed_module.h"

namespace shadestep::graph {

class ModuleAdditions {
 public:
  using Id = spirv::Id;

  // `binary` must outlive it.
  explicit ModuleAdditions(std::span<const uint32_t> binary);

  const spirv::IndexedModule& index() const { return index_; }
  Id new_id() { return bound_++; }

  // The module's own, where it has an equal one. Arrays and structs, which may have been laid out
  // for a buffer, are always new.
  Id type(spv::Op op, spirv::OperandWords operands = {});
  Id constant(Id type, uint32_t bits);
  Id zero(Id type);
  Id variable(spv::StorageClass storage, Id type, Id initializer = 0);
  // An input of the entry point.
  Id builtin_input(spv::BuiltIn builtin, Id type);
  void annotate(spv::Op op, spirv::OperandWords operands) { annotations_.add({}, op, operands); }

  // What is written from now on goes before this instruction, or after the last function.
  void write_before(size_t instruction) { written_ = &insertions_[instruction]; }
  void write_at_end() { write_before(index_.size()); }
  void effect(spv::Op op, spirv::OperandWords operands = {}) { written_->add({}, op, operands); }
  Id value(spv::Op op, Id type, spirv::OperandWords operands);
  void replace_first_operand(size_t instruction, Id id) { first_operands_[instruction] = id; }

  std::vector<uint32_t> finish() const;

 private:
  Id declare(spv::Op op, Id type, spirv::OperandWords operands);

  spirv::IndexedModule index_;
  Id bound_;
  std::map<std::vector<uint32_t>, Id> shared_;  // By opcode and operands.
  spirv::Instructions annotations_;
  spirv::Instructions declarations_;
  std::vector<Id> inputs_;
  std::map<size_t, spirv::Instructions> insertions_;
  std::map<size_t, Id> first_operands_;
  spirv::Instructions* written_ = nullptr;
};

}  // namespace shadestep::graph

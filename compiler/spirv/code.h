// The instructions of the function that is being written: blocks, branches and typed operations.

#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <unordered_map>

#include "compiler/spirv/types.h"

namespace shadestep::spirv {

// The values of constant expressions as SPIR-V constants.
class Constants {
 public:
  Constants(Assembly& assembly, Types& types) : assembly_(assembly), types_(types) {}

  Id of(Value value);
  Id zero(Type type);
  // A scalar of this type, or a vector with the number in every component.
  Id number(Type type, double number);
  // A private variable that holds the value, because only memory can be indexed at run time.
  Id table(Value value, std::string_view name);

 private:
  Id scalar(Type type, double number);
  Id composite(Value value);

  Assembly& assembly_;
  Types& types_;
  std::unordered_map<uintptr_t, Id> composites_;  // By the value's record.
  std::unordered_map<Id, Id> tables_;
};

// A value on the device.
struct Operand {
  Id id = 0;
  Type type;
  Value constant = {};  // If it is known already.

  explicit operator bool() const { return id != 0; }
};

inline Type bool_type(uint32_t count = 1) {
  return Store::vector(Store::basic(TypeKind::boolean), count);
}
inline Type i32_type(uint32_t count = 1) {
  return Store::vector(Store::basic(TypeKind::i32), count);
}
inline Type u32_type(uint32_t count = 1) {
  return Store::vector(Store::basic(TypeKind::u32), count);
}
inline Type f32_type(uint32_t count = 1) {
  return Store::vector(Store::basic(TypeKind::f32), count);
}

class Code {
 public:
  Code(Assembly& assembly, Types& types, Constants& constants)
      : assembly_(assembly), types_(types), constants_(constants) {}

  Assembly& assembly() const { return assembly_; }
  Types& types() const { return types_; }
  Constants& constants() const { return constants_; }

  // ---- Functions and blocks
  // Opens the first block, and returns the parameters.
  std::vector<Id> begin_function(Id function, Id result_type, OperandWords parameter_types);
  void end_function();
  Id new_label() { return assembly_.new_id(); }
  void begin_block(Id label);
  // The open block, or 0 after a branch or return, where nothing may be written.
  Id block() const { return block_; }
  void end_block(spv::Op terminator, OperandWords operands = {}, OperandWords more = {});
  void branch(Id label) { end_block(spv::OpBranch, {label}); }
  Id local_variable(Type type);

  // ---- Instructions
  void effect(spv::Op op, OperandWords operands = {}, OperandWords more = {});
  Id result(spv::Op op, Id type, OperandWords operands);
  Operand op(spv::Op op, Type type, OperandWords operands);
  Operand math(GLSLstd450 function, Type type, OperandWords operands);

  // ---- Values
  Operand constant(Value value) { return {constants_.of(value), value.type(), value}; }
  Id number(Type type, double number) { return constants_.number(type, number); }
  Id u32(uint32_t number) { return constants_.number(u32_type(), number); }
  Operand extract(const Operand& composite, uint32_t index);
  Operand shuffle(const Operand& vector, OperandWords components);
  Operand compose(Type type, OperandWords parts) {
    return op(spv::OpCompositeConstruct, type, parts);
  }
  // A scalar becomes a vector of `count` copies. A vector stays as it is.
  Operand widen(const Operand& value, uint32_t count);

 private:
  Assembly& assembly_;
  Types& types_;
  Constants& constants_;
  Instructions head_;  // Up to the variables, which must open the first block.
  Instructions body_;
  Id block_ = 0;
};

}  // namespace shadestep::spirv

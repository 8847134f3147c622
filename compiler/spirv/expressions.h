// Evaluates expressions, from left to right as WGSL says: into a value, or into a place in memory.

#pragma once

#include "compiler/spirv/variables.h"

namespace shadestep::spirv {

// Whether an index picks a part of an array or matrix value at run time. SPIR-V can do that only in
// memory.
bool needs_memory(Index index);

class Expressions {
 public:
  Expressions(Code& code, const Program& program, Variables& variables)
      : code_(code), program_(program), variables_(variables) {}

  // Empty for a call that returns nothing.
  Operand value(Node expression);
  // Where a reference or pointer leads, or where a texture or sampler is. Any other value is put in
  // memory for the occasion.
  Address place(Node expression);

 private:
  std::vector<Operand> values(std::span<const Node> expressions);
  bool is_in_memory(Node expression);
  Operand access(Accessor accessor);
  Operand short_circuit(Binary binary);
  Operand call(Call call);
  Operand builtin_call(BuiltinCall call);
  Operand texture_call(BuiltinCall call);
  Operand array_length(Node pointer);
  Operand buffer_length(Node pointer);
  Address view(BuiltinCall call);

  Code& code_;
  const Program& program_;
  Variables& variables_;
};

}  // namespace shadestep::spirv

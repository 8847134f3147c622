// The builtins through which invocations work together: atomics, barriers, subgroups and quads.

#pragma once

#include "compiler/spirv/arithmetic.h"
#include "compiler/spirv/memory.h"

namespace shadestep::spirv {

// `arguments` are those after the pointer.
Operand write_atomic(Code& code, Builtin builtin, Type result, const Address& atomic,
                     Operands arguments);
void write_barrier(Code& code, Builtin builtin);
Operand write_uniform_load(Code& code, Type result, const Address& place);
Operand write_subgroup(Code& code, Builtin builtin, Type result, Operands arguments);

}  // namespace shadestep::spirv

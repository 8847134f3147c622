// Operators, conversions, constructors and the builtin functions that only compute a value.

#pragma once

#include <span>

#include "compiler/spirv/code.h"

namespace shadestep::spirv {

using Operands = std::span<const Operand>;

// The one instruction that the table of builtins gives, on these operands. `scalar` chooses between
// the signed, unsigned and float forms.
Operand write_plain(Code& code, Builtin builtin, Type scalar, Type result, OperandWords operands);

Operand write_binary(Code& code, Builtin op, Type result, const Operand& left,
                     const Operand& right);
// `to` has the value's shape, around another scalar.
Operand write_conversion(Code& code, const Operand& value, Type to);
Operand write_constructor(Code& code, Type type, Operands arguments);

// A unary operator, or a function that touches neither memory nor other invocations' values.
Operand write_function(Code& code, Builtin builtin, Type result, Operands arguments);

}  // namespace shadestep::spirv

// Binary operators, conversions and constructors. SPIR-V wants operands of one shape, and knows
// only products of matrices, so scalars are widened and other matrix work goes column by column.

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "compiler/builtins/table.h"
#include "compiler/spirv/arithmetic.h"

namespace shadestep::spirv {
namespace {

template <typename MakeColumn>
Operand by_column(Code& code, Type matrix, const MakeColumn& make_column) {
  std::vector<Id> columns(matrix.count());
  for (uint32_t i = 0; i < columns.size(); ++i) {
    columns[i] = make_column(i).id;
  }
  return code.compose(matrix, columns);
}

// Empty where the product goes component by component.
Operand linear_product(Code& code, Type result, const Operand& left, const Operand& right) {
  if (left.type.is_scalar() != right.type.is_scalar() && result.scalar().is_float()) {
    const bool scalar_first = left.type.is_scalar();
    return code.op(
        result.is(TypeKind::matrix) ? spv::OpMatrixTimesScalar : spv::OpVectorTimesScalar, result,
        {scalar_first ? right.id : left.id, scalar_first ? left.id : right.id});
  }
  if (left.type.is(TypeKind::matrix)) {
    return code.op(
        result.is(TypeKind::matrix) ? spv::OpMatrixTimesMatrix : spv::OpMatrixTimesVector, result,
        {left.id, right.id});
  }
  if (right.type.is(TypeKind::matrix)) {
    return code.op(spv::OpVectorTimesMatrix, result, {left.id, right.id});
  }
  return {};
}

spv::Op numeric_conversion(Type from, Type to) {
  if (from.is_float()) {
    if (to.is_float()) {
      return spv::OpFConvert;
    }
    return to.is(TypeKind::u32) ? spv::OpConvertFToU : spv::OpConvertFToS;
  }
  if (to.is_float()) {
    return from.is(TypeKind::u32) ? spv::OpConvertUToF : spv::OpConvertSToF;
  }
  return spv::OpBitcast;
}

std::vector<Id> ids_of(Operands operands) {
  std::vector<Id> ids(operands.size());
  std::ranges::transform(operands, ids.begin(), &Operand::id);
  return ids;
}

}  // namespace

Operand write_plain(Code& code, Builtin builtin, Type scalar, Type result, OperandWords operands) {
  const PlainInstruction plain = plain_instruction(builtin, scalar);
  if (!plain) {
    throw std::logic_error(
        fmt::format("no instruction for '{}' on {}", spelling(builtin), scalar.name()));
  }
  return plain.set == PlainInstruction::Set::core
             ? code.op(static_cast<spv::Op>(plain.number), result, operands)
             : code.math(static_cast<GLSLstd450>(plain.number), result, operands);
}

Operand write_binary(Code& code, Builtin op, Type result, const Operand& left,
                     const Operand& right) {
  if (op == Builtin::multiply) {
    if (const Operand product = linear_product(code, result, left, right)) {
      return product;
    }
  }
  if (result.is(TypeKind::matrix)) {
    return by_column(code, result, [&](uint32_t i) {
      const Operand left_column = code.extract(left, i);
      return write_binary(code, op, result.element(), left_column, code.extract(right, i));
    });
  }
  return write_plain(code, op, left.type.scalar(), result,
                     {code.widen(left, result.count()).id, code.widen(right, result.count()).id});
}

Operand write_conversion(Code& code, const Operand& value, Type to) {
  const Type from = value.type.scalar();
  if (value.type == to) {
    return value;
  }
  // Some instructions insist on a constant, and of one signedness.
  if (value.constant && value.type.is_integer() && to.is_integer()) {
    return {code.number(to, static_cast<double>(value.constant.as_int())), to};
  }
  if (to.is(TypeKind::matrix)) {
    return by_column(code, to, [&](uint32_t i) {
      return write_conversion(code, code.extract(value, i), to.element());
    });
  }
  if (from.is(TypeKind::boolean)) {
    return code.op(spv::OpSelect, to, {value.id, code.number(to, 1), code.number(to, 0)});
  }
  if (to.scalar().is(TypeKind::boolean)) {
    return code.op(from.is_float() ? spv::OpFUnordNotEqual : spv::OpINotEqual, to,
                   {value.id, code.number(value.type, 0)});
  }
  return code.op(numeric_conversion(from, to.scalar()), to, {value.id});
}

Operand write_constructor(Code& code, Type type, Operands arguments) {
  if (arguments.empty()) {
    return {code.constants().zero(type), type};
  }
  if (arguments.size() == 1 && !is_aggregate(type)) {
    const Operand& only = arguments[0];
    return only.type.is_scalar()
               ? code.widen(write_conversion(code, only, type.scalar()), type.count())
               : write_conversion(code, only, type);
  }
  if (type.is(TypeKind::matrix) && arguments[0].type.is_scalar()) {
    return by_column(code, type, [&](uint32_t i) {
      const size_t rows = type.rows();
      return code.compose(type.element(), ids_of(arguments.subspan(i * rows, rows)));
    });
  }
  return code.compose(type, ids_of(arguments));
}

}  // namespace shadestep::spirv

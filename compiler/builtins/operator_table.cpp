// The operators, and the functions that work on truth values.

#include <spirv/unified1/spirv.hpp>

#include "compiler/builtins/entry.h"

namespace shadestep::table {
namespace {

Value product(const Evaluation& call) {
  const Value a = call.arguments[0];
  const Value b = call.arguments[1];
  const Type left = a.type();
  if (call.result.is(TypeKind::matrix)) {
    return call.composite(call.result, [&](uint32_t column) {
      const std::array operands{b.type().is_scalar() ? a[column] : a, b[column]};
      return product({call.store, call.result.element(), operands});
    });
  }
  return call.vector(call.result, [&](uint32_t i) {
    if (left.is(TypeKind::matrix)) {
      return sum(left.count(), [&](uint32_t k) { return Number(a[k][i]) * b[k]; });
    }
    if (b.type().is(TypeKind::matrix)) {
      return sum(left.count(), [&](uint32_t k) { return Number(a[k]) * b[i][k]; });
    }
    return Number(a[i]) * b[i];
  });
}

uint32_t true_components(Value truths) {
  uint32_t count = 0;
  for (uint32_t index = 0; index < truths.type().count(); ++index) {
    count += truths[index].as_bool() ? 1 : 0;
  }
  return count;
}

Number both(Number a, Number b) { return Number::integer(a.type(), a.as_int() & b.as_int()); }
Number either(Number a, Number b) { return Number::integer(a.type(), a.as_int() | b.as_int()); }

constexpr TypePattern matrix = mat(PatternSize::c, PatternSize::r);
constexpr Overload same_shapes = with_scalars(numbers, binary);
constexpr Overload vector_scalar{numbers, {{"a", vec_n}, {"b", scalar}}, vec_n};
constexpr Overload scalar_vector{numbers, {{"a", scalar}, {"b", vec_n}}, vec_n};
constexpr Overload matrices{floats, {{"a", matrix}, {"b", matrix}}, matrix};
constexpr Overload bitwise = with_scalars(integers | bools, binary);
constexpr Overload shift{integers,
                         {{"a", scalar_or_vector}, {"b", vec(PatternSize::one_or_n, Element::u32)}},
                         scalar_or_vector};
constexpr Overload ordering{numbers, binary.parameters,
                            vec(PatternSize::one_or_n, Element::boolean)};
constexpr Overload equality = with_scalars(numbers | bools, ordering);
constexpr Overload logical{0, {{"a", boolean}, {"b", boolean}}, boolean};
constexpr Overload reduction{bools, unary.parameters, boolean};

}  // namespace

std::vector<BuiltinRow> operator_entries() {
  // clang-format off
  return {
  {Builtin::negate, "-", pure, "The operand with the opposite sign.",
   {with_scalars(signed_numbers, unary)}, core(spv::OpFNegate, spv::OpSNegate, 0),
   [](Number e) { return -e; }},
  {Builtin::logical_not, "!", pure, "True where the operand is false.",
   {with_scalars(bools, unary)}, core(spv::OpLogicalNot),
   [](Number e) { return Number::boolean(e.is_zero()); }},
  {Builtin::complement, "~", pure, "Flips every bit.",
   {with_scalars(integers, unary)}, core(spv::OpNot),
   [](Number e) { return Number::integer(e.type(), ~e.as_int()); }},

  {Builtin::add, "+", pure, "The sum. Integers wrap around.",
   {same_shapes, vector_scalar, scalar_vector, matrices},
   core(spv::OpFAdd, spv::OpIAdd, spv::OpIAdd),
   [](Number a, Number b) { return a + b; }},
  {Builtin::subtract, "-", pure, "The difference. Integers wrap around.",
   {same_shapes, vector_scalar, scalar_vector, matrices},
   core(spv::OpFSub, spv::OpISub, spv::OpISub),
   [](Number a, Number b) { return a - b; }},
  {Builtin::multiply, "*", pure, "The product: by component for vectors, by linear algebra for matrices.",
   {same_shapes, vector_scalar, scalar_vector,
    {floats, {{"a", matrix}, {"b", vec(PatternSize::c)}}, vec(PatternSize::r)},
    {floats, {{"a", mat(PatternSize::k, PatternSize::r)}, {"b", mat(PatternSize::c, PatternSize::k)}}, matrix},
    {floats, {{"a", vec(PatternSize::r)}, {"b", matrix}}, vec(PatternSize::c)},
    {floats, {{"a", matrix}, {"b", scalar}}, matrix},
    {floats, {{"a", scalar}, {"b", matrix}}, matrix}},
   core(spv::OpFMul, spv::OpIMul, spv::OpIMul), product},
  {Builtin::divide, "/", pure, "The quotient. Integers round towards zero, and dividing by 0 gives a.",
   {same_shapes, vector_scalar, scalar_vector}, core(spv::OpFDiv, spv::OpSDiv, spv::OpUDiv),
   [](Number a, Number b) { return a / b; }},
  {Builtin::remainder, "%", pure, "What is left after dividing, with the sign of a.",
   {same_shapes, vector_scalar, scalar_vector}, core(spv::OpFRem, spv::OpSRem, spv::OpUMod),
   [](Number a, Number b) { return a % b; }},

  {Builtin::bit_and, "&", pure, "The bits that are set in both. Always evaluates both sides.",
   {bitwise}, core(0, spv::OpBitwiseAnd, spv::OpBitwiseAnd, spv::OpLogicalAnd), both},
  {Builtin::bit_or, "|", pure, "The bits that are set in either. Always evaluates both sides.",
   {bitwise}, core(0, spv::OpBitwiseOr, spv::OpBitwiseOr, spv::OpLogicalOr), either},
  {Builtin::bit_xor, "^", pure, "The bits that are set in exactly one.",
   {with_scalars(integers, binary)}, core(spv::OpBitwiseXor),
   [](Number a, Number b) { return Number::integer(a.type(), a.as_int() ^ b.as_int()); }},
  {Builtin::shift_left, "<<", pure, "Moves the bits up by b modulo 32, filling with zeros.",
   {shift}, core(spv::OpShiftLeftLogical),
   [](Number a, Number b) { return a << b; }},
  {Builtin::shift_right, ">>", pure, "Moves the bits down by b modulo 32, keeping the sign.",
   {shift}, core(0, spv::OpShiftRightArithmetic, spv::OpShiftRightLogical),
   [](Number a, Number b) { return a >> b; }},

  {Builtin::equal, "==", pure, "Whether they are equal, component by component.",
   {equality}, core(spv::OpFOrdEqual, spv::OpIEqual, spv::OpIEqual, spv::OpLogicalEqual),
   [](Number a, Number b) { return Number::boolean(a == b); }},
  {Builtin::not_equal, "!=", pure, "Whether they differ, component by component.",
   {equality},
   core(spv::OpFUnordNotEqual, spv::OpINotEqual, spv::OpINotEqual, spv::OpLogicalNotEqual),
   [](Number a, Number b) { return Number::boolean(a != b); }},
  {Builtin::less, "<", pure, "Whether a is below b, component by component.",
   {ordering}, core(spv::OpFOrdLessThan, spv::OpSLessThan, spv::OpULessThan),
   [](Number a, Number b) { return Number::boolean(a < b); }},
  {Builtin::less_equal, "<=", pure, "Whether a is at most b, component by component.",
   {ordering}, core(spv::OpFOrdLessThanEqual, spv::OpSLessThanEqual, spv::OpULessThanEqual),
   [](Number a, Number b) { return Number::boolean(a <= b); }},
  {Builtin::greater, ">", pure, "Whether a is above b, component by component.",
   {ordering}, core(spv::OpFOrdGreaterThan, spv::OpSGreaterThan, spv::OpUGreaterThan),
   [](Number a, Number b) { return Number::boolean(a > b); }},
  {Builtin::greater_equal, ">=", pure, "Whether a is at least b, component by component.",
   {ordering},
   core(spv::OpFOrdGreaterThanEqual, spv::OpSGreaterThanEqual, spv::OpUGreaterThanEqual),
   [](Number a, Number b) { return Number::boolean(a >= b); }},

  {Builtin::logical_and, "&&", pure, "Whether both are true. Evaluates b only if a is true.",
   {logical}, by_hand, both},
  {Builtin::logical_or, "||", pure, "Whether either is true. Evaluates b only if a is false.",
   {logical}, by_hand, either},
  {Builtin::all, "all", pure, "Whether every component is true.",
   {reduction}, core(spv::OpAll),
   [](const Evaluation& call) {
     const Value truths = call.arguments[0];
     return call.store.boolean(true_components(truths) == truths.type().count());
   }},
  {Builtin::any, "any", pure, "Whether some component is true.",
   {reduction}, core(spv::OpAny),
   [](const Evaluation& call) {
     return call.store.boolean(true_components(call.arguments[0]) > 0);
   }},
  {Builtin::select, "select", pure, "t where cond is true, and f elsewhere. Evaluates both.",
   {{numbers | bools, {{"f", scalar_or_vector}, {"t", scalar_or_vector}, {"cond", boolean}},
     scalar_or_vector},
    {numbers | bools, {{"f", vec_n}, {"t", vec_n}, {"cond", vec(PatternSize::n, Element::boolean)}},
     vec_n}},
   by_hand, [](Number f, Number t, Number cond) { return cond.is_zero() ? f : t; }},
  };
  // clang-format on
}

}  // namespace shadestep::table

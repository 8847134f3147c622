// Gives integer division, remainder and shifts the results that WGSL defines where a GPU defines
// none.
//
//   a / b          divide_i32(a, b)      // a, if b is 0 or the quotient overflows
//   a % b    ->    remainder_i32(a, b)   // 0 in those cases; it has the sign of a
//   a << b         a << (b & 31u)

#include <string_view>

#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/snippets.h"

namespace shadestep::passes {

namespace {

constexpr std::string_view unsigned_divide = R"(
  fn f(a: $T, b: $T) -> $T {
    return a / select(b, $T(1u), b == $T(0u));
  })";

constexpr std::string_view unsigned_remainder = R"(
  fn f(a: $T, b: $T) -> $T {
    return a % select(b, $T(1u), b == $T(0u));
  })";

constexpr std::string_view signed_divide = R"(
  fn f(a: $T, b: $T) -> $T {
    let overflows = (a == $T(-2147483648)) & (b == $T(-1i));
    return a / select(b, $T(1i), (b == $T(0i)) | overflows);
  })";

// Vulkan and GLSL leave `%` undefined for negative operands, so this does without it.
constexpr std::string_view signed_remainder = R"(
  fn f(a: $T, b: $T) -> $T {
    let overflows = (a == $T(-2147483648)) & (b == $T(-1i));
    let divisor = select(b, $T(1i), (b == $T(0i)) | overflows);
    return a - (a / divisor) * divisor;
  })";

// A constant divisor is never zero, since that is an error.
bool is_safe_divisor(Node divisor) {
  const Value value = divisor.value();
  for (uint32_t i = 0; value && i < value.type().count(); ++i) {
    if (value[i].as_int() == -1) {
      return false;
    }
  }
  return static_cast<bool>(value);
}

Node widen(Rewriter& r, Node operand, Type type) {
  return r.because("The function takes two vectors, so a scalar goes into every component.",
                   [&] { return operand.type() == type ? operand : r.construct(type, {operand}); });
}

Node guard_division(Rewriter& r, Snippets& snippets, Binary division) {
  const Type type = division.type();
  const bool is_signed = type.scalar().is(TypeKind::i32);
  const bool is_quotient = division.op() == Builtin::divide;
  if (is_safe_divisor(division.right()) && (is_quotient || !is_signed)) {
    return division;
  }
  std::string_view wgsl = is_quotient ? unsigned_divide : unsigned_remainder;
  if (is_signed) {
    wgsl = is_quotient ? signed_divide : signed_remainder;
  }
  r.because(
      wgsl == signed_remainder
          ? "WGSL defines `%` for negative numbers and for zero, and the GPU does not."
          : "WGSL defines the result for a divisor of zero and for overflow; the GPU does not.");
  return snippets.polyfill(is_quotient ? "divide" : "remainder", type, wgsl,
                           {widen(r, division.left(), type), widen(r, division.right(), type)});
}

Node guard_shift(Rewriter& r, Binary shift) {
  constexpr uint32_t bits = 32;
  const Node amount = shift.right();
  if (is_below(amount, bits)) {
    return shift;
  }
  r.because("WGSL shifts by the amount modulo 32, while a larger shift is undefined on the GPU.");
  return r.with_child(shift, 1,
                      r.binary(Builtin::bit_and, amount, r.number(amount.type(), bits - 1)));
}

void run_safe_integer_arithmetic(Rewriter& r, PassContext& /*context*/) {
  Snippets snippets(r);
  r.apply<Binary>([&](Binary original) -> Node {
    const auto binary = r.descend(original).as<Binary>();
    if (binary.phase() != Phase::runtime || !binary.type().scalar().is_integer()) {
      return binary;
    }
    if (binary.op() == Builtin::divide || binary.op() == Builtin::remainder) {
      return guard_division(r, snippets, binary);
    }
    const bool shifts = binary.op() == Builtin::shift_left || binary.op() == Builtin::shift_right;
    return shifts ? guard_shift(r, binary) : Node(binary);
  });
}

}  // namespace

Pass safe_integer_arithmetic() {
  return {
      .name = "safe-integer-arithmetic",
      .summary = "Defines division by zero, `%` of negatives and long shifts.",
      .explanation =
          "SPIR-V, GLSL, HLSL and MSL leave some integer operations undefined: dividing by zero, "
          "dividing the most negative number by -1, shifting by 32 or more, and on some of them "
          "`%` with a negative operand. GPUs really differ there. WGSL gives each a result, so "
          "Tint and naga replace a bad divisor by 1 and mask the shift, as this pass does.",
      .trigger = "integer `/`, `%`, `<<` and `>>` whose operands may be out of range",
      .example_before = "let q = a / b;\nlet s = a << n;",
      .example_after = "let q = divide_i32(a, b);\nlet s = a << (n & 31u);",
      .effect = Effect::restores,
      .needs_absent = {Form::overrides, Form::shadowed_names, Form::compound_assignments},
      .run = run_safe_integer_arithmetic,
  };
}

}  // namespace shadestep::passes

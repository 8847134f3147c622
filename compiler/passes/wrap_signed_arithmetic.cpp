// Does signed arithmetic on unsigned numbers, because WGSL's i32 wraps around and the `int` of MSL
// and HLSL must not overflow. In two's complement both give the same bits.
//
//   a + b * c          i32(u32(a) + u32(b) * u32(c))
//   -a           ->    i32(0u - u32(a))
//   abs(a)             abs_i32(a)   // max(a, i32(0u - u32(a)))

#include <algorithm>
#include <array>
#include <vector>

#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/snippets.h"

namespace shadestep::passes {

namespace {

// Those whose result has the same bits, whether their operands are signed or not.
constexpr std::array same_when_unsigned{Builtin::add,
                                        Builtin::subtract,
                                        Builtin::multiply,
                                        Builtin::shift_left,
                                        Builtin::dot,
                                        Builtin::subgroup_add,
                                        Builtin::subgroup_mul,
                                        Builtin::subgroup_exclusive_add,
                                        Builtin::subgroup_inclusive_add,
                                        Builtin::subgroup_exclusive_mul,
                                        Builtin::subgroup_inclusive_mul};

bool can_overflow(Builtin builtin) {
  return std::ranges::find(same_when_unsigned, builtin) != same_when_unsigned.end();
}

bool is_signed_at_run_time(Node node) {
  return node.phase() == Phase::runtime &&
         (node.type().is_scalar() || node.type().is(TypeKind::vector)) &&
         node.type().scalar().is(TypeKind::i32);
}

// `i32(x)` gives `x` back, so a long sum is converted only at its ends.
Node unsigned_operand(Rewriter& r, Node operand) {
  const auto conversion = operand.as<Construct>();
  if (conversion && conversion.arguments().size() == 1 &&
      conversion.arguments()[0].type() ==
          r.store().with_scalar(operand.type(), Store::basic(TypeKind::u32))) {
    return conversion.arguments()[0];
  }
  return as_unsigned(r, operand);
}

Node signed_again(Rewriter& r, Type type, Node result) {
  return r.because("In two's complement, the same bits are the signed result.",
                   [&] { return r.construct(type, {result}); });
}

Node wrapping_negation(Rewriter& r, Node operand) {
  return signed_again(r, operand.type(),
                      r.binary(Builtin::subtract, r.u32(0), unsigned_operand(r, operand)));
}

Node wrap_call(Rewriter& r, BuiltinCall call) {
  if (call.builtin() == Builtin::atomic_sub && !call.argument(1).value()) {
    r.because("HLSL subtracts by adding the negated number, and that negation can overflow.");
    return r.call(Builtin::atomic_add, {call.argument(0), wrapping_negation(r, call.argument(1))});
  }
  if (!can_overflow(call.builtin())) {
    return call;
  }
  r.because("This sum or product must wrap around, which only an unsigned one is sure to do.");
  std::vector<Node> arguments;
  for (const Node argument : call.arguments()) {
    arguments.push_back(unsigned_operand(r, argument));
  }
  return signed_again(r, call.type(), r.call(call.builtin(), arguments));
}

Node wrap_operation(Rewriter& r, Node node) {
  if (const auto unary = node.as<Unary>(); unary && unary.op() == Builtin::negate) {
    r.because("Negating the most negative number overflows, and WGSL gives that number back.");
    return wrapping_negation(r, unary.operand());
  }
  if (const auto binary = node.as<Binary>(); binary && can_overflow(binary.op())) {
    r.because("WGSL wraps around on overflow, which only unsigned arithmetic is sure to do.");
    return signed_again(r, node.type(),
                        r.binary(binary.op(), unsigned_operand(r, binary.left()),
                                 unsigned_operand(r, binary.right())));
  }
  return node.is(Kind::builtin_call) ? wrap_call(r, BuiltinCall{node}) : node;
}

// The negation in this function is then wrapped like any other.
void spell_out_abs(Rewriter& r) {
  Snippets snippets(r);
  r.apply<BuiltinCall>([&](BuiltinCall original) -> Node {
    const auto call = r.descend(original).as<BuiltinCall>();
    if (call.builtin() != Builtin::abs || !is_signed_at_run_time(call)) {
      return call;
    }
    r.because("`abs` of the most negative number overflows, and WGSL gives that number back.");
    return snippets.polyfill("abs", call.type(), "fn f(a: $T) -> $T { return max(a, -a); }",
                             call.arguments());
  });
}

void run_wrap_signed_arithmetic(Rewriter& r, PassContext& /*context*/) {
  spell_out_abs(r);
  constexpr Contents operations = Kind::unary | Kind::binary | Kind::builtin_call;
  r.apply(operations, [&](Node original) {
    const Node node = r.descend(original);
    return node.is(operations) && is_signed_at_run_time(node) ? wrap_operation(r, node) : node;
  });
}

}  // namespace

Pass wrap_signed_arithmetic() {
  return {
      .name = "wrap-signed-arithmetic",
      .summary = "Makes `i32` arithmetic wrap around, by doing it in `u32`.",
      .explanation =
          "In WGSL, as in SPIR-V and GLSL, an `i32` that overflows wraps around. MSL and HLSL "
          "follow C++, whose compilers assume that it never happens: they turn `n + 1 < n` into "
          "`false`, and `abs(n) >= 0` into `true`. Unsigned arithmetic wraps in every language and "
          "gives the same bits, so this pass converts the operands and converts the result back. "
          "Tint and naga do the same. The picture here cannot change, since every step runs as "
          "SPIR-V.",
      .trigger =
          "`+`, `-`, `*`, `<<`, `abs`, `dot`, `atomicSub` and subgroup sums and products of `i32`",
      .example_before = "let n = a + b * c;",
      .example_after = "let n = i32(u32(a) + u32(b) * u32(c));",
      .needs_absent = {Form::overrides, Form::shadowed_names, Form::compound_assignments},
      .run = run_wrap_signed_arithmetic,
  };
}

}  // namespace shadestep::passes

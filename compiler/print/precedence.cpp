#include "compiler/print/precedence.h"

#include <algorithm>
#include <cmath>

#include "compiler/tree/views.h"

namespace shadestep {
namespace {

// WGSL orders only some of these: shifts and bitwise operators mix with nothing.
enum class Level : uint8_t {
  primary,
  unary,
  multiplicative,
  additive,
  shift,
  relational,
  bitwise,
  logical
};

Level operator_level(Builtin op) {
  if (op <= Builtin::subtract) {
    return Level::additive;
  }
  if (op <= Builtin::remainder) {
    return Level::multiplicative;
  }
  if (op <= Builtin::bit_xor) {
    return Level::bitwise;
  }
  if (op <= Builtin::shift_right) {
    return Level::shift;
  }
  return op <= Builtin::greater_equal ? Level::relational : Level::logical;
}

bool starts_with_minus(Node node) {
  if (node.is(Kind::literal)) {
    return node.type().is_float() ? std::signbit(node.value().as_float())
                                  : node.value().as_int() < 0;
  }
  return node.is(Kind::unary) && Unary{node}.op() == Builtin::negate;
}

Level level(Node node) {
  node = visible(node);
  if (const auto binary = node.as<Binary>()) {
    return operator_level(binary.op());
  }
  return node.is(Kind::unary | Kind::address_of | Kind::deref) || starts_with_minus(node)
             ? Level::unary
             : Level::primary;
}

bool may_open_template(Node node) {
  const auto binary = visible(node).as<Binary>();
  return binary && (binary.op() == Builtin::less || binary.short_circuits());
}

}  // namespace

bool needs_parentheses(Node parent, Node operand, bool is_right) {
  const Level inner = level(operand);
  if (parent.is(Accessor::kinds)) {
    return inner != Level::primary;
  }
  if (inner <= Level::unary) {
    return starts_with_minus(parent) && starts_with_minus(visible(operand));
  }
  if (!parent.is(Kind::binary)) {
    return true;
  }
  const bool continues_chain = !is_right && Binary{visible(operand)}.op() == Binary{parent}.op();
  switch (const Level outer = level(parent)) {
    case Level::multiplicative:
    case Level::additive:
      return is_right ? inner >= outer : inner > outer;
    case Level::relational:
      return inner > Level::additive;
    case Level::bitwise:
      return !continues_chain;
    case Level::logical:
      return inner > Level::relational && !continues_chain;
    default:
      return true;
  }
}

bool needs_parentheses_in_list(std::span<const Node> list, size_t index) {
  return may_open_template(list[index]) &&
         std::ranges::any_of(list.subspan(index + 1), needs_parentheses_in_template);
}

bool needs_parentheses_in_template(Node argument) { return level(argument) > Level::additive; }

}  // namespace shadestep

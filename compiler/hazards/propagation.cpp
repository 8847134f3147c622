#include "compiler/hazards/propagation.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/rewrite/effects.h"

namespace shadestep::hazards {
namespace {

// A derivative is exact for halves of a word, so it tells the other pixel's marks.
constexpr std::string_view neighbour_marks = R"(fn f(marks: u32) -> u32 {{
  let own = vec2f(vec2u(marks & 0xffffu, marks >> 16u));
  let other = vec2u(own + dpd{0}Fine(own) * select(1.0, -1.0, (here.{0} & 1u) != 0u));
  return marks | other.x | (other.y << 16u);
}})";

// Whether a component of the result depends only on the same one of each operand.
bool is_component_wise(Node operation, Builtin builtin) {
  using enum Builtin;
  const Type result = operation.type();
  return result.is(TypeKind::vector) && !has_flag(builtin, BuiltinFlag::texture) &&
         std::ranges::count(std::array{cross, normalize, reflect, refract, face_forward},
                            builtin) == 0 &&
         std::ranges::all_of(operands_of(operation), [&](Node operand) {
           const Type type = operand.type();
           return type.is_scalar() || (type.is(TypeKind::vector) && type.count() == result.count());
         });
}

}  // namespace

Propagation::Propagation(Probe& probe, ShadowBuilder& shadows, uint32_t not_numbers,
                         uint32_t bit_patterns)
    : probe_(probe),
      r_(probe.rewriter()),
      shadows_(shadows),
      formulas_(r_),
      not_numbers_(not_numbers),
      bit_patterns_(bit_patterns) {}

Node Propagation::shadow_of(Symbol symbol) const {
  const auto found = by_symbol_.find(symbol);
  return found == by_symbol_.end() ? Node{} : found->second;
}

Node Propagation::shadow_of(Node path) {
  if (!path.is(Accessor::kinds | Kind::deref | Kind::address_of)) {
    return path.is(Kind::name) ? shadow_of(path.symbol()) : Node{};
  }
  const Node base = shadow_of(path.child(0));
  if (!base || (path.is(Accessor::kinds) && base.type().value_type().is_scalar())) {
    return base;
  }
  return path.is(Kind::index) ? r_.index(base, Index{path}.index()) : r_.with_child(path, 0, base);
}

Node Propagation::index_marks(Node path) {
  Node marks;
  for (const Node operand : operands_of(path)) {
    if (operand.type().is_memory_view()) {
      marks = shadows_.joined(marks, index_marks(operand));
    } else if (operand.type().is_integer()) {
      marks = shadows_.joined(marks, shadow_of(operand));
    }
  }
  return marks;
}

Node Propagation::operand_marks(Node operation) {
  Node marks;
  for (const Node operand : operands_of(operation)) {
    marks = shadows_.joined(marks, operand.type().is_memory_view()
                                       ? index_marks(operand)
                                       : shadows_.gathered(shadow_of(operand)));
  }
  return marks;
}

Node Propagation::result_of(Node operation) {
  if (operation.phase() != Phase::runtime) {
    return {};
  }
  if (operation.is(Kind::name | Kind::load | Accessor::kinds)) {
    const Node path = operation.is(Kind::load) ? operation.child(0) : operation;
    const Node shadow = shadow_of(path);
    return shadows_.joined(shadow ? r_.load(shadow) : shadow, index_marks(path));
  }
  if (operation.is(Kind::construct)) {
    return constructed(operation);
  }
  const std::optional<Builtin> builtin = builtin_of(operation);
  if (builtin == Builtin::workgroup_uniform_load) {
    const Node pointer = shadow_of(operands_of(operation)[0]);
    return shadows_.joined(pointer ? formulas_.named(r_.call(*builtin, {pointer})) : pointer,
                           operand_marks(operation));
  }
  const bool has_marks = std::ranges::any_of(operands_of(operation), [&](Node operand) {
    return !operand.type().is_memory_view() && shadow_of(operand);
  });
  return has_marks && builtin ? by_builtin(operation, *builtin) : operand_marks(operation);
}

Node Propagation::constructed(Node construct) {
  const std::span<const Node> operands = operands_of(construct);
  if (std::ranges::none_of(operands, [&](Node operand) { return bool(shadow_of(operand)); })) {
    return {};
  }
  const Type result = construct.type();
  const Type shadow = shadows_.type_of(result);
  const bool is_whole =
      operands.size() == 1 && !result.is(TypeKind::structure) && !result.is(TypeKind::array);
  if (is_whole) {
    return shadow_of(operands[0]);
  }
  if (shadow.is_scalar() || (result.is(TypeKind::matrix) && operands[0].type().is_scalar())) {
    return operand_marks(construct);
  }
  std::vector<Node> parts;
  for (const Node operand : operands) {
    parts.push_back(shadows_.filled(shadow_of(operand), operand.type()));
  }
  return r_.construct(shadow, parts);
}

Node Propagation::by_builtin(Node operation, Builtin builtin) {
  const std::span<const Node> operands = operands_of(operation);
  const Type result = operation.type();
  const auto is_matrix = [](Node operand) { return operand.type().is(TypeKind::matrix); };
  if (std::ranges::any_of(operands, is_matrix)) {
    return operand_marks(operation);
  }
  const auto marks = [&](size_t i) { return shadow_of(operands[i]); };
  switch (builtin) {
    case Builtin::select:
      return shadows_.joined(r_.call(builtin, {shadows_.filled(marks(0), result),
                                               shadows_.filled(marks(1), result), operands[2]}),
                             marks(2));
    case Builtin::multiply:
    case Builtin::bit_and:
      return product(operands[0], operands[1]);
    case Builtin::dot:
      return shadows_.gathered(product(operands[0], operands[1]));
    case Builtin::fma:
      return shadows_.joined(product(operands[0], operands[1]), marks(2));
    case Builtin::bit_or:
      if (!result.scalar().is(TypeKind::boolean)) {
        break;
      }
      return shadows_.joined(unless(marks(0), operands[1], marks(1), result.scalar()),
                             unless(marks(1), operands[0], marks(0), result.scalar()));
    case Builtin::mix: {
      const auto end = [&](size_t i, std::string_view is_other_end) {
        return unless(marks(i), formulas_(is_other_end, {operands[2]}), marks(2), result.scalar());
      };
      return shadows_.joined(shadows_.joined(end(0, "a == $T(1)"), end(1, "a == $T(0)")), marks(2));
    }
    case Builtin::all:
    case Builtin::any:
      return vote(operands[0], builtin == Builtin::any);
    default:
      break;
  }
  if (has_flag(builtin, BuiltinFlag::subgroup)) {
    return across_lanes(BuiltinCall{operation});
  }
  if (has_flag(builtin, BuiltinFlag::derivative) && !has_flag(builtin, BuiltinFlag::texture)) {
    return with_neighbours(marks(0), builtin);
  }
  Node all;
  if (is_component_wise(operation, builtin)) {
    for (size_t i = 0; i < operands.size(); ++i) {
      all = shadows_.joined(all, marks(i));
    }
  } else {
    all = operand_marks(operation);
  }
  return builtin == Builtin::bitcast ? formulas_("a & $T(b)", {all, r_.u32(~bit_patterns_)}) : all;
}

// Each side is of no account where the other is zero, or false.
Node Propagation::product(Node a, Node b) {
  const auto side = [&](Node own, Node other) {
    return unless(shadow_of(own), formulas_("a == $T()", {other}), shadow_of(other),
                  own.type().scalar());
  };
  return shadows_.joined(side(a, b), side(b, a));
}

// Ends the marks where another operand `decides` the result and has none itself.
Node Propagation::unless(Node marks, Node decides, Node decider, Type scalar) {
  if (!marks || (decides.value() && decides.value().is_zero())) {
    return marks;
  }
  const Type shape = marks.type().is_scalar() ? decides.type() : marks.type();
  const Node sure = decider ? formulas_("a & (b == $B())", {decides, decider}) : decides;
  return formulas_("select(a, a & $T(b), c)", {formulas_.widened(marks, shape),
                                               r_.u32(scalar.is_float() ? not_numbers_ : 0), sure});
}

// One sound component that is `decisive` settles `any` or `all`.
Node Propagation::vote(Node truths, bool decisive) {
  const Node marks = shadow_of(truths);
  return formulas_("select(d, 0u, any((a == $T(c)) & (b == $B())))",
                   {truths, marks, r_.boolean(decisive), shadows_.gathered(marks)});
}

// The neighbour may be discarded, or a helper, and have no output of its own.
Node Propagation::with_neighbours(Node marks, Builtin derivative) {
  const bool is_across = derivative <= Builtin::dpdx_fine || derivative >= Builtin::fwidth;
  const bool is_down = derivative >= Builtin::dpdy;
  std::vector<Node> parts(marks.type().count());
  for (uint32_t i = 0; i < parts.size(); ++i) {
    const Node own = marks.type().is_scalar() ? marks : r_.part(marks, i);
    for (const auto& [axis, is_used] : {std::pair('x', is_across), std::pair('y', is_down)}) {
      if (is_used) {
        parts[i] = shadows_.joined(
            parts[i], formulas_.named(probe_.call(fmt::format(neighbour_marks, axis), {}, {own})));
      }
    }
  }
  return r_.construct(marks.type(), parts);
}

Node Propagation::across_lanes(BuiltinCall call) {
  const Node marks = shadows_.filled(shadow_of(call.argument(0)), call.argument(0).type());
  const auto in_any_lane = [&] { return formulas_.named(r_.call(Builtin::subgroup_or, {marks})); };
  const auto in_lanes_before = [&](Builtin scan) {
    const Node marked = formulas_.named(r_.call(scan, {formulas_("min(a, $T(1))", {marks})}));
    return formulas_("select($T(), a, b != $T())", {in_any_lane(), marked});
  };
  const Builtin builtin = call.builtin();
  if (builtin == Builtin::subgroup_inclusive_add || builtin == Builtin::subgroup_inclusive_mul) {
    return in_lanes_before(Builtin::subgroup_inclusive_add);
  }
  if (builtin == Builtin::subgroup_exclusive_add || builtin == Builtin::subgroup_exclusive_mul) {
    return in_lanes_before(Builtin::subgroup_exclusive_add);
  }
  if (call.arguments().size() > 1) {
    return shadows_.joined(formulas_.named(r_.call(builtin, {marks, call.argument(1)})),
                           shadow_of(call.argument(1)));
  }
  return builtin == Builtin::subgroup_broadcast_first || builtin >= Builtin::quad_broadcast
             ? formulas_.named(r_.call(builtin, {marks}))
             : in_any_lane();
}

}  // namespace shadestep::hazards

// Spells out `+=`, `++` and assignments to swizzles as plain assignments, so that later passes meet
// one kind of write, and see every operator as an expression.
//
//   a[next()] /= b;    ->    let index = next();
//                            a[index] = a[index] / b;
//
//   v.zx = f();        ->    let value = f();
//                            v.z = value.x;
//                            v.x = value.y;

#include <vector>

#include "compiler/rewrite/places.h"
#include "compiler/rewrite/rewriter.h"

namespace shadestep::passes {

namespace {

bool is_swizzle_view(Node node) {
  return node.is(Kind::swizzle) && node.as<Swizzle>().components().count > 1;
}

// `v.zyx.xy` is `v.zy`, and `v.zyx[i]` is `v[vec3u(2, 1, 0)[i]]`.
Node merge_swizzles(Rewriter& r, Node target) {
  if (!target.is(Kind::swizzle | Kind::index) || !is_swizzle_view(target.child(0))) {
    return target;
  }
  const auto inner = merge_swizzles(r, target.child(0)).as<Swizzle>();
  const Components from = inner.components();
  if (const auto outer = target.as<Swizzle>()) {
    Components merged = outer.components();
    for (uint8_t i = 0; i < merged.count; ++i) {
      merged.at[i] = from.at[merged.at[i]];
    }
    return r.swizzle(inner.base(), merged);
  }
  std::vector<Node> positions(from.count);
  for (uint8_t i = 0; i < from.count; ++i) {
    positions[i] = r.u32(from.at[i]);
  }
  const Node table = r.construct(Store::vector(Store::basic(TypeKind::u32), from.count), positions);
  return r.index(inner.base(), r.index(table, target.as<Index>().index()));
}

// The target is about to be written twice, but its indices must be evaluated once. A plain variable
// can be read again, unless a call in the statement may change it in between.
Node pin_target(Rewriter& r, Node statement) {
  r.because("A part of a swizzle is a part of the vector itself, so it is named directly.");
  const bool has_calls = statement.contains(Trait::effect);
  return map_indices(r, merge_swizzles(r, statement.child(0)), [&](Node index) {
    return has_calls && !is_immutable(index)
               ? r.because(
                     "A call here could change the index, so it is evaluated first, and once.",
                     [&] { return r.hoist("index", index); })
               : repeatable(r, "index", index);
  });
}

Node current_value(Rewriter& r, Node target) {
  if (!is_swizzle_view(target)) {
    return r.load(target);
  }
  const auto view = target.as<Swizzle>();
  return r.swizzle(r.load(view.base()), view.components());
}

Node assign_components(Rewriter& r, Swizzle target, Node source) {
  r.because("Each component is written alone, so the vector's other components are not touched.");
  const Node value = r.because("The whole value is computed before any component changes.", [&] {
    return is_immutable(source) && source.is(Kind::name) ? source : r.hoist("value", source);
  });
  const Components components = target.components();
  const auto assign_one = [&](uint8_t i) {
    const Components one{.at = {components.at[i]}, .count = 1, .rgba = components.rgba};
    return r.assign(r.swizzle(target.base(), one), r.part(value, i));
  };
  const auto last = static_cast<uint8_t>(components.count - 1);
  for (uint8_t i = 0; i < last; ++i) {
    r.emit(assign_one(i));
  }
  return assign_one(last);
}

Node new_value(Rewriter& r, Node statement, Node target) {
  if (const auto compound = statement.as<CompoundAssign>()) {
    r.because("A compound assignment reads its target, applies the operator and writes it back.");
    return r.binary(compound.op(), current_value(r, target), compound.source());
  }
  if (const auto increment = statement.as<Increment>()) {
    r.because("`++` and `--` read their target, add or subtract one and write it back.");
    return r.binary(increment.op(), r.load(target), r.number(target.type().value_type(), 1));
  }
  return statement.as<Assign>().source();
}

Node expand(Rewriter& r, Node statement) {
  const Node target = pin_target(r, statement);
  const Node value = new_value(r, statement, target);
  return is_swizzle_view(target) ? assign_components(r, target.as<Swizzle>(), value)
                                 : r.assign(target, value);
}

void run_expand_assignments(Rewriter& r, PassContext& /*context*/) {
  constexpr Contents shorthand = Kind::compound_assign | Kind::increment;
  r.apply(shorthand | Trait::swizzle_view, [&](Node node) {
    return node.is(shorthand | Kind::assign) ? expand(r, node) : r.descend(node);
  });
}

}  // namespace

Pass expand_assignments() {
  return {
      .name = "expand-assignments",
      .summary = "Spells out `+=`, `++` and swizzle assignments.",
      .explanation =
          "`a /= b` hides a read, a division and a write, and later passes must guard each of them "
          "on its own. So it becomes `a = a / b`, with any index in the target evaluated once. An "
          "assignment to a swizzle becomes one for each component. SPIR-V has none of these "
          "shorthands, so Tint and naga expand them too.",
      .trigger = "compound assignments, `++`, `--` and assignments to swizzles",
      .example_before = "a[next()] /= b;",
      .example_after = "let index = next();\na[index] = a[index] / b;",
      .needs_absent = {Form::for_and_while, Form::constant_expressions},
      .removes = {Form::compound_assignments},
      .run = run_expand_assignments,
  };
}

}  // namespace shadestep::passes

#include "compiler/instrument/surveying.h"

#include <fmt/core.h>

#include <algorithm>

namespace shadestep {
namespace {

// Only fragments have a depth in here.z; the others come from z = 0 alone.
constexpr std::string_view fill_cell = R"(fn f(v: $T, has_depth: bool) -> $T {{
  if here.x < peek(0u) && here.y < peek(1u) && (has_depth || here.z == 0u) {{
    let cell = 2u + (here.y * peek(0u) + here.x) * {}u;
    if peek(cell) == 0u || here.z <= peek(cell + 1u) {{
      poke(cell + 1u, here.z);{}
    }}
    poke(cell, peek(cell) + 1u);
  }}
  return v;
}})";

Node map_value(Probe& probe, Node value) {
  Rewriter& r = probe.rewriter();
  value = r.concretize(value);
  std::string writes;
  uint32_t word = 2;
  for (const Leaf& leaf : leaves_of(value.type(), 4)) {
    writes += fmt::format(" poke(cell + {}u, bitcast<u32>(f32(v{})));", word++, leaf.path);
  }
  return probe.call(fmt::format(fill_cell, sizeof(MapCell) / 4, writes), value.type(),
                    {value, r.boolean(probe.entry().stage() == Stage::fragment)});
}

}  // namespace

Node mappable(Node node) {
  const bool has_value = node.is(Kind::parameter | Kind::let | Kind::var) ||
                         (node.is_expression() && node.phase() == Phase::runtime);
  if (node.is(assignment_kinds)) {
    return can_pass(node.child(0).type().element()) && !node.child(0).contains(Trait::effect)
               ? node
               : Node{};
  }
  return has_value && can_pass(node.type().value_type()) ? node : Node{};
}

Program instrument_for_map(const ProbeSetup& setup, Node wanted) {
  Probe probe(setup);
  Rewriter& r = probe.rewriter();
  const auto after = [&](Node node) {
    return r.phony(map_value(probe, node.is_declaration() ? r.name(node) : node.child(0)));
  };
  bool found = false;
  r.apply(Contents::everything(), [&](Node node) {
    // A place is mapped where it is read.
    if (node.is_expression() && !node.type().is(TypeKind::reference) &&
        (node == wanted || (node.is(Kind::load) && node.child(0) == wanted))) {
      found = true;
      return map_value(probe, node);
    }
    if (const auto function = node.as<Function>();
        function && std::ranges::count(function.parameters(), wanted) != 0) {
      found = true;
      return r.with_child(function, 3, r.block({after(wanted), function.body()}));
    }
    if (!node.is(Kind::block) || std::ranges::count(node.children(), wanted) == 0) {
      return r.descend(node);
    }
    found = true;
    std::vector<Node> statements = node.copy_children();
    const auto position = std::ranges::find(statements, wanted);
    mappable(wanted) ? statements.insert(position + 1, after(wanted))
                     : statements.insert(position, r.phony(map_value(probe, r.u32(1))));
    return r.block(statements);
  });
  if (!found) {
    throw CompileError(wanted.span(),
                       "this has no value of its own where the entry point runs; choose a whole "
                       "expression or a statement in a function that it uses");
  }
  return probe.finish(1);
}

}  // namespace shadestep

#include "compiler/instrument/surveying.h"

#include <fmt/core.h>

#include <algorithm>

namespace shadestep {
namespace {

// state.x counts visits, state.y counts exits, and the first two notes hold the value. Only
// fragments have a depth in here.z; the others come from z = 0 alone.
constexpr std::string_view add_record = R"(fn f(has_depth: bool) {
  let cell = here.y * peek(0u) + here.x;
  if (state.x != 0u) & (here.x < peek(0u)) & (here.y < peek(1u)) & (cell >= peek(2u)) &
     (cell < peek(3u)) & (has_depth | (here.z == 0u)) {
    let at = count(0u);
    if at < peek(4u) {
      put(2u * at, vec4u(cell, here.z, state.xy));
      put(2u * at + 1u, vec4u(notes[0], notes[1]));
    }
  }
  state.x = 0u;
  state.y += 1u;
})";

Node map_value(Probe& probe, Node value) {
  value = probe.rewriter().concretize(value);
  std::string notes;
  uint32_t word = 0;
  for (const Leaf& leaf : leaves_of(value.type(), 4)) {
    notes += fmt::format("notes[{}][{}] = bitcast<u32>(f32(v{}));", word / 2, word % 2, leaf.path);
    ++word;
  }
  return probe.call(fmt::format("fn f(v: $T) -> $T {{ state.x += 1u; {} return v; }}", notes),
                    value.type(), {value});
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
  probe.before_each_exit([&] {
    return probe.statement(add_record, {r.boolean(probe.entry().stage() == Stage::fragment)});
  });
  return probe.finish(1, {}, sizeof(MapHeader) / 4 - 1);
}

}  // namespace shadestep

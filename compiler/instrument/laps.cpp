#include "compiler/instrument/laps.h"

#include <algorithm>

#include "compiler/rewrite/rewriter.h"

namespace shadestep {

LapCounting with_lap_counter(const Program& step) {
  Rewriter r(std::make_shared<Store>(step.store()), step);
  const Symbol laps = r.fresh("probe_laps");
  r.declare(r.var(laps, AddressSpace::private_, Access::read_write, {.initializer = r.u32(0)}));
  r.apply(Kind::function | Loop::kinds, [&](Node node) {
    const Node rebuilt = r.descend(node);
    if (!node.is(Kind::function | Loop::kinds)) {
      return rebuilt;
    }
    const Node body = node.is(Kind::function) ? Function{rebuilt}.body() : Loop{rebuilt}.body();
    std::vector<Node> statements = body.copy_children();
    statements.insert(statements.begin(), r.increment(Builtin::add, r.name(laps)));
    const auto index = std::ranges::find(rebuilt.children(), body) - rebuilt.children().begin();
    return r.with_child(rebuilt, index, r.block(statements));
  });
  return {r.finish(), laps};
}

Node origin_before(Node node, uint32_t count) {
  while (node.id() >= count && node.origin()) {
    node = node.origin();
  }
  return node;
}

}  // namespace shadestep

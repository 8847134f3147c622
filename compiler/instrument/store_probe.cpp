#include "compiler/instrument/store_probe.h"

#include "compiler/rewrite/effects.h"

namespace shadestep {

Program add_store_probes(const ProbeSetup& setup) {
  Probe probe(setup);
  Rewriter& r = probe.rewriter();
  const auto noted = [&](Node value) {
    return probe.call("fn f(v: $T) -> $T { poke(0u, 1u); return v; }", value.type(), {value});
  };
  r.apply(assignment_kinds | Kind::builtin_call, [&](Node node) {
    const Node rebuilt = r.descend(node);
    // A compare-exchange may store nothing, so it counts only by the change that it makes.
    const auto call = node.as<BuiltinCall>();
    if (!writes_for_host(node) ||
        (call && call.builtin() == Builtin::atomic_compare_exchange_weak)) {
      return rebuilt;
    }
    if (const auto step = rebuilt.as<Increment>()) {
      return r.compound_assign(step.op(), step.target(),
                               noted(r.number(step.target().type().value_type(), 1)));
    }
    // Every other kind of store has its value last.
    const size_t last = rebuilt.children().size() - 1;
    return r.with_child(rebuilt, last, noted(rebuilt.child(last)));
  });
  return probe.finish(1);
}

}  // namespace shadestep

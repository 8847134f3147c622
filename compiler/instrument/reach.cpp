#include "compiler/instrument/reach.h"

#include <fmt/core.h>

#include "compiler/rewrite/functions.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

constexpr uint32_t reach_bits = sizeof(Reach) * 8;

constexpr std::string_view report_reach = R"(fn f() {{
  let at = min(count(0u), {}u) * 6u;
  poke(at, notes[0].x); poke(at + 1u, notes[0].y); poke(at + 2u, notes[1].x);
  poke(at + 3u, notes[1].y); poke(at + 4u, notes[2].x); poke(at + 5u, notes[2].y);
}})";

std::unordered_map<Node, uint32_t> bits_of_branches(const std::vector<Node>& globals) {
  constexpr Contents choices = Kind::if_ | Kind::case_ | Kind::for_ | Kind::while_;
  std::unordered_map<Node, uint32_t> bits;
  for (const Node global : globals) {
    walk(global, choices, [&](Node node) {
      if (!node.is(choices) || (node.is(Kind::for_) && !For{node}.condition())) {
        return;
      }
      for (const Node child : node.children()) {
        if (child && child.is(Kind::block)) {
          bits.emplace(child, static_cast<uint32_t>(bits.size() % reach_bits));
        }
      }
    });
  }
  return bits;
}

}  // namespace

Program instrument_for_reach(const ProbeSetup& setup) {
  Probe probe(setup);
  Rewriter& r = probe.rewriter();
  const auto bits = bits_of_branches(reachable_globals(setup.step, probe.entry()));
  r.apply(Kind::block, [&](Node node) {
    const Node rebuilt = r.descend(node);
    if (const auto bit = bits.find(node); bit != bits.end()) {
      const uint32_t word = bit->second / 32;
      const std::string text =
          fmt::format("fn f(bit: u32) {{ notes[{}][{}] |= bit; }}", word / 2, word % 2);
      return r.block(
          {r.call_statement(probe.call(text, {}, {r.u32(1U << (bit->second % 32))})), rebuilt});
    }
    return rebuilt;
  });
  probe.before_each_exit([&] {
    return r.call_statement(probe.call(fmt::format(report_reach, most_reaches - 1), {}, {}));
  });
  return probe.finish(1);
}

std::unordered_set<Node> untaken_branches(const std::vector<Node>& globals, const Reach& reach) {
  std::unordered_set<Node> untaken;
  for (const auto& [block, bit] : bits_of_branches(globals)) {
    if ((reach[bit / 32] >> (bit % 32) & 1U) == 0) {
      untaken.insert(block);
    }
  }
  return untaken;
}

}  // namespace shadestep

#include "compiler/instrument/traced_values.h"

#include <algorithm>
#include <ranges>

#include "compiler/instrument/probe.h"
#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

constexpr uint32_t most_subexpression_scalars = 16;

bool is_variable_read(Node node) {
  const Node name = node.is(Kind::load) ? node.child(0) : node;
  return name.is(Kind::name) &&
         !name.contains(Trait::storage | Trait::uniform | Trait::immediate | Trait::workgroup);
}

}  // namespace

bool is_worth_logging(Node node) {
  return node.is_expression() && node.phase() == Phase::runtime && can_pass(node.type()) &&
         !is_variable_read(node) && leaf_count(node.type()) <= most_subexpression_scalars;
}

bool reads_others(Node node) {
  return node.contains(Trait::storage | Trait::workgroup | Trait::texture_call) ||
         find_node(node, Kind::builtin_call,
                   [](Node each) { return calls_builtin(each, BuiltinFlag::subgroup); });
}

std::unordered_map<Symbol, uint64_t> count_copies(const std::vector<Node>& globals,
                                                  Function entry) {
  std::unordered_map<Symbol, uint64_t> copies{{entry.symbol(), 1}};
  for (const Node global : globals | std::views::reverse) {
    const uint64_t more = copies[global.symbol()];
    walk(global, Kind::call, [&](Node node) {
      if (node.is(Kind::call)) {
        copies[node.symbol()] = std::min<uint64_t>(copies[node.symbol()] + more, 1U << 20U);
      }
    });
  }
  return copies;
}

}  // namespace shadestep

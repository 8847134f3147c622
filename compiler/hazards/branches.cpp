#include "compiler/hazards/branches.h"

#include <algorithm>
#include <ranges>

#include "compiler/hazards/name_flow.h"
#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep::hazards {
namespace {

class RegionFinder {
 public:
  explicit RegionFinder(const FlatProgram& flat) : flat_(flat) { visit(flat.program().root()); }

  std::unordered_map<Node, BranchRegion> by_branch;

 private:
  void visit(Node node) {
    constexpr Contents branches = Kind::if_ | Kind::switch_ | Kind::break_if;
    if (!node || !node.contains(branches)) {
      return;
    }
    around_.push_back(node);
    if (node.is(branches) && node.child(0).phase() == Phase::runtime) {
      by_branch.emplace(
          node, region(*std::ranges::find_if(std::views::reverse(around_),
                                             [&](Node each) { return closes(each, node); })));
    }
    std::ranges::for_each(node.children(), [&](Node child) { visit(child); });
    around_.pop_back();
  }

  static bool closes(Node candidate, Node branch) {
    if (candidate != branch && !candidate.is(Kind::loop | Kind::switch_)) {
      return candidate.is(Kind::function);
    }
    const Behaviour ends = behaviour(candidate);
    return !ends.breaks && !ends.continues && !ends.returns;
  }

  const BranchRegion& region(Node root) {
    if (const auto known = regions_.find(root); known != regions_.end()) {
      return known->second;
    }
    BranchRegion found{.node = root};
    std::vector<Symbol> inner{flat_.laps};
    walk(root, Kind::assign | Kind::var | Kind::discard | Trait::effect, [&](Node node) {
      if (node.is(Kind::var)) {
        inner.push_back(node.symbol());
      } else if (const auto call = node.as<Call>()) {
        add_call(call, found);
      } else if (node.is(Kind::assign) && is_own(node.child(0))) {
        found.assigned.insert(root_name(node.child(0)).symbol());
      } else {
        found.has_output |=
            node.is(Kind::assign | Kind::discard) || calls_builtin(node, BuiltinFlag::writes);
      }
    });
    for (const Symbol symbol : inner) {
      found.assigned.erase(symbol);
    }
    return regions_.emplace(root, std::move(found)).first->second;
  }

  void add_call(Call call, BranchRegion& caller) {
    const Function callee{flat_.program().declaration(call.symbol())};
    const BranchRegion& inside = region(callee);
    caller.has_output |= inside.has_output;
    const std::span<const Node> parameters = callee.parameters();
    for (const Symbol symbol : inside.assigned) {
      const auto parameter = std::ranges::find(parameters, symbol, &Node::symbol);
      caller.assigned.insert(
          parameter == parameters.end()
              ? symbol
              : root_name(call.arguments()[parameter - parameters.begin()]).symbol());
    }
  }

  const FlatProgram& flat_;
  std::vector<Node> around_;
  std::unordered_map<Node, BranchRegion> regions_;
};

}  // namespace

std::unordered_map<Node, BranchRegion> branch_regions(const FlatProgram& flat) {
  return RegionFinder(flat).by_branch;
}

}  // namespace shadestep::hazards

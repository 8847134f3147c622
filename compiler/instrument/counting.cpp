// An invocation counts in private memory, and adds its counts to the report when it ends. So a loop
// gains no atomic, however often it turns.

#include "compiler/instrument/counting.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>

#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// Each counter is a variable of its own. As elements of an array that a loop also reads, they would
// stay in memory, and take a software driver thirty times as long to compile.
constexpr std::string_view count_once_text = R"(fn f() -> bool {{
  {0} += vec2u(1u, u32({0}.x == 0xffffffffu));
  return true;
}})";

// state.x is set once they have been added, since a discarded invocation may go on to another exit.
constexpr std::string_view add_counts_text = R"(fn f() {{
  var counts = array({1});
  for (var i = state.x; i < {0}u; i++) {{
    let own = counts[i];
    if (own.x | own.y) != 0u {{
      let low = add(2u * i, own.x) + own.x;
      let high = own.y + u32(low < own.x);
      if high != 0u {{ _ = add(2u * i + 1u, high); }}
    }}
  }}
  state.x = {0}u;
}})";

// Where the counters go.
class CounterPlan {
 public:
  CounterPlan(const Program& step, Function entry)
      : leaving_(Kind::break_ | Kind::continue_ | Kind::return_ | Kind::discard) {
    leaving_ = step.root().contains(Kind::discard) ? leaving_ | Kind::call : leaving_;
    for (const Node global : reachable_globals(step, entry)) {
      if (const auto function = global.as<Function>()) {
        plan_block(function.body());
      }
    }
  }

  std::unordered_map<Node, uint32_t> at_start;  // Of a block.
  std::unordered_map<Node, uint32_t> before;    // A statement, or the condition of a test.
  std::vector<CountedPlace> places;
  uint32_t counters = 0;

 private:
  void note(Node node, uint32_t counter) {
    if (node.span() != Span{}) {
      places.push_back({node.span().begin, counter});
    }
  }

  void plan_block(Node block) {
    uint32_t counter = at_start[block] = counters++;
    note(block, counter);
    bool may_have_left = false;
    for (const Node statement : block.children()) {
      if (statement.is(Kind::const_ | Kind::const_assert | Kind::diagnostic)) {
        continue;
      }
      if (may_have_left) {
        counter = before[statement] = counters++;
      }
      note(statement, counter);
      plan_inside(statement);
      may_have_left = statement.contains(leaving_);
    }
  }

  void plan_test(Node statement, Node condition) {
    note(statement, before[condition] = counters++);
  }

  void plan_inside(Node node) {
    if (node.is(Kind::block)) {
      return plan_block(node);
    }
    if (const auto loop = node.as<Loop>(); loop && loop.condition()) {
      plan_test(loop, loop.condition());
    }
    for (const Node child : node.children()) {
      if (!child || child.is_expression()) {
        continue;
      }
      // A statement in front of each `else if` would nest a long chain too deeply.
      if (node.is(Kind::if_) && child == If{node}.else_block() && child.children().size() == 1 &&
          child.child(0).is(Kind::if_) && child.child(0).span().begin == child.span().begin) {
        plan_test(child.child(0), If{child.child(0)}.condition());
        plan_inside(child.child(0));
      } else {
        plan_inside(child);
      }
    }
  }

  Contents leaving_;  // What may keep the next statement from running.
};

}  // namespace

CountingProgram instrument_for_counts(const ProbeSetup& setup) {
  std::vector<std::string> names;
  Probe probe(setup);
  Rewriter& r = probe.rewriter();
  CounterPlan plan(setup.step, probe.entry());
  names.reserve(plan.counters);
  while (names.size() < plan.counters) {
    probe.add_private(names.emplace_back(fmt::format("runs{}", names.size())),
                      Store::vector(Store::basic(TypeKind::u32), 2));
  }
  const auto count = [&](uint32_t counter) {
    return probe.call(fmt::format(count_once_text, names[counter]), {}, {});
  };
  r.apply(Contents::everything(), [&](Node node) {
    const Node rebuilt = r.descend(node);
    Node counted = rebuilt;
    if (const auto start = plan.at_start.find(node); start != plan.at_start.end()) {
      std::vector<Node> statements = rebuilt.copy_children();
      statements.insert(statements.begin(), r.phony(count(start->second)));
      counted = r.block(statements);
    }
    const auto before = plan.before.find(node);
    if (before != plan.before.end() && node.is_expression()) {
      return r.binary(Builtin::bit_and, count(before->second), counted);
    }
    if (before != plan.before.end()) {
      r.emit(r.phony(count(before->second)));
    }
    return counted;
  });
  const std::string add_counts =
      fmt::format(add_counts_text, plan.counters, fmt::join(names, ", "));
  probe.before_each_exit([&] { return probe.statement(add_counts); });
  return {probe.finish(2 * plan.counters), std::move(plan.places), plan.counters};
}

}  // namespace shadestep

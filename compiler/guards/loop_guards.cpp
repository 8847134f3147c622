#include "compiler/guards/loop_guards.h"

#include <algorithm>

#include "compiler/target/large_values.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// A helper's writes do not happen, so a loop that waits for one would use up the whole budget, in
// every discarded pixel. In loops that write, a helper has this smaller budget as well.
constexpr uint32_t helper_budget = 1024;

constexpr std::string_view may_iterate_text = R"(
  fn f(number: u32, discarded: bool) -> bool {
    let may = budget != 0u;
    budget -= u32(may);
    seen.exhausted_loop =
        select(seen.exhausted_loop, number, !may & !discarded & (seen.exhausted_loop == 0u));
    return may;
  })";

constexpr std::string_view helper_may_iterate_text = R"(
  fn f(discarded: bool) -> bool {
    let may = helper_budget != 0u;
    helper_budget -= u32(may & discarded);
    return may;
  })";

// With 0 it only keeps a mark that is there, by setting a bit that no loop's number has.
constexpr std::string_view turn_text = R"(
  fn f(number: u32) {
    marks[0] = select(marks[0] | 0x80000000u, number, marks[0] == 0u);
  })";

constexpr std::string_view arrive_text = R"(
  fn f(number: u32) {
    marks[0] = select(marks[0], 0u, marks[0] == number);
  })";

// The index is 0, but the driver cannot know. Otherwise it would prove that no mark is ever left.
constexpr std::string_view report_cut_text = R"(
  fn f(discarded: bool) {
    let mark = marks[status.cut_loop >> 31u] & 0x7fffffffu;
    if (mark != 0u) & !discarded { status.cut_loop = mark; }
  })";

// The loops that copy a large array exist only in the SPIR-V, and leave no marks. A driver that cut
// one will not let this loop turn back either.
constexpr std::string_view try_loop_text = R"(
  fn f(number: u32) {
    let before = marks[0];
    marks[0] = 0u;
    for (var i = 0u; true; marks[0] = number) {
      marks[0] = 0u;
      if i > (status.cut_loop >> 31u) { break; }
      i++;
    }
    marks[0] = select(before, marks[status.cut_loop >> 31u], before == 0u);
  })";

// It takes over the report, so that a sound loop that it cuts short is not blamed.
constexpr std::string_view hurry_text = R"(
  fn f() {
    seen.exhausted_loop = status.exhausted_loop;
    budget = select(budget, min(budget, 256u), seen.exhausted_loop != 0u);
  })";

// Invocations that disagree about their budget would leave each other waiting at a barrier.
bool is_barrier(Node node) { return calls_builtin(node, BuiltinFlag::barrier); }

}  // namespace

Node find_large_copy(Node root) {
  return find_node(root, Kind::load | Kind::assign, [](Node node) {
    const Type type =
        node.is(Kind::load | Kind::assign) ? node.child(0).type().value_type() : Type{};
    return type && holds_looped_array(type);
  });
}

LoopGuards::LoopGuards(Rewriter& r, Snippets& snippets, const DeviceGuards& options,
                       Node large_copy, std::vector<Span>& loops)
    : r_(r), snippets_(snippets), loops_(loops), writes_(r.program(), writes_for_host) {
  const Node root = r.program().root();
  const bool reports_loops = options.status && root.contains(Loop::kinds);
  copies_ = options.status && large_copy;
  marks_ = reports_loops || copies_;
  hurries_ =
      reports_loops && options.hurries_after_report && !find_node(root, Trait::effect, is_barrier);
  snippets.declare_private("budget", "guard_budget", r.u32(options.loop_budget));
  if (marks_) {
    snippets.declare_private("marks", "guard_marks",
                             r.construct(r.store().array(Store::basic(TypeKind::u32), 2)));
  }
  if (root.contains(Kind::discard)) {
    snippets.declare_private("helper_budget", "guard_helper_budget", r.u32(helper_budget));
  }
  if (copies_) {
    loops.push_back(large_copy.span());
  }
}

// The question comes before the loop's own condition, so every form of a loop counts the same.
Node LoopGuards::guard(Loop original, Node discarded) {
  loops_.push_back(original.span());
  const auto number = static_cast<uint32_t>(loops_.size());
  Node may = snippets_.call("guard_loop", may_iterate_text, {r_.u32(number), discarded});
  if (!discarded.value() && writes_.within(original)) {
    may = r_.binary(Builtin::bit_and, may,
                    snippets_.call("guard_helper_loop", helper_may_iterate_text, {discarded}));
  }
  const Loop loop{r_.descend(original)};
  may = loop.condition() ? r_.binary(Builtin::logical_and, may, loop.condition()) : may;
  std::vector<Node> outer =
      loop.initializer() ? std::vector{loop.initializer()} : std::vector<Node>{};
  std::vector<Node> body =
      loop.is(Kind::loop) ? loop.body().copy_children() : std::vector{loop.body()};
  std::vector continuing(loop.continuing_statements().begin(), loop.continuing_statements().end());
  body.insert(body.begin(), r_.if_(r_.unary(Builtin::logical_not, may), r_.block({r_.break_()})));
  if (marks_) {
    outer.push_back(statement("guard_turn", turn_text, {r_.u32(0)}));
    body.insert(body.begin(), statement("guard_arrive", arrive_text, {r_.u32(number)}));
    mark_turns(continuing, number);
  }
  outer.push_back(r_.loop(r_.block(body), r_.block(continuing)));
  return r_.block(outer);
}

void LoopGuards::mark_turns(std::vector<Node>& continuing, uint32_t number) {
  if (continuing.empty() || !continuing.back().is(Kind::break_if)) {
    continuing.push_back(statement("guard_turn", turn_text, {r_.u32(number)}));
    return;
  }
  const Symbol leaves = r_.fresh("guard_leaves");
  continuing.back() = r_.variable(Kind::let, leaves, {.initializer = continuing.back().child(0)});
  const Node mark = r_.call(Builtin::select, {r_.u32(number), r_.u32(0), r_.name(leaves)});
  continuing.push_back(statement("guard_turn", turn_text, {mark}));
  continuing.push_back(r_.break_if(r_.name(leaves)));
}

Node LoopGuards::prologue() { return hurries_ ? statement("guard_hurry", hurry_text, {}) : Node{}; }

std::vector<Node> LoopGuards::reports(Node discarded) {
  std::vector<Node> statements;
  if (copies_) {
    statements.push_back(statement("guard_try_loop", try_loop_text, {r_.u32(1)}));
  }
  if (marks_) {
    statements.push_back(statement("guard_report_cut", report_cut_text, {discarded}));
  }
  return statements;
}

Node LoopGuards::statement(std::string_view name, std::string_view wgsl, Nodes arguments) {
  return r_.call_statement(snippets_.call(name, wgsl, arguments));
}

}  // namespace shadestep

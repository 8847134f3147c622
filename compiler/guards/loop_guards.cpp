#include "compiler/guards/loop_guards.h"

#include <algorithm>
#include <unordered_map>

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
    let reports = !may & (!discarded | on_trial) & (seen.exhausted_loop == 0u);
    seen.exhausted_loop = select(seen.exhausted_loop, number, reports);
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

// In a hurry it takes over the report, so that a sound loop that it cuts short is not blamed.
constexpr std::string_view take_budget_text = R"(
  fn f(hurries: bool, can_hurry: bool) {
    let allowance = status.allowance;
    on_trial = allowance != 0u;
    seen.exhausted_loop = select(0u, status.exhausted_loop, hurries | (can_hurry & on_trial));
    budget = select(budget, min(budget, allowance), on_trial);
    budget = select(budget, min(budget, 256u), seen.exhausted_loop != 0u);
  })";

// Invocations that disagree about their budget would leave each other waiting at a barrier.
bool is_barrier(Node node) { return calls_builtin(node, BuiltinFlag::barrier); }

// What running some code involves. All of a quad's lanes leave a loop together if they share a
// value in it, and otherwise each is on its own.
struct LaneWork {
  bool loops_alone = false;
  bool shares = false;
  bool shares_after_loop = false;

  LaneWork then(const LaneWork& next) const {
    return {loops_alone || next.loops_alone, shares || next.shares,
            shares_after_loop || next.shares_after_loop || (loops_alone && next.shares)};
  }
};

LaneWork lane_work(Node node, std::unordered_map<Symbol, LaneWork>& functions) {
  LaneWork work;
  if (!node || !node.contains(Loop::kinds | Kind::call | Kind::builtin_call)) {
    return work;
  }
  for_each_of(node.children(), [&](Node child) { work = work.then(lane_work(child, functions)); });
  if (node.is(Kind::function)) {
    functions[node.symbol()] = work;
  } else if (node.is(Loop::kinds)) {
    work = work.then(work).then({.loops_alone = !work.shares});
  } else if (node.is(Kind::call)) {
    work = work.then(functions[node.symbol()]);
  } else if (calls_builtin(node, BuiltinFlag::derivative) ||
             calls_builtin(node, BuiltinFlag::subgroup)) {
    work = work.then({.shares = true});
  }
  return work;
}

bool helpers_share_after_loop(const Program& program) {
  const Function entry = program.entry_points().front();
  if (entry.stage() != Stage::fragment) {
    return false;
  }
  std::unordered_map<Symbol, LaneWork> functions;
  lane_work(program.root(), functions);
  return functions[entry.symbol()].shares_after_loop;
}

}  // namespace

Node find_large_copy(Node root) {
  return find_node(root, Kind::load | Kind::assign, [](Node node) {
    const Type type =
        node.is(Kind::load | Kind::assign) ? node.child(0).type().value_type() : Type{};
    return type && holds_looped_array(type);
  });
}

LoopGuards::LoopGuards(Rewriter& r, Snippets& snippets, const DeviceGuards& options,
                       Node large_copy, Guarded& result)
    : r_(r), snippets_(snippets), result_(result), writes_(r.program(), writes_for_host) {
  const Node root = r.program().root();
  result.counts_loops = options.status && root.contains(Loop::kinds);
  copies_ = options.status && large_copy;
  marks_ = result.counts_loops || copies_;
  can_hurry_ = result.counts_loops && !find_node(root, Trait::effect, is_barrier);
  result.hurries = can_hurry_ && options.hurries_after_report;
  result.can_be_tried = result.counts_loops && !helpers_share_after_loop(r.program());
  snippets.declare_private("on_trial", "guard_on_trial", r.boolean(false));
  snippets.declare_private("budget", "guard_budget", r.u32(options.loop_budget));
  if (marks_) {
    snippets.declare_private("marks", "guard_marks",
                             r.construct(r.store().array(Store::basic(TypeKind::u32), 2)));
  }
  if (root.contains(Kind::discard)) {
    snippets.declare_private("helper_budget", "guard_helper_budget", r.u32(helper_budget));
  }
  if (copies_) {
    result.loops.push_back(large_copy.span());
  }
}

// The question comes before the loop's own condition, so every form of a loop counts the same.
Node LoopGuards::guard(Loop original, Node discarded) {
  result_.loops.push_back(original.span());
  const auto number = static_cast<uint32_t>(result_.loops.size());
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

Node LoopGuards::prologue() {
  return result_.counts_loops ? statement("guard_take_budget", take_budget_text,
                                          {r_.boolean(result_.hurries), r_.boolean(can_hurry_)})
                              : Node{};
}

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

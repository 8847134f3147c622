// Gives an end to each loop that may have none, because a C++ compiler assumes that every loop ends
// and removes the checks that would then be needless.
//
//   loop {                      var turns_left = vec2u(4294967295u);
//     if i < 4u { break; }      loop {
//   }                     ->      if all(turns_left == vec2u()) { break; }
//                                 turns_left = turns_left - vec2u(1u, u32(turns_left.x == 0u));
//                                 if i < 4u { break; }
//                               }

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "compiler/rewrite/rewriter.h"
#include "compiler/tree/walk.h"

namespace shadestep::passes {
namespace {

// A loop goes on while its counter is below, or above, a limit.
struct CounterTest {
  Node counter;
  Node limit;
  bool below = true;
  bool or_equal = false;
};

// The test that `if condition { break; }` makes, with either operand as the counter.
std::vector<CounterTest> tests_in(Node statement) {
  const auto branch = statement.as<If>();
  if (!branch || branch.then_block().children().empty() ||
      !branch.then_block().child(0).is(Kind::break_)) {
    return {};
  }
  const bool negated = branch.condition().is(Kind::unary);
  const auto test = (negated ? branch.condition().child(0) : branch.condition()).as<Binary>();
  constexpr std::array orders{Builtin::less, Builtin::less_equal, Builtin::greater,
                              Builtin::greater_equal};
  if (!test || std::ranges::count(orders, test.op()) == 0 || !test.left().type().is_integer()) {
    return {};
  }
  const bool below = (test.op() == Builtin::less || test.op() == Builtin::less_equal) == negated;
  const bool or_equal =
      (test.op() == Builtin::less_equal || test.op() == Builtin::greater_equal) == negated;
  return {{test.left(), test.right(), below, or_equal},
          {test.right(), test.left(), !below, or_equal}};
}

Symbol local_variable_read_by(Node expression) {
  const Node name = expression.is(Kind::load) ? expression.child(0) : Node{};
  return name && name.is(Kind::name) && name.type().space() == AddressSpace::function
             ? name.symbol()
             : Symbol::none;
}

// What each turn adds to a variable, if `continuing` adds a constant and nothing else changes it.
std::optional<int64_t> step_of(Symbol counter, Loop loop) {
  std::vector<Node> changes;
  walk(loop, assignment_kinds | Kind::address_of | Kind::var, [&](Node node) {
    const Node changed = node.is(assignment_kinds | Kind::address_of) ? root_name(node.child(0))
                         : node.is(Kind::var)                         ? node
                                                                      : Node{};
    if (changed && changed.symbol() == counter) {
      changes.push_back(node);
    }
  });
  if (changes.size() != 1 || !changes[0].is(Kind::assign) ||
      std::ranges::count(loop.continuing_statements(), changes[0]) == 0) {
    return std::nullopt;
  }
  const auto sum = Assign{changes[0]}.source().as<Binary>();
  if (!sum || (sum.op() != Builtin::add && sum.op() != Builtin::subtract) ||
      local_variable_read_by(sum.left()) != counter || !sum.right().value()) {
    return std::nullopt;
  }
  return sum.right().value().as_int() * (sum.op() == Builtin::add ? 1 : -1);
}

// Whether the counter moves towards the limit, and cannot wrap around instead of passing it. A
// limit that is no constant may be the type's last number.
bool runs_out(const CounterTest& test, Loop loop) {
  const Symbol counter = local_variable_read_by(test.counter);
  const int64_t step = counter == Symbol::none ? 0 : step_of(counter, loop).value_or(0);
  if (step == 0 || (step > 0) != test.below) {
    return false;
  }
  const int64_t lowest =
      test.counter.type().is(TypeKind::i32) ? std::numeric_limits<int32_t>::min() : 0;
  const int64_t highest = lowest + std::numeric_limits<uint32_t>::max();
  const int64_t end = test.below ? highest : lowest;
  const int64_t limit = test.limit.value() ? test.limit.value().as_int() : end;
  const int64_t last = test.or_equal ? limit : limit + (test.below ? -1 : 1);
  return last + step >= lowest && last + step <= highest;
}

bool surely_ends(Loop loop) {
  for (const Node statement : loop.body().children()) {
    if (std::ranges::any_of(tests_in(statement),
                            [&](const CounterTest& test) { return runs_out(test, loop); })) {
      return true;
    }
    if (behaviour(statement).continues) {
      break;
    }
  }
  return false;
}

// What follows a loop that only returns was never reached, and must stay so.
Node way_out(Rewriter& r, Loop loop) {
  if (behaviour(loop).next) {
    return r.break_();
  }
  const Type result = r.enclosing_function().type();
  return r.return_(result.is(TypeKind::void_) ? Node{} : r.construct(result));
}

Node count_turns(Rewriter& r, Loop loop) {
  const Type word = Store::basic(TypeKind::u32);
  const Type pair = Store::vector(word, 2);
  r.because("Nothing shows that this loop ends, so it gets a 64-bit count of turns, in two words.");
  const Node left = r.hoist_var("turns_left", r.number(pair, std::numeric_limits<uint32_t>::max()));

  r.because("No device gets this far, but a compiler must now allow for this way out.");
  const Node none = r.call(Builtin::all, {r.binary(Builtin::equal, left, r.construct(pair))});
  const Node leave = r.if_(none, r.block({way_out(r, loop)}));

  r.because("The second word goes down each time that the first wraps around.");
  const Node borrow = r.construct(word, {r.binary(Builtin::equal, r.dot(left, "x"), r.u32(0))});
  const Node count =
      r.assign(left, r.binary(Builtin::subtract, left, r.construct(pair, {r.u32(1), borrow})));

  std::vector<Node> body = loop.body().copy_children();
  body.insert(std::ranges::find_if(body, [](Node node) { return !node.is(Kind::diagnostic); }),
              {leave, count});
  return r.with_child(loop, 0, r.rebuild(loop.body(), body));
}

void run_bound_loops(Rewriter& r, PassContext& /*context*/) {
  r.apply<Loop>([&](Loop loop) {
    const Loop rewritten{r.descend(loop)};
    return surely_ends(loop) ? Node(rewritten) : count_turns(r, rewritten);
  });
}

}  // namespace

Pass bound_loops() {
  return {
      .name = "bound-loops",
      .summary = "Gives an end to each loop that may have none.",
      .explanation =
          "WGSL allows a loop that never ends. In C++, and so in MSL, one that writes nothing is "
          "undefined: the compiler may assume that it ends, remove it, and take its exit condition "
          "for a fact. After `while i >= 4u {}` it then drops the clamp in `a[min(i, 3u)]`, and "
          "the shader writes out of bounds. So each loop that does not plainly count to a limit "
          "gets a second way out, after 2^64 turns. Tint and naga guard loops too. The picture "
          "here cannot change, since every step runs as SPIR-V, with a budget for its loops.",
      .trigger = "a loop that does not plainly count to a limit",
      .example_before = "loop {\n  if i < 4u {\n    break;\n  }\n}",
      .example_after =
          "var turns_left = vec2u(4294967295u);\nloop {\n  if all(turns_left == vec2u()) {\n"
          "    break;\n  }\n"
          "  turns_left = turns_left - vec2u(1u, u32(turns_left.x == 0u));\n"
          "  if i < 4u {\n    break;\n  }\n}",
      .needs_absent = {Form::shadowed_names, Form::for_and_while, Form::compound_assignments,
                       Form::pointer_lets},
      .run = run_bound_loops,
  };
}

}  // namespace shadestep::passes

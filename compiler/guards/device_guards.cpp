// Each loop asks a function whether it may go on, and each risky index passes through another. They
// note trouble in a private variable, which is copied to the status buffer wherever the invocation
// can end, so that the loops themselves store nothing.
//
// Some drivers drop out of a loop that has run for too long, and tell nobody. So each loop also
// leaves a mark as it turns back, and takes it away at its top: a mark that stays is a cut loop.

#include "compiler/guards/device_guards.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/check/check.h"
#include "compiler/rewrite/bindings.h"
#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/functions.h"
#include "compiler/tree/walk.h"

namespace shadestep {

namespace {

constexpr Contents loops = Kind::loop | Kind::for_ | Kind::while_;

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

constexpr std::string_view clamp_text = R"(
  fn f(index: u32, last: u32, number: u32, discarded: bool) -> u32 {
    seen.clamped_index = select(seen.clamped_index, number,
                                (index > last) & !discarded & (seen.clamped_index == 0u));
    return min(index, last);
  })";

constexpr std::string_view report_text = R"(
  fn f() {
    if seen.exhausted_loop != 0u { status.exhausted_loop = seen.exhausted_loop; }
    if seen.clamped_index != 0u { status.clamped_index = seen.clamped_index; }
  })";

// The device itself confines accesses to the buffers that the host binds.
bool is_risky(Node node) {
  const auto access = node.as<Index>();
  if (!access || access.phase() != Phase::runtime) {
    return false;
  }
  const Type base = access.base().type();
  const bool in_buffer = base.is(TypeKind::reference) && (base.space() == AddressSpace::storage ||
                                                          base.space() == AddressSpace::uniform);
  return !in_buffer && !is_below(access.index(), std::max(base.value_type().count(), 1U));
}

bool holds_array(Type type) {
  return type.is(TypeKind::array) ||
         std::ranges::any_of(type.members(), holds_array, &Member::type);
}

// The first load or store of a value that the SPIR-V writer may move in a loop, if there is one.
Node find_large_copy(Node root) {
  Node found;
  walk(root, Kind::load | Kind::assign, [&](Node node) {
    if (!found && node.is(Kind::load | Kind::assign)) {
      const Type type = node.child(0).type().value_type();
      found = holds_array(type) && type.size() > 64 ? node : Node{};
    }
  });
  return found;
}

// The flag in the `if discarded { discard; }` that demote-to-helper wrote, if it has run.
Symbol find_demote_flag(const Program& program) {
  Symbol flag = Symbol::none;
  walk(program.root(), Kind::discard, [&](Node node) {
    const auto branch = node.as<If>();
    if (!branch || !branch.condition().is(Kind::load)) {
      return;
    }
    const Node name = branch.condition().child(0);
    const auto body = branch.then_block().children();
    if (name.is(Kind::name) && name.type().space() == AddressSpace::private_ && body.size() == 1 &&
        body[0].is(Kind::discard) && body[0].reason() != Reason::none) {
      flag = name.symbol();
    }
  });
  return flag;
}

// Invocations that disagree about their budget would leave each other waiting at a barrier.
bool has_barrier(Node root) {
  bool found = false;
  walk(root, Trait::effect, [&](Node node) { found |= calls_builtin(node, BuiltinFlag::barrier); });
  return found;
}

// Any of the three loops, in the terms of `loop`.
struct LoopParts {
  std::vector<Node> before;
  Node condition;
  std::vector<Node> body;
  std::vector<Node> continuing;
};

LoopParts parts_of_loop(Node node) {
  const auto list = [](Node one) { return one ? std::vector{one} : std::vector<Node>{}; };
  const auto statements = [](Node block) {
    return block ? std::vector(block.children().begin(), block.children().end())
                 : std::vector<Node>{};
  };
  if (const auto loop = node.as<For>()) {
    return {list(loop.initializer()), loop.condition(), {loop.body()}, list(loop.update())};
  }
  if (const auto loop = node.as<While>()) {
    return {.condition = loop.condition(), .body = {loop.body()}};
  }
  return {.body = statements(Loop{node}.body()), .continuing = statements(Loop{node}.continuing())};
}

class Guards {
 public:
  Guards(Rewriter& r, const DeviceGuards& options, Node large_copy, Guarded& result)
      : r_(r),
        result_(result),
        writes_(r.program(), writes_for_host),
        flag_(find_demote_flag(r.program())),
        marks_(options.status && (r.program().root().contains(loops) || large_copy)),
        hurries_(options.hurries_after_report && options.status &&
                 r.program().root().contains(loops) && !has_barrier(r.program().root())) {
    declare_state(options);
    large_copy_ = marks_ && large_copy ? record(result_.loops, large_copy) : 0;
  }

  Node rewrite(Node node) {
    if (node.is(loops)) {
      return count_iterations(node);
    }
    const Node rewritten = r_.descend(node);
    if (is_risky(rewritten)) {
      return clamp(rewritten.as<Index>());
    }
    if (node.is(Kind::discard)) {
      report();
      if (sets_flag_) {
        r_.emit(r_.assign(r_.name(flag_), r_.boolean(true)));
      }
    } else if (node.is(Kind::return_) && r_.enclosing_function().stage() && result_.uses_status) {
      const Node value = rewritten.as<Return>().result();
      const Node kept = value && !value.value() ? r_.hoist("result", value) : value;
      report();
      return r_.with_child(rewritten, 0, kept);
    }
    return node.is(Kind::function) ? finish(rewritten.as<Function>()) : rewritten;
  }

 private:
  Symbol declare_private(std::string_view name, Node initializer) {
    const Symbol symbol = r_.fresh(fmt::format("guard_{}", name));
    r_.declare(
        r_.var(symbol, AddressSpace::private_, Access::read_write, {.initializer = initializer}));
    names_.push_back({name, symbol});
    return symbol;
  }

  Node declare_snippet(std::string_view name, std::string_view wgsl) {
    return r_.declare(check_snippet(r_, wgsl, r_.fresh(name), names_));
  }

  void declare_state(const DeviceGuards& options) {
    const Type status =
        declare_snippet("GuardStatus",
                        "struct S { exhausted_loop: u32, clamped_index: u32, cut_loop: u32 }")
            .type();
    declare_private("seen", r_.construct(status));
    declare_private("budget", r_.u32(options.loop_budget));
    if (marks_) {
      declare_private("marks", r_.construct(r_.store().array(Store::basic(TypeKind::u32), 2)));
    }
    if (r_.program().root().contains(Kind::discard)) {
      declare_private("helper_budget", r_.u32(helper_budget));
      sets_flag_ = flag_ == Symbol::none;
      flag_ = sets_flag_ ? declare_private("discarded", r_.boolean(false)) : flag_;
    }
    if (options.status) {
      const Symbol symbol = r_.fresh("guard_status");
      const Node binding = binding_attributes(r_, *options.status);
      r_.declare(r_.var(symbol, AddressSpace::storage, Access::read_write,
                        {.attributes = binding, .type_name = r_.type_name(status)}));
      names_.push_back({"status", symbol});
      result_.uses_status = true;
    }
  }

  // Declares the function at its first call.
  Node call(std::string_view name, std::string_view wgsl, Nodes arguments) {
    Symbol& function = functions_[name];
    if (function == Symbol::none) {
      function = declare_snippet(name, wgsl).symbol();
    }
    return r_.call(function, arguments);
  }

  Node is_discarded() { return flag_ == Symbol::none ? r_.boolean(false) : r_.name(flag_); }

  static uint32_t record(std::vector<Span>& table, Node node) {
    table.push_back(node.span());
    return static_cast<uint32_t>(table.size());
  }

  Node statement(std::string_view name, std::string_view wgsl, Nodes arguments) {
    return r_.call_statement(call(name, wgsl, arguments));
  }

  std::vector<Node> reports() {
    std::vector<Node> statements;
    if (large_copy_ != 0) {
      statements.push_back(statement("guard_try_loop", try_loop_text, {r_.u32(large_copy_)}));
    }
    if (marks_) {
      statements.push_back(statement("guard_report_cut", report_cut_text, {is_discarded()}));
    }
    if (result_.uses_status) {
      statements.push_back(statement("guard_report", report_text, {}));
    }
    return statements;
  }

  void report() {
    for (const Node each : reports()) {
      r_.emit(each);
    }
  }

  Node clamp(Index access) {
    const Type container = access.base().type().value_type();
    const Node last = container.is_runtime_array() ? r_.u32(workgroup_elements(access.base()) - 1)
                                                   : r_.u32(container.count() - 1);
    return r_.with_child(access, 1,
                         call("guard_index", clamp_text,
                              {as_unsigned(r_, access.index()), last,
                               r_.u32(record(result_.indices, access)), is_discarded()}));
  }

  // How many elements of a runtime-sized view could fit in the workgroup buffer under it.
  static uint32_t workgroup_elements(Node view) {
    const uint64_t bytes = root_name(view).type().value_type().size();
    return static_cast<uint32_t>(std::max<uint64_t>(bytes / view.type().value_type().stride(), 1));
  }

  Node may_iterate(Node loop, uint32_t number) {
    const Node may = call("guard_loop", may_iterate_text, {r_.u32(number), is_discarded()});
    if (flag_ == Symbol::none || !writes_.within(loop)) {
      return may;
    }
    return r_.binary(Builtin::bit_and, may,
                     call("guard_helper_loop", helper_may_iterate_text, {is_discarded()}));
  }

  Node turn(Node number) { return statement("guard_turn", turn_text, {number}); }

  void mark_turns(LoopParts& loop, uint32_t number) {
    loop.before.push_back(turn(r_.u32(0)));
    loop.body.insert(loop.body.begin(), statement("guard_arrive", arrive_text, {r_.u32(number)}));
    if (loop.continuing.empty() || !loop.continuing.back().is(Kind::break_if)) {
      loop.continuing.push_back(turn(r_.u32(number)));
      return;
    }
    const Symbol leaves = r_.fresh("guard_leaves");
    loop.continuing.back() =
        r_.variable(Kind::let, leaves, {.initializer = loop.continuing.back().child(0)});
    loop.continuing.push_back(
        turn(r_.call(Builtin::select, {r_.u32(number), r_.u32(0), r_.name(leaves)})));
    loop.continuing.push_back(r_.break_if(r_.name(leaves)));
  }

  // The question comes before the loop's own condition, so every form of a loop counts the same.
  Node count_iterations(Node original) {
    const uint32_t number = record(result_.loops, original);
    const Node may = may_iterate(original, number);
    LoopParts loop = parts_of_loop(r_.descend(original));
    const Node goes_on =
        loop.condition ? r_.binary(Builtin::logical_and, may, loop.condition) : may;
    loop.body.insert(loop.body.begin(),
                     r_.if_(r_.unary(Builtin::logical_not, goes_on), r_.block({r_.break_()})));
    if (marks_) {
      mark_turns(loop, number);
    }
    loop.before.push_back(r_.loop(r_.block(loop.body), r_.block(loop.continuing)));
    return r_.block(loop.before);
  }

  // A loop that only `return` could leave can now end, so its function may reach its own end.
  Node finish(Function function) {
    std::vector<Node> statements(function.body().children().begin(),
                                 function.body().children().end());
    if (function.stage() && hurries_) {
      statements.insert(statements.begin(), statement("guard_hurry", hurry_text, {}));
    }
    const bool reaches_end = behaviour(function.body()).next;
    if (reaches_end && function.stage()) {
      std::ranges::copy(reports(), std::back_inserter(statements));
    }
    if (reaches_end && function.return_type_name()) {
      statements.push_back(r_.return_(r_.construct(function.type())));
    }
    return with_body(r_, function, statements);
  }

  Rewriter& r_;
  Guarded& result_;
  OperationFinder writes_;
  Symbol flag_;  // Says whether the invocation has been discarded. None if it cannot be.
  bool marks_;
  bool hurries_;
  uint32_t large_copy_ = 0;  // Its number among the loops.
  bool sets_flag_ = false;
  std::vector<SnippetName> names_;
  std::unordered_map<std::string_view, Symbol> functions_;
};

bool needs_guards(Node root) {
  bool found = root.contains(loops);
  if (!found) {
    for_each<Index>(root, [&](Index access) { found = found || is_risky(access); });
  }
  return found;
}

}  // namespace

void add_device_guards(Rewriter& r, const DeviceGuards& options, Guarded& result) {
  const Node large_copy = find_large_copy(r.program().root());
  if (large_copy || needs_guards(r.program().root())) {
    Guards guards(r, options, large_copy, result);
    r.apply(loops | Kind::index | Kind::discard | Kind::return_ | Kind::function,
            [&](Node node) { return guards.rewrite(node); });
  }
}

}  // namespace shadestep

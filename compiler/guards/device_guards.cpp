// Each loop asks a function whether it may go on, and each risky index passes through another. They
// note trouble in a private variable, which is copied to the status buffer wherever the invocation
// can end, so that the loops themselves store nothing.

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

class Guards {
 public:
  Guards(Rewriter& r, const DeviceGuards& options, Guarded& result)
      : r_(r),
        result_(result),
        writes_(r.program(), writes_for_host),
        flag_(find_demote_flag(r.program())),
        hurries_(options.hurries_after_report && options.status &&
                 r.program().root().contains(loops) && !has_barrier(r.program().root())) {
    declare_state(options);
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
        declare_snippet("GuardStatus", "struct S { exhausted_loop: u32, clamped_index: u32 }")
            .type();
    declare_private("seen", r_.construct(status));
    declare_private("budget", r_.u32(options.loop_budget));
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

  Node record(std::vector<Span>& table, Node node) {
    table.push_back(node.span());
    return r_.u32(static_cast<uint32_t>(table.size()));
  }

  Node report_statement() { return r_.call_statement(call("guard_report", report_text, {})); }

  void report() {
    if (result_.uses_status) {
      r_.emit(report_statement());
    }
  }

  Node clamp(Index access) {
    const Type container = access.base().type().value_type();
    const Node last = container.is_runtime_array() ? r_.u32(workgroup_elements(access.base()) - 1)
                                                   : r_.u32(container.count() - 1);
    return r_.with_child(access, 1,
                         call("guard_index", clamp_text,
                              {as_unsigned(r_, access.index()), last,
                               record(result_.indices, access), is_discarded()}));
  }

  // How many elements of a runtime-sized view could fit in the workgroup buffer under it.
  static uint32_t workgroup_elements(Node view) {
    const uint64_t bytes = root_name(view).type().value_type().size();
    return static_cast<uint32_t>(std::max<uint64_t>(bytes / view.type().value_type().stride(), 1));
  }

  Node may_iterate(Node loop) {
    const Node may =
        call("guard_loop", may_iterate_text, {record(result_.loops, loop), is_discarded()});
    if (flag_ == Symbol::none || !writes_.within(loop)) {
      return may;
    }
    return r_.binary(Builtin::bit_and, may,
                     call("guard_helper_loop", helper_may_iterate_text, {is_discarded()}));
  }

  // The question comes before the loop's own condition, so every form of a loop counts the same.
  Node count_iterations(Node original) {
    const Node may = may_iterate(original);
    const Node node = r_.descend(original);
    if (const auto loop = node.as<Loop>()) {
      const Node leave = r_.if_(r_.unary(Builtin::logical_not, may), r_.block({r_.break_()}));
      std::vector<Node> statements{leave};
      statements.insert(statements.end(), loop.body().children().begin(),
                        loop.body().children().end());
      return r_.with_child(loop, 0, r_.rebuild(loop.body(), statements));
    }
    const size_t position = node.is(Kind::for_) ? 1 : 0;
    const Node condition = node.child(position);
    return r_.with_child(node, position,
                         condition ? r_.binary(Builtin::logical_and, may, condition) : may);
  }

  // A loop that only `return` could leave can now end, so its function may reach its own end.
  Node finish(Function function) {
    std::vector<Node> statements(function.body().children().begin(),
                                 function.body().children().end());
    if (function.stage() && hurries_) {
      statements.insert(statements.begin(), r_.call_statement(call("guard_hurry", hurry_text, {})));
    }
    const bool reaches_end = behaviour(function.body()).next;
    if (reaches_end && function.stage() && result_.uses_status) {
      statements.push_back(report_statement());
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
  bool hurries_;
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
  if (needs_guards(r.program().root())) {
    Guards guards(r, options, result);
    r.apply(loops | Kind::index | Kind::discard | Kind::return_ | Kind::function,
            [&](Node node) { return guards.rewrite(node); });
  }
}

}  // namespace shadestep

// The guards of loops and of indices note trouble in the private variable `seen`. It is copied to
// the status buffer wherever the invocation can end, so that the loops themselves store nothing.

#include "compiler/guards/device_guards.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/guards/loop_guards.h"
#include "compiler/guards/tables.h"
#include "compiler/guards/uniform_choices.h"
#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/functions.h"
#include "compiler/rewrite/snippets.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// Each index that could reach outside the invocation's own memory passes through a clamp.
// The device itself confines accesses to the buffers that the host binds.
bool is_risky_index(Node node) {
  const auto access = node.as<Index>();
  if (!access || access.phase() != Phase::runtime) {
    return false;
  }
  const Type base = access.base().type();
  const bool in_buffer = base.is(TypeKind::reference) && (base.space() == AddressSpace::storage ||
                                                          base.space() == AddressSpace::uniform);
  return !in_buffer && !is_below(access.index(), std::max(base.value_type().count(), 1U));
}

// Notes `number` in `seen` when it clamps, unless the invocation has been discarded.
Node clamp_index(Rewriter& r, Snippets& snippets, Index access, uint32_t number, Node discarded) {
  constexpr std::string_view clamp_text = R"(
  fn f(index: u32, last: u32, number: u32, discarded: bool) -> u32 {
    seen.clamped_index = select(seen.clamped_index, number,
                                (index > last) & !discarded & (seen.clamped_index == 0u));
    return min(index, last);
  })";
  const Type container = access.base().type().value_type();
  // A runtime-sized view has as many elements as fit in the workgroup buffer under it.
  const uint64_t count =
      container.is_runtime_array()
          ? root_name(access.base()).type().value_type().size() / container.stride()
          : container.count();
  const Node last = r.u32(static_cast<uint32_t>(std::max<uint64_t>(count, 1) - 1));
  return r.with_child(
      access, 1,
      snippets.call("guard_index", clamp_text,
                    {as_unsigned(r, access.index()), last, r.u32(number), discarded}));
}

std::string status_text(size_t table_words) {
  return fmt::format(
      "struct S {{ exhausted_loop: u32, clamped_index: u32, cut_loop: u32, allowance: u32, {} }}",
      table_words == 0 ? "" : fmt::format("tables: array<u32, {}>", table_words));
}

constexpr std::string_view report_text = R"(
  fn f() {
    if seen.exhausted_loop != 0u { status.exhausted_loop = seen.exhausted_loop; }
    if seen.clamped_index != 0u { status.clamped_index = seen.clamped_index; }
  })";

// No allowance is that large, but a driver cannot know.
constexpr std::string_view take_never_text = "fn f() { never = status.allowance == 0xffffffffu; }";

class Guards {
 public:
  Guards(Rewriter& r, const DeviceGuards& options, Node large_copy, const ConstantTables& tables,
         Guarded& result)
      : r_(r),
        result_(result),
        tables_(tables),
        unrolled_(options.unrolled_loops),
        loops_(r, snippets_, options, large_copy, result) {
    const Type seen = snippets_.declare("GuardStatus", status_text(0)).type();
    snippets_.declare_private("seen", "guard_seen", r.construct(seen));
    if (r.program().root().contains(Kind::discard)) {
      sets_flag_ = r.program().discard_flag() == Symbol::none;
      flag_ = sets_flag_ ? r.declare_discard_flag("guard_discarded") : r.program().discard_flag();
    }
    if (options.status) {
      result.tables = tables.words();
      const Type status =
          snippets_.declare("GuardBuffer", status_text(result.tables.size())).type();
      snippets_.declare_buffer("status", "guard_status", *options.status, AddressSpace::storage,
                               status);
      result.uses_status = true;
    }
  }

  Node rewrite(Node node) {
    if (const auto loop = node.as<Loop>(); loop && !is_unrolled(loop)) {
      return loops_.guard(loop, is_discarded());
    }
    const Node rewritten = r_.descend(node);
    if (node.is(Kind::index)) {
      const Node access = is_risky_index(rewritten) ? clamp(rewritten.as<Index>()) : rewritten;
      const Node entry = tables_.look_up(r_, snippets_, node, access);
      return entry ? entry : access;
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

  // `never` is the first operand, where the driver's search for uniforms gives up. Old lavapipe
  // overruns a table once that search meets a fourth uniform buffer.
  void hide_uniforms() {
    const std::unordered_set<Node> choices = choices_by_uniforms(r_.program().root());
    const Symbol never = snippets_.declare_private("never", "guard_never", r_.boolean(false));
    r_.apply(Contents::everything(), [&](Node node) -> Node {
      const Node rebuilt = r_.descend(node);
      if (choices.contains(node)) {
        return node.type().is(TypeKind::boolean)
                   ? r_.binary(Builtin::not_equal, r_.name(never), rebuilt)
                   : r_.binary(Builtin::add, r_.construct(node.type(), {r_.name(never)}), rebuilt);
      }
      if (const auto entry = rebuilt.as<Function>(); entry && entry.stage()) {
        std::vector<Node> statements = entry.body().copy_children();
        statements.insert(statements.begin(),
                          r_.call_statement(snippets_.call("guard_take_never", take_never_text)));
        return with_body(r_, entry, statements);
      }
      return rebuilt;
    });
  }

 private:
  Node is_discarded() { return flag_ == Symbol::none ? r_.boolean(false) : r_.name(flag_); }

  Node clamp(Index access) {
    result_.indices.push_back(access.span());
    const auto number = static_cast<uint32_t>(result_.indices.size());
    return clamp_index(r_, snippets_, access, number, is_discarded());
  }

  // An earlier rewrite may have rebuilt the step's loop.
  bool is_unrolled(Node loop) const {
    while (loop && std::ranges::count(unrolled_, loop) == 0) {
      loop = loop.origin();
    }
    return static_cast<bool>(loop);
  }

  std::vector<Node> reports() {
    std::vector<Node> statements = loops_.reports(is_discarded());
    if (result_.uses_status) {
      statements.push_back(r_.call_statement(snippets_.call("guard_report", report_text)));
    }
    return statements;
  }

  void report() {
    for (const Node each : reports()) {
      r_.emit(each);
    }
  }

  // A loop that only `return` could leave can now end, so its function may reach its own end.
  Node finish(Function function) {
    std::vector<Node> statements = function.body().copy_children();
    if (const Node prologue = function.stage() ? loops_.prologue() : Node{}) {
      statements.insert(statements.begin(), prologue);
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
  const ConstantTables& tables_;
  std::span<const Node> unrolled_;
  Snippets snippets_{r_};
  LoopGuards loops_;
  Symbol flag_ = Symbol::none;  // None if the invocation cannot be discarded.
  bool sets_flag_ = false;
};

}  // namespace

void add_device_guards(Rewriter& r, const DeviceGuards& options, Guarded& result) {
  const Node root = r.program().root();
  const Node large_copy = find_large_copy(root);
  const ConstantTables tables(options.status ? root : Node{});
  const bool hides = options.hides_uniforms && options.status && !choices_by_uniforms(root).empty();
  if (hides || large_copy || root.contains(Loop::kinds) || !tables.words().empty() ||
      find_node(root, Kind::index, is_risky_index)) {
    Guards guards(r, options, large_copy, tables, result);
    r.apply(Loop::kinds | Kind::index | Kind::discard | Kind::return_ | Kind::function,
            [&](Node node) { return guards.rewrite(node); });
    if (hides) {
      guards.hide_uniforms();
    }
  }
}

}  // namespace shadestep

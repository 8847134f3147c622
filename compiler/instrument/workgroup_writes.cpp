#include "compiler/instrument/workgroup_writes.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/instrument/laps.h"
#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/parts.h"
#include "compiler/tree/held_types.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// After these passes each write is a statement of its own, and names its variable.
ProbeSetup with_plain_writes(ProbeSetup setup, const Program& program) {
  setup.step = lowered_for_probe(
      program, {.entry = program.entry_points().size() > 1 ? setup.options.entry : "",
                .overrides = setup.options.overrides,
                .until = "specialise-pointer-arguments"});
  setup.options.entry = "";
  return setup;
}

// WGSL that adds one WriteRecord, where `site` and `laps` are in scope.
std::string append_record(std::string_view first, size_t length, std::vector<std::string> words) {
  words.resize(4, "0u");
  return fmt::format(
      "{{ let n = count(outside); if (outside == 0u) & (n < peek({}u)) {{"
      " put(2u * n, vec4u(site, member | {}u, laps, {})); put(2u * n + 1u, vec4u({})); }} }}",
      MemberHeader::word_count, length << 16U, first, fmt::join(words, ", "));
}

std::string append_value(Type type, const std::string& path, const std::string& first) {
  constexpr uint32_t most_without_loop = 16;
  std::string text;
  if (leaf_count(type) <= most_without_loop) {
    const std::vector<Leaf> leaves = leaves_of(type, most_without_loop);
    for (size_t done = 0; done < leaves.size(); done += 4) {
      std::vector<std::string> words;
      for (size_t i = done; i < std::min(done + 4, leaves.size()); ++i) {
        words.push_back(word_of({path + leaves[i].path, leaves[i].type}));
      }
      text += append_record(fmt::format("{} + {}u", first, done), words.size(), words);
    }
  } else if (type.is(TypeKind::array)) {
    const std::string i = fmt::format("i{}", type.depth());
    text = fmt::format(
        "for (var {0} = 0u; {0} < {1}u; {0}++) {{ {2} }}", i, type.count(),
        append_value(type.element(), fmt::format("{}[{}]", path, i),
                     fmt::format("{} + {} * {}u", first, i, leaf_count(type.element()))));
  } else {
    for (uint32_t i = 0; i < type.count(); ++i) {
      text += append_value(type.part(i), fmt::format("{}.{}", path, type.members()[i].name),
                           fmt::format("{} + {}u", first, leaves_before(type, i)));
    }
  }
  return text;
}

// What an atomic holds afterwards, from `old` and the last argument, `v`.
std::string_view atomic_outcome(Builtin builtin) {
  static constexpr auto outcomes = std::to_array<std::pair<Builtin, std::string_view>>({
      {Builtin::atomic_add, "old + v"},
      {Builtin::atomic_sub, "old - v"},
      {Builtin::atomic_max, "max(old, v)"},
      {Builtin::atomic_min, "min(old, v)"},
      {Builtin::atomic_and, "old & v"},
      {Builtin::atomic_or, "old | v"},
      {Builtin::atomic_xor, "old ^ v"},
  });
  const auto* found =
      std::ranges::find(outcomes, builtin, &std::pair<Builtin, std::string_view>::first);
  return found != outcomes.end() ? found->second : "v";
}

class WriteLister {
 public:
  WriteLister(const ProbeSetup& setup, const LapCounting& counting)
      : step_(setup.step),
        plain_(with_plain_writes(setup, counting.program)),
        probe_(plain_),
        r_(probe_.rewriter()),
        laps_(counting.laps) {
    add_member_words(probe_);
    for (const Variable global : variables_in(plain_.step, AddressSpace::workgroup)) {
      add_variable(global);
    }
  }

  ListedWrites run() {
    r_.apply(Kind::assign | Trait::effect, [&](Node node) {
      if (node.is(Kind::assign) && is_listed(node.child(0))) {
        return assignment(Assign{node});
      }
      if (calls_builtin(node, BuiltinFlag::barrier)) {
        note(fmt::format("fn f(site: u32, laps: u32) {}", append_record("0u", 0, {})), {}, node,
             {});
        return node;
      }
      if (node.is(Kind::call_statement) && is_listed_atomic(node.child(0))) {
        atomic(BuiltinCall{node.child(0)});
        return Node{};
      }
      return is_listed_atomic(node) ? atomic(BuiltinCall{node}) : r_.descend(node);
    });
    const auto prologue = [&](FunctionParts& /*entry*/) {
      return std::vector{probe_.statement(find_member)};
    };
    listed_.program = probe_.finish(MemberHeader::counter_count, prologue,
                                    sizeof(WriteListHeader) / 4 - MemberHeader::counter_count);
    return std::move(listed_);
  }

 private:
  Node in_step(Node node) const { return origin_before(node, step_.store()->node_count()); }

  void add_variable(Variable global) {
    SharedVariable& added = listed_.variables.emplace_back(
        SharedVariable{std::string(plain_.step.name(in_step(global))), global.store_type()});
    if (!added.type.is(TypeKind::buffer)) {
      added.first = firsts_[global.symbol()] = listed_.scalars;
      listed_.scalars += leaf_count(added.type);
    }
  }

  bool is_listed(Node view) const {
    const Node root = root_name(view);
    return root && firsts_.contains(root.symbol());
  }

  bool is_listed_atomic(Node node) const {
    return calls_builtin(node, BuiltinFlag::writes) && is_listed(BuiltinCall{node}.argument(0));
  }

  // An index out of bounds is clamped, by `robustness` or else by a guard.
  Node first_scalar(Node view) {
    if (view.is(Kind::name)) {
      return r_.u32(firsts_.at(view.symbol()));
    }
    const Node outer = first_scalar(view.child(0));
    if (!view.is(Accessor::kinds)) {
      return outer;
    }
    const Type whole = view.child(0).type().value_type();
    if (view.is(Kind::index)) {
      const Node index =
          r_.call(Builtin::min, {as_unsigned(r_, view.child(1)), r_.u32(whole.count() - 1)});
      return r_.binary(Builtin::add, outer,
                       r_.binary(Builtin::multiply, index, r_.u32(leaf_count(whole.element()))));
    }
    const uint32_t part = constant_part(Accessor{view}).value();
    return r_.binary(Builtin::add, outer, r_.u32(leaves_before(whole, part)));
  }

  void note(const std::string& wgsl, Type type, Node site, std::vector<Node> arguments) {
    arguments.insert(arguments.begin(),
                     {r_.u32(static_cast<uint32_t>(listed_.sites.size())), r_.name(laps_)});
    listed_.sites.push_back(in_step(site));
    r_.emit(r_.call_statement(probe_.call(wgsl, type, arguments)));
  }

  Node assignment(Assign node) {
    const Node target = r_.pin(node.target());
    const Node value = r_.hoist("value", r_.rewrite(node.source()));
    note(fmt::format("fn f(site: u32, laps: u32, first: u32, v: $T) {{ {} }}",
                     append_value(value.type(), "v", "first")),
         value.type(), node, {first_scalar(target), value});
    return r_.assign(target, value);
  }

  // Returns the call's result. A store becomes an exchange, to learn what it replaced.
  Node atomic(BuiltinCall call) {
    std::vector<Node> arguments{r_.pin(call.argument(0))};
    for (const Node operand : call.arguments().subspan(1)) {
      arguments.push_back(r_.hoist("operand", operand));
    }
    const Builtin builtin =
        call.builtin() == Builtin::atomic_store ? Builtin::atomic_exchange : call.builtin();
    const Node result = r_.hoist("result", r_.call(builtin, arguments));
    const auto note_change = [&](Node old) {
      note(
          fmt::format("fn f(site: u32, laps: u32, first: u32, old: $T, v: $T) {}",
                      append_record("first", 1,
                                    {fmt::format("u32({})", atomic_outcome(builtin)), "u32(old)"})),
          old.type(), call, {first_scalar(arguments.front()), old, arguments.back()});
    };
    if (builtin == Builtin::atomic_compare_exchange_weak) {
      const Node exchanged = r_.emitted_block([&] { note_change(r_.member(result, 0)); });
      r_.emit(r_.if_(r_.member(result, 1), exchanged));
    } else {
      note_change(result);
    }
    return result;
  }

  Program step_;
  ProbeSetup plain_;
  Probe probe_;
  Rewriter& r_;
  Symbol laps_;
  std::unordered_map<Symbol, uint32_t> firsts_;
  ListedWrites listed_;
};

}  // namespace

ListedWrites instrument_for_writes(const ProbeSetup& setup) {
  return WriteLister(with_cleared_memory(setup), with_lap_counter(setup.step)).run();
}

}  // namespace shadestep

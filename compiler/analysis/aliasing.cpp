// Alias analysis: which variables each function reads and writes, and through which pointers.

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <unordered_map>

#include "compiler/analysis/analysis.h"
#include "compiler/builtins/table.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

enum class MemoryUse : uint8_t { none, read, write };

bool conflict(MemoryUse a, MemoryUse b) {
  return std::min(a, b) != MemoryUse::none && std::max(a, b) == MemoryUse::write;
}

std::string_view verb(MemoryUse use) { return use == MemoryUse::write ? "writes" : "reads"; }

// What a function does in its own body.
struct Body {
  struct GlobalUse {
    Symbol variable;
    MemoryUse use;
    Node at;
  };
  std::vector<GlobalUse> globals;
  std::vector<size_t> callees;
};

// A call that passes a pointer into a module's variable.
struct PassedGlobal {
  Call call;
  Node argument;
  Symbol variable;
  MemoryUse use;
};

class AliasChecker {
 public:
  explicit AliasChecker(const Program& program)
      : program_(program), facts_(program.declarations().size()) {}

  std::vector<Diagnostic> check() && {
    for (const Node global : program_.globals()) {
      if (global.is(Kind::function)) {
        facts(global.symbol()).body = bodies_.size();
        bodies_.emplace_back();
        walk(global, Kind::name | Kind::call, [&](Node node) { visit(node); });
      }
    }
    for (size_t batch = 0; batch < passed_.size(); ++batch) {
      check_batch(batch);
    }
    return std::move(diagnostics_);
  }

 private:
  // The variables that are passed by pointer are followed through the calls a batch at a time, so
  // that many functions and many variables need little memory.
  static constexpr size_t batch_size = 256;
  static constexpr size_t never_passed = SIZE_MAX;
  struct Reach {
    std::bitset<batch_size> touched, written;
  };

  struct Facts {
    Symbol root = Symbol::none;       // Of a pointer let.
    MemoryUse use = MemoryUse::none;  // Of a pointer parameter.
    size_t body = 0;                  // Of a function.
    size_t number = never_passed;     // Of a module's variable.
  };
  Facts& facts(Symbol symbol) { return facts_[static_cast<size_t>(symbol)]; }

  Symbol root(Node view) {
    const Symbol named = root_name(view).symbol();
    return facts(named).root == Symbol::none ? named : facts(named).root;
  }

  bool is_global(Symbol symbol) const {
    const Node declared = program_.declaration(symbol);
    return declared.is(Kind::var) && declared.type().space() != AddressSpace::function;
  }

  void note(Node view, MemoryUse use) {
    const Symbol variable = root(view);
    facts(variable).use = std::max(facts(variable).use, use);
    if (is_global(variable) && use != MemoryUse::none) {
      bodies_.back().globals.push_back({variable, use, view});
    }
  }

  void visit(Node node) {
    if (node.is(Kind::let) && node.type().is(TypeKind::pointer)) {
      facts(node.symbol()).root = root(Variable{node}.initializer());
    } else if (node.is(Kind::load)) {
      note(node.child(0), MemoryUse::read);
    } else if (node.is(assignment_kinds)) {
      note(node.child(0), MemoryUse::write);
    } else if (const auto call = node.as<Call>()) {
      visit_call(call);
    } else if (const auto builtin = node.as<BuiltinCall>()) {
      const bool writes = has_flag(builtin.builtin(), BuiltinFlag::writes);
      if ((writes || has_flag(builtin.builtin(), BuiltinFlag::reads)) &&
          builtin.argument(0).type().is(TypeKind::pointer)) {
        note(builtin.argument(0), writes ? MemoryUse::write : MemoryUse::read);
      }
    }
  }

  void visit_call(Call call) {
    bodies_.back().callees.push_back(facts(call.symbol()).body);
    const std::span<const Node> parameters =
        Function{program_.declaration(call.symbol())}.parameters();
    std::unordered_map<Symbol, std::pair<Node, MemoryUse>> earlier;
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Node argument = call.arguments()[i];
      if (!argument.type().is(TypeKind::pointer)) {
        continue;
      }
      const MemoryUse use = facts(parameters[i].symbol()).use;
      const Symbol variable = root(argument);
      note(argument, use);
      auto& [other, other_use] = earlier[variable];
      if (conflict(use, other_use)) {
        report(
            argument,
            fmt::format("two arguments of '{}' point into '{}', and it writes through one of them",
                        program_.name(call), program_.name(variable)),
            {other.span(), "this is the other one"});
      }
      if (use > other_use) {
        other = argument;
        other_use = use;
      }
      if (is_global(variable)) {
        pass_global({call, argument, variable, use});
      }
    }
  }

  void pass_global(const PassedGlobal& passed) {
    size_t& number = facts(passed.variable).number;
    number = number == never_passed ? passed_count_++ : number;
    passed_.resize((passed_count_ + batch_size - 1) / batch_size);
    passed_[number / batch_size].push_back(passed);
  }

  void check_batch(size_t batch) {
    std::vector<Reach> reach(bodies_.size());
    for (size_t i = 0; i < bodies_.size(); ++i) {
      for (const Body::GlobalUse& each : bodies_[i].globals) {
        if (const size_t number = facts(each.variable).number; number / batch_size == batch) {
          reach[i].touched.set(number % batch_size);
          if (each.use == MemoryUse::write) {
            reach[i].written.set(number % batch_size);
          }
        }
      }
      for (const size_t callee : bodies_[i].callees) {
        reach[i].touched |= reach[callee].touched;
        reach[i].written |= reach[callee].written;
      }
    }
    for (const PassedGlobal& passed : passed_[batch]) {
      check_passed(passed, reach);
    }
  }

  void check_passed(const PassedGlobal& passed, const std::vector<Reach>& reach) {
    const size_t bit = facts(passed.variable).number % batch_size;
    const auto clashes = [&](size_t body) {
      const MemoryUse weakest = reach[body].touched[bit] ? MemoryUse::read : MemoryUse::none;
      return conflict(passed.use, reach[body].written[bit] ? MemoryUse::write : weakest);
    };
    size_t body = facts(passed.call.symbol()).body;
    while (clashes(body) && diagnostics_.size() < most_reports) {
      for (const Body::GlobalUse& each : bodies_[body].globals) {
        if (each.variable == passed.variable && conflict(passed.use, each.use)) {
          const std::string_view name = program_.name(passed.variable);
          report(passed.argument,
                 fmt::format("'{}' {} '{}' through this pointer, and also {} it by name",
                             program_.name(passed.call), verb(passed.use), name, verb(each.use)),
                 {each.at.span(), fmt::format("it {} '{}' here", verb(each.use), name)});
          return;
        }
      }
      body = *std::ranges::find_if(bodies_[body].callees, clashes);
    }
  }

  void report(Node argument, std::string message, Label other) {
    if (diagnostics_.size() < most_reports) {
      diagnostics_.push_back(
          {Severity::error, argument.span(), std::move(message), {std::move(other)}});
    }
  }

  static constexpr size_t most_reports = 20;
  const Program& program_;
  std::vector<Facts> facts_;  // By symbol.
  std::vector<Body> bodies_;
  std::vector<std::vector<PassedGlobal>> passed_;  // By batch.
  size_t passed_count_ = 0;
  std::vector<Diagnostic> diagnostics_;
};

bool takes_pointer(Node global) {
  return global.is(Kind::function) &&
         std::ranges::any_of(Function{global}.parameters(),
                             [](Node parameter) { return parameter.type().is(TypeKind::pointer); });
}

}  // namespace

std::vector<Diagnostic> check_aliasing(const Program& program) {
  if (std::ranges::none_of(program.globals(), takes_pointer)) {
    return {};
  }
  return AliasChecker(program).check();
}

}  // namespace shadestep

// Reads a stage's functions for what they index, divide, negate and load.

#include "renderer/inputs/usage.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "compiler/tree/walk.h"
#include "renderer/inputs/dependence.h"

namespace shadestep::guessing {
namespace {

class IndexFollower {
 public:
  IndexFollower(const Program& program, std::span<const Node> functions, const Varying& input)
      : program_(program), dependence_(program, functions, input) {
    for (const Node function : functions) {
      for_each<Index>(function, [&](Index access) { note(access); });
      for_each<Binary>(function, [&](Binary operation) { note(operation); });
      for_each<Switch>(function, [&](Switch choice) { note(choice); });
    }
  }

  IndexUse use() const { return use_; }

 private:
  bool depends(Node expression) const { return dependence_.holds_for(expression); }

  void note(Index access) {
    const Type base = access.base().type();
    const Type array = base.value_type();
    if (!array.is(TypeKind::array) || !depends(access.index())) {
      return;
    }
    if (base.is(TypeKind::reference) && is_host_visible(base.space())) {
      use_.lookups.push_back({variable_of(program_, access), array});
    } else {
      use_.table = std::max(use_.table.value_or(0), array.count());
    }
  }

  void note(Binary operation) {
    if (!operation.type().is_integer() || !depends(operation.left())) {
      return;
    }
    const Builtin op = operation.op();
    const Value constant = operation.right().value();
    use_.shifts_left |= op == Builtin::shift_left;
    use_.shifts_right |= op == Builtin::shift_right;
    use_.wraps_into_rows |= op == Builtin::remainder && !constant;
    if (constant && (op == Builtin::divide || op == Builtin::remainder)) {
      use_.divisors.insert(constant.as_int());
    } else if (constant && op == Builtin::bit_and) {
      use_.masks.insert(constant.as_int());
    }
  }

  void note(Switch choice) {
    if (!use_.table && depends(choice.selector())) {
      uint32_t labels = 0;
      for (const Node each : choice.cases()) {
        labels += static_cast<uint32_t>(each.as<Case>().selectors().size());
      }
      // A default may stand for the last vertex, or for none.
      use_.table = labels == 3 || labels == 4 || labels == 6 ? labels : labels + 1;
    }
  }

  const Program& program_;
  Dependence dependence_;
  IndexUse use_{.declared = true};
};

void note_reads(const Program& program, std::span<const Node> functions, Usage& usage) {
  // A pointer may be read through, unless it was made only to ask for a length.
  std::unordered_map<Node, int> reads;
  for (const Node function : functions) {
    walk(function, Kind::name, [&](Node node) {
      const auto call = node.as<BuiltinCall>();
      if (node.is(Kind::member)) {
        usage.names.insert(node.as<MemberAccess>().member().name);
      } else if (node.is(Kind::load | Kind::address_of | Kind::compound_assign | Kind::increment)) {
        ++reads[variable_of(program, node.child(0))];
      } else if (call && call.builtin() == Builtin::array_length) {
        --reads[variable_of(program, call.argument(0))];
      } else if (call && call.builtin() == Builtin::texture_load) {
        usage.texel_addressed.insert(variable_of(program, call.argument(0)));
      }
    });
  }
  for (const auto& [variable, count] : reads) {
    if (count > 0) {
      usage.read_variables.insert(variable);
    }
  }
}

// The members and variables that are only ever read to be negated.
std::set<std::string_view> only_negated(const Program& program, std::span<const Node> functions) {
  std::map<std::string_view, int> plain_reads;
  for (const Node function : functions) {
    walk(function, Kind::name, [&](Node node) {
      if (node.is(Kind::name | Kind::member)) {
        ++plain_reads[name_read(program, node)];
      } else if (const auto unary = node.as<Unary>(); unary && unary.op() == Builtin::negate) {
        const auto call = unary.operand().as<BuiltinCall>();
        const bool normalises = call && call.builtin() == Builtin::normalize;
        --plain_reads[name_read(program, normalises ? call.argument(0) : unary.operand())];
      }
    });
  }
  std::set<std::string_view> names;
  for (const auto& [name, count] : plain_reads) {
    if (count == 0) {
      names.insert(name);
    }
  }
  return names;
}

void note_divisors(const Program& program, std::span<const Node> functions,
                   const Varying& attribute, std::set<std::string_view>& names) {
  const Dependence dependence(program, functions, attribute);
  for (const Node function : functions) {
    for_each<Binary>(function, [&](Binary operation) {
      if (operation.op() == Builtin::divide && dependence.holds_for(operation.left())) {
        walk(operation.right(), Kind::name,
             [&](Node node) { names.insert(name_read(program, node)); });
      }
    });
  }
}

// One more than the last component of an id that is read. Used whole, it may be any of them.
std::optional<uint32_t> axes_read(const Program& program, std::span<const Node> functions,
                                  const Varying& id) {
  const auto is_id = [&](Node node) {
    return node.is(Kind::member)
               ? !id.declaration.is(Kind::parameter) && name_read(program, node) == id.name
               : node.is(Kind::name) && variable_of(program, node) == id.declaration;
  };
  int whole_uses = 0;
  uint32_t axes = 0;
  for (const Node function : functions) {
    walk(function, Kind::name, [&](Node node) {
      if (const auto swizzle = node.as<Swizzle>(); swizzle && is_id(swizzle.base())) {
        axes = std::max(axes, 1U + std::ranges::max(swizzle.components().at));
        --whole_uses;
      }
      whole_uses += is_id(node) ? 1 : 0;
    });
  }
  return whole_uses == 0 ? std::optional(axes) : std::nullopt;
}

}  // namespace

Usage find_usage(const Program& program, const Interface& interface) {
  Usage usage;
  std::vector<Node> functions;
  for (const Node global : reachable_globals(program, interface.entry)) {
    if (global.is(Kind::function)) {
      functions.push_back(global);
    } else if (global.is(Kind::var)) {
      usage.names.insert(program.name(global));
    }
  }
  note_reads(program, functions, usage);
  usage.only_negated = only_negated(program, functions);
  for (const Varying& input : interface.inputs) {
    if (input.location && interface.stage == Stage::vertex) {
      note_divisors(program, functions, input, usage.attribute_divisors);
    } else if (input.builtin == BuiltinValue::global_invocation_id ||
               input.builtin == BuiltinValue::workgroup_id) {
      const std::optional<uint32_t> axes = axes_read(program, functions, input);
      usage.axes = axes && usage.axes ? std::max(axes, usage.axes) : std::nullopt;
    } else if (input.builtin == BuiltinValue::global_invocation_index ||
               input.builtin == BuiltinValue::workgroup_index) {
      usage.axes = std::nullopt;
    } else if (input.builtin == BuiltinValue::vertex_index) {
      usage.vertex_index = IndexFollower(program, functions, input).use();
    } else if (input.builtin == BuiltinValue::instance_index) {
      usage.instance_index = IndexFollower(program, functions, input).use();
    }
  }
  return usage;
}

}  // namespace shadestep::guessing

#include "compiler/hazards/subgroup_size.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "compiler/hazards/name_flow.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/entry_io.h"
#include "compiler/tree/walk.h"

namespace shadestep::hazards {
namespace {

constexpr int64_t fewest_lanes = 4;
constexpr int64_t most_lanes = 128;

bool is_subgroup_size(int64_t size) {
  return size >= fewest_lanes && size <= most_lanes && std::has_single_bit(uint64_t(size));
}

bool is_comparison(std::optional<Builtin> op) {
  return op && *op >= Builtin::equal && *op <= Builtin::greater_equal;
}

bool reads_lane_by_number(Node operation) {
  return calls_builtin(operation, BuiltinFlag::subgroup) && operands_of(operation).size() == 2 &&
         !calls_builtin(operation, Builtin::quad_broadcast);
}

// Whether its result depends on how many lanes there are.
bool spans_subgroup(Node operation) {
  return calls_builtin(operation, BuiltinFlag::subgroup) &&
         builtin_of(operation) < Builtin::quad_broadcast;
}

bool names_any(Node root, const SymbolSet& symbols) {
  return bool(find_node(root, Kind::name, [&](Node node) {
    return node.is(Kind::name) && symbols.contains(node.symbol());
  }));
}

// An assignment to memory that others can see, or a builtin that writes.
struct SharedStore {
  Node statement;
  Node place;
  Node value;
};

class AssumptionFinder {
 public:
  explicit AssumptionFinder(const FlatProgram& flat) : flat_(flat), flow_(flat) {
    walk(flat.program().root(), Kind::let | Kind::assign | Kind::call_statement,
         [&](Node node) { collect(node); });
    sizes_ = inputs({BuiltinValue::subgroup_size, BuiltinValue::num_subgroups});
    lanes_ = inputs({BuiltinValue::subgroup_invocation_id});
    subgroups_ = inputs({BuiltinValue::subgroup_id});
    indices_ = inputs({BuiltinValue::local_invocation_index, BuiltinValue::local_invocation_id,
                       BuiltinValue::global_invocation_id, BuiltinValue::global_invocation_index});
    collective_ = from(lets_where(spans_subgroup));
  }

  std::vector<SizeAssumption> run() {
    const auto tests_size = [&](Node operation) {
      return is_comparison(builtin_of(operation)) && operation.child(1).value() &&
             number(operation.child(1)) != 0 && is_copy_of(operation.child(0), sizes_);
    };
    if (!lets_where(tests_size).empty()) {
      return {};
    }
    const bool knows_size = names_any(flat_.program().declaration(flat_.body), from(sizes_));
    find_groupings();
    for (const Node let : lets_) {
      const Node operation = operation_of(let);
      find_short_array(operation);
      if (!knows_size) {
        find_short_ballot(let);
        find_numbered_lane(operation);
        find_far_lane(operation);
        find_mean(operation);
      }
    }
    for (const SharedStore& store : stores_) {
      find_short_array(store.place);
    }
    if (!knows_size) {
      find_single_subgroup();
    }
    return std::move(found_);
  }

 private:
  void collect(Node node) {
    if (node.is(Kind::let)) {
      lets_.push_back(node);
    }
    const Node operation = operation_of(node);
    if (node.is(Kind::assign) && !is_own(node.child(0))) {
      stores_.push_back({node, node.child(0), node.child(1)});
    } else if (operation && calls_builtin(operation, BuiltinFlag::writes)) {
      const bool is_texel = calls_builtin(operation, Builtin::texture_store);
      stores_.push_back(
          {node, operands_of(operation)[is_texel ? 1 : 0], operands_of(operation).back()});
    }
  }

  SymbolSet lets_where(const std::function<bool(Node)>& test) const {
    SymbolSet symbols;
    for (const Node let : lets_) {
      if (test(operation_of(let))) {
        symbols.insert(let.symbol());
      }
    }
    return symbols;
  }

  // The parameters of the body that are these builtins, and the `let`s that take one from a struct.
  SymbolSet inputs(const std::vector<BuiltinValue>& wanted) const {
    const auto is_wanted = [&](Node declared) {
      return std::ranges::any_of(wanted, [&](BuiltinValue value) {
        return is_builtin(Variable{declared}.attributes(), value);
      });
    };
    SymbolSet symbols = lets_where([&](Node operation) {
      const auto access = operation.as<MemberAccess>();
      return access && !access.base().type().is_builtin_struct() &&
             is_wanted(
                 flat_.program().declaration(access.base().type().symbol()).child(access.index()));
    });
    const Function body{flat_.program().declaration(flat_.body)};
    for (size_t i = 0; i < body.parameters().size(); ++i) {
      if (is_wanted(flat_.entry().parameters()[i])) {
        symbols.insert(body.parameters()[i].symbol());
      }
    }
    return symbols;
  }

  SymbolSet from(const SymbolSet& seeds) const { return flow_.downstream(seeds, is_own); }

  // What is computed from the seeds alone by integer arithmetic, and not read from memory by them.
  SymbolSet counted_from(const SymbolSet& seeds, const SymbolSet& except = {}) const {
    return flow_.downstream(seeds, [&](Node declared) {
      const Node operation = operation_of(declared);
      const bool reads = operation && operation.is(Kind::load) && !is_own(operation.child(0));
      return is_own(declared) && !reads && !collective_.contains(declared.symbol()) &&
             !except.contains(declared.symbol());
    });
  }

  bool is_copy_of(Node atom, const SymbolSet& symbols) const {
    if (symbols.contains(atom.symbol())) {
      return true;
    }
    const Node definition = flat_.definition(atom);
    const bool copies = definition != atom &&
                        (definition.is(Kind::name | Kind::swizzle) ||
                         (definition.is(Kind::construct) && operands_of(definition).size() == 1));
    return copies &&
           is_copy_of(definition.is(Kind::name) ? definition : operands_of(definition)[0], symbols);
  }

  // Of a number that is written in the text. It is 0 for an override, which the host may fit to
  // the device, and for anything else.
  int64_t number(Node atom) const {
    const Node constant = flat_.definition(atom);
    const Node source = flat_.in_source(constant);
    const bool is_written = source && source.phase() == Phase::constant;
    if (!is_written || !constant.value() || !constant.type().is_scalar()) {
      return 0;
    }
    const Value value = constant.value();
    return constant.type().is_float() ? static_cast<int64_t>(std::clamp(value.as_float(), 0.0, 1e9))
                                      : value.as_int();
  }

  // The 32 of `i / 32`, `i % 32`, `i >> 5` or `i & 31`, if a subgroup can have that size.
  int64_t group_size(Node operation) const {
    const std::optional<Builtin> op =
        operation.is(Kind::binary) ? builtin_of(operation) : std::nullopt;
    const int64_t given = op ? number(operation.child(1)) : 0;
    const int64_t size = op == Builtin::divide || op == Builtin::remainder ? given
                         : op == Builtin::bit_and                          ? given + 1
                         : op == Builtin::shift_right && given > 0 && given < 8
                             ? int64_t{1} << given
                             : 0;
    return is_subgroup_size(size) && operation.type().is_integer() ? size : 0;
  }

  // Whether a condition among `conditions` decides a store of one of the `values`.
  bool guards_store(const SymbolSet& conditions, const SymbolSet& values) const {
    return bool(find_node(flat_.program().root(), Kind::if_, [&](Node node) {
      return node.is(Kind::if_) && conditions.contains(If{node}.condition().symbol()) &&
             std::ranges::any_of(stores_, [&](const SharedStore& store) {
               return values.contains(store.value.symbol()) &&
                      find_node(node, store.statement.kind(),
                                [&](Node each) { return each == store.statement; });
             });
    }));
  }

  // if i % 32 == 0 { partial[i / 32] = subgroupAdd(x); }
  void find_groupings() {
    const SymbolSet numbered = counted_from(indices_);
    const SymbolSet groupings = lets_where([&](Node operation) {
      return group_size(operation) != 0 && numbered.contains(operation.child(0).symbol());
    });
    const SymbolSet ungrouped = counted_from(indices_, groupings);
    for (const Node let : lets_) {
      if (!groupings.contains(let.symbol())) {
        continue;
      }
      // What tells invocations apart by this one result alone.
      SymbolSet others = groupings;
      others.erase(let.symbol());
      const SymbolSet mixed = counted_from(others);
      SymbolSet only = counted_from({let.symbol()});
      std::erase_if(only,
                    [&](Symbol each) { return ungrouped.contains(each) || mixed.contains(each); });
      const bool places_result = std::ranges::any_of(stores_, [&](const SharedStore& store) {
        return collective_.contains(store.value.symbol()) && names_any(store.place, only);
      });
      if (places_result || guards_store(only, collective_)) {
        add(operation_of(let),
            fmt::format("that a subgroup has {} lanes", group_size(operation_of(let))));
      }
    }
  }

  // if i == 0 { total = subgroupAdd(x); }
  void find_single_subgroup() {
    const SymbolSet totals = from(lets_where([](Node operation) {
      return spans_subgroup(operation) && operands_of(operation).size() == 1 &&
             !calls_builtin(operation, Builtin::subgroup_broadcast_first);
    }));
    for (const Node let : lets_) {
      const Node operation = operation_of(let);
      if (invocations() > fewest_lanes && builtin_of(operation) == Builtin::equal &&
          operation.child(1).value() && is_copy_of(operation.child(0), indices_) &&
          guards_store({let.symbol()}, totals)) {
        add(operation, "that one subgroup holds all that the workgroup combines");
      }
    }
  }

  // var<workgroup> partial: array<f32, 2>; partial[subgroup_id] = ...
  void find_short_array(Node operation) {
    walk(operation, Kind::index, [&](Node node) {
      const auto access = node.as<Index>();
      const int64_t count = access ? access.base().type().value_type().count() : 0;
      if (count != 0 && count * fewest_lanes < invocations() &&
          is_copy_of(access.index(), subgroups_)) {
        add(access, fmt::format("that a subgroup has at least {} lanes",
                                (invocations() + count - 1) / count));
      }
    });
  }

  // countOneBits(subgroupBallot(x).x)
  void find_short_ballot(Node let) {
    if (!calls_builtin(operation_of(let), Builtin::subgroup_ballot)) {
      return;
    }
    const auto is_ballot = [&](Node node) {
      return node.is(Kind::name) && node.symbol() == let.symbol();
    };
    int uses = 0;
    int of_first_word = 0;
    walk(flat_.program().root(), Kind::name, [&](Node node) {
      uses += int{is_ballot(node)};
      const auto swizzle = node.as<Swizzle>();
      of_first_word += int{swizzle && is_ballot(swizzle.base()) &&
                           swizzle.components().count == 1 && swizzle.components().at[0] == 0};
    });
    if (uses != 0 && uses == of_first_word && (invocations() == 0 || invocations() > 32)) {
      add(operation_of(let), "that a subgroup has at most 32 lanes, since only its `x` is used");
    }
  }

  // subgroup_invocation_id == 31, or subgroup_id * 32 + subgroup_invocation_id
  void find_numbered_lane(Node operation) {
    const std::optional<Builtin> op = builtin_of(operation);
    if (op == Builtin::equal && is_copy_of(operation.child(0), lanes_) &&
        number(operation.child(1)) >= fewest_lanes) {
      add(operation, fmt::format("that a subgroup has a lane {}", number(operation.child(1))));
    }
    for (size_t side = 0; op == Builtin::add && side < 2; ++side) {
      const Node product = flat_.definition(operation.child(side));
      if (builtin_of(product) != Builtin::multiply ||
          !is_copy_of(operation.child(1 - side), lanes_)) {
        continue;
      }
      const int64_t size = std::max(number(product.child(0)), number(product.child(1)));
      if (size >= fewest_lanes && size < most_lanes &&
          (is_copy_of(product.child(0), subgroups_) || is_copy_of(product.child(1), subgroups_))) {
        add(product, fmt::format("that a subgroup has {} lanes", size));
      }
    }
  }

  // subgroupBroadcast(x, 31), or subgroupShuffleDown(x, step) where step starts at 16 or ends at 32
  void find_far_lane(Node operation) {
    if (!reads_lane_by_number(operation)) {
      return;
    }
    const Node given = operands_of(operation)[1];
    int64_t furthest = number(given);
    const Node definition = flat_.definition(given);
    if (definition.is(Kind::load) && is_local_variable(definition.child(0)) &&
        definition.child(0).is(Kind::name)) {
      const Variable step{flat_.program().declaration(definition.child(0).symbol())};
      furthest = step.initializer() ? number(step.initializer()) : 0;
      for (const Node let : lets_) {
        const Node test = operation_of(let);
        const Node tested =
            is_comparison(builtin_of(test)) ? root_name(flat_.definition(test.child(0))) : Node{};
        if (tested && tested.symbol() == step.symbol()) {
          furthest =
              std::max(furthest, number(test.child(1)) - int{builtin_of(test) == Builtin::less});
        }
      }
    }
    if (furthest >= fewest_lanes && furthest < most_lanes) {
      add(operation, fmt::format("that a subgroup has {} lanes, or more",
                                 std::bit_ceil(uint64_t(furthest) + 1)));
    }
  }

  // subgroupAdd(x) / 32. Divided by the workgroup's size, it is a share of that one's mean.
  void find_mean(Node operation) {
    if (builtin_of(operation) != Builtin::divide ||
        !calls_builtin(flat_.definition(operation.child(0)), Builtin::subgroup_add)) {
      return;
    }
    const int64_t size = number(operation.child(1));
    if (is_subgroup_size(size) && size < invocations()) {
      add(operation, fmt::format("that a subgroup has {} lanes", size));
    }
  }

  // In a workgroup. 0 in any other stage.
  int64_t invocations() const {
    const Attribute size = flat_.entry().attribute(AttributeKind::workgroup_size);
    int64_t product = size ? 1 : 0;
    for (const Node extent : size ? size.arguments() : std::span<const Node>()) {
      product *= extent.value().as_int();
    }
    return product;
  }

  void add(Node node, std::string belief) {
    const Node source = flat_.in_source(node);
    if (source && std::ranges::count(found_, source, &SizeAssumption::source) == 0) {
      found_.push_back({source, std::move(belief)});
    }
  }

  const FlatProgram& flat_;
  NameFlow flow_;
  std::vector<Node> lets_;
  std::vector<SharedStore> stores_;
  SymbolSet sizes_;
  SymbolSet lanes_;
  SymbolSet subgroups_;
  SymbolSet indices_;     // An invocation's place in the workgroup or the grid.
  SymbolSet collective_;  // What comes of operations across the subgroup.
  std::vector<SizeAssumption> found_;
};

}  // namespace

std::vector<SizeAssumption> find_size_assumptions(const FlatProgram& flat) {
  if (!flat.program().enables(Extension::subgroups) ||
      flat.entry().attribute(AttributeKind::subgroup_size)) {
    return {};
  }
  return AssumptionFinder(flat).run();
}

}  // namespace shadestep::hazards

#include "compiler/hazards/following.h"

#include <algorithm>

#include "compiler/hazards/branches.h"
#include "compiler/hazards/offences.h"
#include "compiler/hazards/propagation.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/functions.h"
#include "compiler/tree/walk.h"

namespace shadestep::hazards {
namespace {

bool is_bit_pattern(OffenceCause cause) {
  return cause == OffenceCause::supplied || cause == OffenceCause::made_of_bits;
}

bool may_be_nan(OffenceCause cause) {
  return cause == OffenceCause::argument || cause == OffenceCause::not_finite ||
         is_bit_pattern(cause);
}

bool reads_output(Node operation) {
  return operation.is(Kind::load) && operation.child(0).type().space() == AddressSpace::storage &&
         operation.child(0).type().access() == Access::read_write;
}

// The workgroup variables that are only read and written in parts that have a whole shadow.
SymbolSet plain_workgroup_variables(const Program& program) {
  SymbolSet plain;
  walk(program.root(), Trait::workgroup, [&](Node node) {
    if (node.is(Kind::var) && !node.type().element().has(TypeTrait::has_atomic) &&
        can_pass(node.type().element())) {
      plain.insert(node.symbol());
    }
    const Node place = calls_builtin(node, Builtin::workgroup_uniform_load) ? node.child(1)
                       : node.is(Kind::load | Kind::assign)                 ? node.child(0)
                                                                            : Node{};
    if (place && leaf_count(place.type().element()) > most_shadowed_scalars) {
      plain.erase(root_name(place).symbol());
    }
  });
  return plain;
}

class Follower {
 public:
  Follower(const FlatProgram& flat, std::span<const SuspectCheck> suspects,
           const FollowingOptions& options)
      : flat_(flat),
        options_(options),
        probe_(flat.setup),
        r_(probe_.rewriter()),
        flow_(flat),
        checker_(flat, flow_, probe_),
        log_(flat, probe_, suspects),
        propagation_(probe_, shadows_, log_.marks_of(may_be_nan), log_.marks_of(is_bit_pattern)),
        branches_(branch_regions(flat)) {
    find_marked(suspects);
  }

  Following run() {
    r_.apply(Contents::everything(), [&](Node node) { return rewrite(node); });
    before_the_end(r_, [&](Node result) {
      if (result) {
        reach_outputs(result);
      }
      log_.report();
    });
    return {log_.finish([&](FunctionParts& entry) { return checker_.prologue(entry); }),
            log_.shown_types(), std::move(unfollowed_)};
  }

 private:
  void find_marked(std::span<const SuspectCheck> suspects) {
    for (const auto& [branch, region] : branches_) {
      if (!region.has_output) {
        for (const Symbol assigned : region.assigned) {
          flow_.add(branch.child(0).symbol(), assigned);
        }
        if (region.node.is(Kind::function)) {
          flow_.add(branch.child(0).symbol(), region.node.symbol());
        }
      }
    }
    SymbolSet results;
    for (const SuspectCheck& suspect : suspects) {
      results.insert(suspect.results.begin(), suspect.results.end());
    }
    const SymbolSet plain = plain_workgroup_variables(flat_.program());
    marked_ = flow_.downstream(results, [&](Node declared) {
      return is_own(declared) || plain.contains(declared.symbol());
    });
    for (const auto& [branch, region] : branches_) {
      if (!region.has_output && marked_.contains(branch.child(0).symbol())) {
        marked_regions_.emplace(region.node, &region);
      }
    }
  }

  Node rewrite(Node node) {
    if (node.is(Kind::var) && marked_.contains(node.symbol())) {
      return shadow_variable(Variable{node});
    }
    // The probe's own functions come first, and have no marks.
    if (!r_.enclosing_function() || node.is_expression()) {
      return node;
    }
    switch (node.kind()) {
      case Kind::function:
        return function(Function{node});
      case Kind::let:
      case Kind::call_statement:
        return operation(node);
      case Kind::assign:
        return assignment(Assign{node});
      case Kind::if_:
      case Kind::switch_:
      case Kind::loop:
      case Kind::break_if:
        return control(node);
      case Kind::return_:
        leave_function(Return{node}.result());
        return node;
      case Kind::discard:
        log_.discard();
        return node;
      default:
        return r_.descend(node);
    }
  }

  Node shadow_variable(Variable variable) {
    const Type type = shadows_.type_of(variable.store_type(), variable.space());
    if (variable.space() == AddressSpace::workgroup) {
      const uint64_t bytes = round_up(type.size(), 16);
      if (used_workgroup_bytes_ + bytes > options_.spare_workgroup_bytes) {
        unfollowed_.emplace_back(r_.name_of(variable));
        return variable;
      }
      used_workgroup_bytes_ += bytes;
    }
    const Node first =
        variable.initializer() ? propagation_.shadow_of(variable.initializer()) : Node{};
    const Node shadow = r_.var(r_.fresh("probe_shadow"), variable.space(), Access::read_write,
                               {.type_name = r_.type_name(type), .initializer = first});
    if (r_.enclosing_function()) {
      r_.emit(shadow);
    } else {
      r_.declare(shadow);
    }
    propagation_.set_shadow(variable.symbol(), r_.name(shadow));
    return variable;
  }

  // A marked parameter gets a second for its shadow. The result's is left in a private variable.
  Node function(Function original) {
    FunctionParts parts = parts_of(original);
    for (const Node parameter : original.parameters()) {
      if (marked_.contains(parameter.symbol())) {
        const Type given = parameter.type();
        const Type type = given.is(TypeKind::pointer)
                              ? r_.store().pointer(given.space(), shadows_.type_of(given.element()),
                                                   given.access())
                              : shadows_.type_of(given);
        parts.parameters.push_back(r_.variable(Kind::parameter, r_.fresh("probe_shadow"),
                                               {.type_name = r_.type_name(type)}));
        propagation_.set_shadow(parameter.symbol(), r_.name(parts.parameters.back()));
      }
    }
    if (marked_.contains(original.symbol()) && original.return_type_name() && !original.stage()) {
      propagation_.set_shadow(
          original.symbol(),
          r_.name(probe_.declare_private("probe_result", shadows_.type_of(original.type()))));
    }
    parts.body = r_.emitted_block([&] {
      enter_region(original);
      const Node body = r_.rewrite(original.body());
      std::ranges::for_each(body.children(), [&](Node statement) { r_.emit(statement); });
      if (behaviour(body).next) {
        leave_region(original);
      }
    });
    return r_.function(original.symbol(), parts);
  }

  void leave_function(Node result) {
    const Function function = r_.enclosing_function();
    const Node decided = leave_region(function);
    if (const Node shadow = propagation_.shadow_of(function.symbol())) {
      const Node marks = shadows_.joined(propagation_.shadow_of(result), decided);
      r_.emit(r_.assign(shadow, shadows_.filled(marks, function.type())));
    }
  }

  Node operation(Node statement) {
    const Node operation = operation_of(statement);
    Node marks;
    if (const auto call = operation.as<Call>()) {
      r_.emit(r_.with_child(statement, statement.children().size() - 1, with_shadows(call)));
      marks = propagation_.shadow_of(call.symbol());
      marks = marks ? r_.load(marks) : marks;
    } else if (calls_builtin(operation, Builtin::texture_store)) {
      r_.emit(statement);
      store_texel(statement);
    } else {
      r_.emit(statement);
      marks = checked(statement, propagation_.result_of(operation));
      if (calls_builtin(operation, BuiltinFlag::writes)) {
        log_.reach(shadows_.gathered(marks));
      }
    }
    if (marks && statement.is(Kind::let)) {
      propagation_.set_shadow(statement.symbol(),
                              formulas_.named(shadows_.filled(marks, statement.type())));
    }
    return {};
  }

  Node with_shadows(Call call) {
    std::vector<Node> arguments = call.copy_children();
    const Function callee{flat_.program().declaration(call.symbol())};
    for (size_t i = 0; i < call.arguments().size(); ++i) {
      if (const Node parameter = callee.parameters()[i]; marked_.contains(parameter.symbol())) {
        const Node shadow = propagation_.shadow_of(call.arguments()[i]);
        arguments.push_back(parameter.type().is(TypeKind::pointer)
                                ? shadow
                                : shadows_.filled(shadow, parameter.type()));
      }
    }
    return r_.call(call.symbol(), arguments);
  }

  // The marks, with those of the statement's own offences.
  Node checked(Node statement, Node marks) {
    const std::vector<ValueCheck> checks = checker_.checks_of(statement);
    // What comes from a lane that is not there is no shadow either.
    for (const ValueCheck& check : checks) {
      if (marks && check.site.rule.cause == OffenceCause::lane) {
        marks = formulas_("select(a, $T(), b)", {marks, check.offends});
      }
    }
    for (const ValueCheck& check : checks) {
      marks = formulas_.named(marks);
      const Type shape = check.offends.type();
      const bool is_by_component =
          statement.type() && statement.type().is(TypeKind::vector) && shape.is(TypeKind::vector);
      const Node before = excuse(check, operation_of(statement),
                                 is_by_component ? marks : shadows_.gathered(marks));
      const Node mark = log_.note(check, formulas_.widened(before, shape));
      marks = shadows_.joined(marks, is_by_component ? mark : shadows_.gathered(mark));
    }
    return marks;
  }

  // The marks that may be the cause of an offence. Usually they are those of the result so far.
  Node excuse(const ValueCheck& check, Node operation, Node marks) {
    if (calls_builtin(operation, BuiltinFlag::atomic)) {
      return propagation_.index_marks(operands_of(operation)[0]);
    }
    if (check.site.rule.cause == OffenceCause::integer_division) {
      return propagation_.shadow_of(Binary{operation}.right());
    }
    // It may be a NaN that this invocation stored there.
    return check.site.rule.cause == OffenceCause::supplied && reads_output(operation)
               ? shadows_.joined(marks, log_.reached())
               : marks;
  }

  // A texel that is stored out of bounds goes nowhere.
  void store_texel(Node statement) {
    const TextureArguments given = texture_arguments(operation_of(statement));
    const Node address = formulas_.named(
        shadows_.joined(shadows_.gathered(propagation_.shadow_of(given.coords)),
                        given.array_index ? propagation_.shadow_of(given.array_index) : Node{}));
    Node stored = shadows_.gathered(propagation_.shadow_of(given.value));
    for (const ValueCheck& check : checker_.checks_of(statement)) {
      log_.reach(log_.note(check, address));
      stored = stored ? formulas_("select(a, 0u, b)", {stored, check.offends}) : stored;
    }
    log_.reach(shadows_.joined(address, stored));
  }

  // A store out of bounds may land anywhere, so it is an error whatever is read later.
  Node assignment(Assign statement) {
    r_.emit(statement);
    const Node target = statement.target();
    const Node place = formulas_.named(propagation_.index_marks(target));
    for (const ValueCheck& check : checker_.checks_of(statement)) {
      log_.reach(log_.note(check, place));
    }
    const Node value = propagation_.shadow_of(statement.source());
    const Node shadow = propagation_.shadow_of(target);
    if (!shadow) {
      log_.reach(shadows_.gathered(value));
    } else if (!target.is(Accessor::kinds) ||
               !propagation_.shadow_of(target.child(0)).type().element().is_scalar()) {
      r_.emit(r_.assign(shadow, shadows_.filled(value, statement.source().type())));
    } else if (value) {
      r_.emit(r_.assign(shadow, shadows_.joined(r_.load(shadow), shadows_.gathered(value))));
    }
    if (shadow && is_own(target)) {
      mark_variable(root_name(target).symbol(), place);
    } else {
      log_.reach(place);
    }
    return {};
  }

  void mark_variable(Symbol variable, Node marks) {
    if (const Node name = propagation_.shadow_of(variable); name && marks) {
      const Node shadow = name.type().is(TypeKind::pointer) ? r_.deref(name) : name;
      r_.emit(r_.assign(shadow, shadows_.joined(r_.load(shadow), marks)));
    }
  }

  Node control(Node statement) {
    enter_region(statement);
    const auto branch = branches_.find(statement);
    if (const Node marks =
            branch == branches_.end() ? Node{} : propagation_.shadow_of(statement.child(0))) {
      if (branch->second.has_output) {
        log_.reach(marks);
      } else {
        const Node decided = decided_.at(branch->second.node);
        r_.emit(r_.assign(decided, r_.binary(Builtin::bit_or, decided, marks)));
      }
    }
    r_.emit(r_.descend(statement));
    leave_region(statement);
    return {};
  }

  void enter_region(Node node) {
    if (marked_regions_.contains(node)) {
      decided_[node] = r_.hoist_var("probe_decided", r_.u32(0));
    }
  }

  // All that the region may set gets the marks of its conditions, which it also gives.
  Node leave_region(Node node) {
    const auto region = marked_regions_.find(node);
    if (region == marked_regions_.end()) {
      return {};
    }
    const Node marks = formulas_.named(r_.load(decided_.at(node)));
    for (const Symbol variable : region->second->assigned) {
      mark_variable(variable, marks);
    }
    return marks;
  }

  void reach_outputs(Node result) {
    const Node shadow = propagation_.shadow_of(result);
    if (!shadow || !result.type().is(TypeKind::structure)) {
      log_.reach(shadows_.gathered(shadow));
      return;
    }
    const Struct outputs{flat_.program().declaration(result.type().symbol())};
    for (uint32_t i = 0; i < outputs.members().size(); ++i) {
      const Attribute location = Variable{outputs.members()[i]}.attribute(AttributeKind::location);
      if (!location || !options_.unread_locations.contains(location.number())) {
        log_.reach(shadows_.gathered(r_.member(shadow, i)));
      }
    }
  }

  const FlatProgram& flat_;
  const FollowingOptions& options_;
  Probe probe_;
  Rewriter& r_;
  Formulas formulas_{r_};
  ShadowBuilder shadows_{r_};
  NameFlow flow_;
  ValueChecker checker_;
  OffenceLog log_;
  Propagation propagation_;
  std::unordered_map<Node, BranchRegion> branches_;
  SymbolSet marked_;  // All that may rest on a suspect.
  std::unordered_map<Node, const BranchRegion*> marked_regions_;
  std::unordered_map<Node, Node> decided_;  // A region's variable for the marks of its conditions.
  uint64_t used_workgroup_bytes_ = 0;
  std::vector<std::string> unfollowed_;
};

}  // namespace

Following instrument_for_following(const FlatProgram& flat, std::span<const SuspectCheck> suspects,
                                   const FollowingOptions& options) {
  return Follower(flat, suspects, options).run();
}

}  // namespace shadestep::hazards

#include "compiler/hazards/flat_program.h"

#include <algorithm>
#include <utility>

#include "compiler/instrument/laps.h"
#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/functions.h"
#include "compiler/rewrite/places.h"

namespace shadestep::hazards {
namespace {

// Runs the passes that leave fewer forms, and stops before those that hide a mistake.
Program simplified(const Program& source, LoweringOptions options) {
  options.skip.clear();
  options.with.clear();
  options.until = "specialise-pointer-arguments";
  return lowered_for_probe(source, options);
}

bool is_float_term(Node node) {
  const std::optional<Builtin> op = builtin_of(node);
  return (op == Builtin::add || op == Builtin::subtract || op == Builtin::multiply) &&
         node.type().scalar().is_float();
}

class Flattener {
 public:
  Flattener(Rewriter& r, FlatProgram& flat) : r_(r), flat_(flat) {
    for (const Node parameter : sole_entry(r.program()).parameters()) {
      if (parameter.type().scalar().is_float() &&
          Variable{parameter}.attribute(AttributeKind::location)) {
        float_inputs_.insert(parameter.symbol());
      }
    }
  }

  void run() {
    r_.apply(Contents::everything(), [&](Node node) {
      if (!r_.enclosing_function() || node.is(Kind::attributes | Kind::type_name | Kind::const_)) {
        return node;
      }
      return node.is(Kind::function | Kind::block) ? r_.descend(node) : statement(node);
    });
    r_.apply<Function>(
        [&](Function function) { return function.stage() ? wrap(function) : function; });
  }

 private:
  Node statement(Node node) {
    std::vector<Node> children = node.copy_children();
    for (Node& child : children) {
      if (!child || !child.is_expression()) {
        child = r_.rewrite(child);
      } else {
        child = node.is(Kind::let | Kind::call_statement) ? operation(child) : atom(child);
      }
    }
    return r_.rebuild(node, children);
  }

  // Each use of an input gets a statement, where the debugger can stand if the input is a NaN.
  Node atom(Node node) {
    if (node.type().is_memory_view()) {
      return map_indices(r_, node, [&](Node index) { return atom(index); });
    }
    if (node.type().is_handle() || (is_immutable(node) && !float_inputs_.contains(node.symbol()))) {
      return node;
    }
    const Node name = r_.hoist("value", operation(node));
    if (condition_) {
      flat_.conditions.emplace(name.symbol(), condition_);
    }
    return name;
  }

  Node operation(Node node) {
    if (node.phase() != Phase::runtime) {
      return node;
    }
    if (const auto binary = node.as<Binary>(); binary && binary.short_circuits()) {
      return both_sides(binary);
    }
    std::vector<Node> children = node.copy_children();
    for (Node& child : children) {
      if (child && child.is_expression()) {
        const bool is_inner = is_float_term(node) && is_float_term(child);
        child = atom(child);
        if (is_inner) {
          flat_.inner_terms.insert(child.symbol());
        }
      }
    }
    return r_.rebuild(node, children);
  }

  // The right side has no effect by now, so computing it anyway does no harm.
  Node both_sides(Binary binary) {
    const bool is_and = binary.op() == Builtin::logical_and;
    const Node left = atom(binary.left());
    const Node goes_on = is_and ? left : r_.unary(Builtin::logical_not, left);
    const Node outer = condition_;
    condition_ = r_.hoist("goes_on", outer ? r_.binary(Builtin::bit_and, outer, goes_on) : goes_on);
    const Node right = atom(binary.right());
    condition_ = outer;
    return r_.binary(is_and ? Builtin::bit_and : Builtin::bit_or, left, right);
  }

  // However the body ends, one place comes after it.
  Function wrap(Function entry) {
    FunctionParts outer = parts_of(entry);
    FunctionParts inner{.return_type_name = entry.return_type_name(), .body = entry.body()};
    std::vector<Node> arguments;
    for (Node& parameter : outer.parameters) {
      const Variable given{parameter};
      inner.parameters.push_back(
          r_.variable(Kind::parameter, given.symbol(), {.type_name = given.type_name()}));
      parameter = r_.variable(Kind::parameter, r_.fresh(r_.name_of(given)),
                              {given.attributes(), given.type_name(), {}});
      arguments.push_back(r_.name(parameter));
    }
    flat_.body = r_.declare(r_.function(r_.fresh("probe_body"), inner)).symbol();
    outer.body = r_.emitted_block([&] {
      const Node call = r_.call(flat_.body, arguments);
      r_.emit(entry.return_type_name() ? r_.return_(r_.hoist("result", call))
                                       : r_.call_statement(call));
    });
    return Function{r_.function(entry.symbol(), outer)};
  }

  Rewriter& r_;
  FlatProgram& flat_;
  std::unordered_set<Symbol> float_inputs_;
  Node condition_;
};

}  // namespace

Node FlatProgram::in_source(Node node) const {
  while (node && node.id() >= source_nodes) {
    node = node.origin();
  }
  return node;
}

Node FlatProgram::definition(Node atom) const {
  const Node declared = atom.is(Kind::name) ? program().declaration(atom.symbol()) : Node{};
  return declared && declared.is(Kind::let) ? operation_of(declared) : atom;
}

FlatProgram flatten(const ProbeSetup& source) {
  FlatProgram flat{.setup = source, .source_nodes = source.step.store()->node_count()};
  const LapCounting counting = with_lap_counter(source.step);
  flat.laps = counting.laps;
  const Program simple = simplified(counting.program, source.options);
  Rewriter r(std::make_shared<Store>(simple.store()), simple);
  Flattener(r, flat).run();
  flat.setup.step = r.finish();

  LoweringOptions& options = flat.setup.options;
  options.entry = flat.program().name(flat.entry());
  options.overrides.clear();
  // A discarded invocation has to report, and the right side of && may be out of bounds.
  std::erase(options.skip, "demote-to-helper");
  std::erase(options.skip, "robustness");
  return flat;
}

void before_the_end(Rewriter& r, const std::function<void(Node)>& emit) {
  r.apply<Function>([&](Function function) -> Node {
    if (!function.stage()) {
      return function;
    }
    std::vector<Node> statements = function.body().copy_children();
    const auto last = statements.back().as<Return>();
    const Node added = r.emitted_block([&] { emit(last ? last.result() : Node{}); });
    statements.insert(statements.end() - (last ? 1 : 0), added);
    return with_body(r, function, statements);
  });
}

Node operation_of(Node statement) {
  if (statement.is(Kind::let)) {
    return Variable{statement}.initializer();
  }
  return statement.is(Kind::call_statement) ? statement.child(0) : Node{};
}

std::span<const Node> operands_of(Node operation) {
  return operation.children().subspan(operation.is(Kind::construct | Kind::builtin_call) ? 1 : 0);
}

std::optional<Builtin> builtin_of(Node operation) {
  switch (operation.kind()) {
    case Kind::unary:
      return Unary{operation}.op();
    case Kind::binary:
      return Binary{operation}.op();
    case Kind::builtin_call:
      return BuiltinCall{operation}.builtin();
    default:
      return std::nullopt;
  }
}

}  // namespace shadestep::hazards

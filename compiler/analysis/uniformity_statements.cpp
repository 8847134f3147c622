// The uniformity rules for parameters and statements. Control flow that splits comes together again
// at the end of the statement, unless some invocations can leave it by another way.

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/analysis/uniformity_expressions.h"
#include "compiler/tree/walk.h"

namespace shadestep::uniformity {
namespace {

// How a statement can end, and the vertex for which invocations are still running there.
struct Flow {
  Vertex control;
  Behaviour ends{.next = true};

  bool only_goes_on() const {
    return ends.next && !ends.breaks && !ends.continues && !ends.returns;
  }
  void include(Behaviour other) { ends = either(ends, other); }
};

class FunctionGraph {
 public:
  FunctionGraph(Analysis& analysis, Function function)
      : analysis_(analysis),
        graph_(analysis.graph),
        function_(function),
        filters_(analysis.module_filters),
        variables_(graph_),
        expressions_(analysis, variables_, filters_) {}

  Boundary build() && {
    filters_.apply(analysis_.program, function_.attributes());
    boundary_.result = graph_.add();
    for (const Node parameter : function_.parameters()) {
      declare_parameter(Variable{parameter});
    }
    if (statement(function_.body(), input({}, {})).ends.next) {
      leave();
    }
    return std::move(boundary_);
  }

 private:
  Vertex input(Input which, Node parameter) {
    const Vertex vertex = graph_.add(Step::caller, parameter);
    boundary_.inputs.emplace(vertex, which);
    return vertex;
  }

  bool is_uniform_input(Variable input) const {
    if (input.type().is(TypeKind::structure)) {
      return std::ranges::all_of(analysis_.program.declaration(input.type().symbol()).children(),
                                 [&](Node member) { return is_uniform_input(Variable{member}); });
    }
    const Attribute attribute = input.attribute(AttributeKind::builtin);
    if (!attribute) {
      return false;
    }
    switch (attribute.builtin()) {
      case BuiltinValue::workgroup_id:
      case BuiltinValue::num_workgroups:
      case BuiltinValue::num_subgroups:
        return true;
      case BuiltinValue::subgroup_size:
        return function_.stage() == Stage::compute;
      case BuiltinValue::subgroup_id:
        return analysis_.scope == Scope::subgroup;
      default:
        return false;
    }
  }

  void declare_parameter(Variable parameter) {
    const auto index = static_cast<uint32_t>(boundary_.contents.size());
    Place& place = expressions_.named(parameter);
    boundary_.contents.push_back(Vertex::none);
    if (function_.stage()) {
      place = {is_uniform_input(parameter) ? Vertex::none
                                           : graph_.add(Step::shader_input, parameter)};
      return;
    }
    place = {.address = input({Input::Part::argument, index}, parameter), .root = parameter};
    if (parameter.type().is(TypeKind::pointer) && parameter.space() == AddressSpace::function) {
      place.local = variables_.declare(input({Input::Part::contents, index}, parameter));
      boundary_.contents.back() = graph_.add();
      pointer_parameters_.emplace_back(*place.local, boundary_.contents.back());
    }
  }

  // The caller sees what the pointer parameters point to now.
  void leave() {
    for (const auto& [local, output] : pointer_parameters_) {
      graph_.depend(output, variables_.read(local));
    }
  }

  Flow statement(Node node, Vertex control) {
    if (!node) {
      return {control};
    }
    switch (node.kind()) {
      case Kind::block:
        return block(node, control);
      case Kind::if_:
        return if_(If{node}, control);
      case Kind::switch_:
        return switch_(Switch{node}, control);
      case Kind::loop:
        return loop(node, {{}, Loop{node}.body(), Loop{node}.continuing()}, control);
      case Kind::for_:
        statement(For{node}.initializer(), control);
        return loop(node, {For{node}.condition(), For{node}.body(), For{node}.update()}, control);
      case Kind::while_:
        return loop(node, {While{node}.condition(), While{node}.body(), {}}, control);
      case Kind::break_if:
        return break_if(node.child(0), control);
      case Kind::break_:
        variables_.arrive(targets_.break_);
        return {control, {.breaks = true}};
      case Kind::continue_:
        variables_.arrive(targets_.continue_);
        return {control, {.continues = true}};
      case Kind::return_:
        graph_.depend(boundary_.result,
                      graph_.add(Step::returned, node, expressions_.value(node.child(0), control)));
        leave();
        return {control, {.returns = true}};
      default:
        simple_statement(node, control);
        return {control};
    }
  }

  void simple_statement(Node node, Vertex control) {
    if (node.is(Kind::let | Kind::var)) {
      declare(Variable{node}, control);
    } else if (node.is(Kind::assign | Kind::compound_assign | Kind::increment)) {
      assign(node, control);
    } else if (node.is(Kind::phony | Kind::call_statement)) {
      expressions_.value(node.child(0), control);
    }
  }

  void declare(Variable declared, Vertex control) {
    Place place;
    if (declared.type().is(TypeKind::pointer)) {
      place = expressions_.place(declared.initializer(), control);
      place.address = graph_.add(Step::stored, declared, place.address);
    } else {
      const Vertex value =
          graph_.add(Step::stored, declared, expressions_.value(declared.initializer(), control));
      place = declared.is(Kind::let) ? Place{value}
                                     : Place{.local = variables_.declare(value), .root = declared};
    }
    expressions_.named(declared) = place;
  }

  void assign(Node node, Vertex control) {
    const Place target = expressions_.place(node.child(0), control);
    const bool reads = target.local && !node.is(Kind::assign);
    const Vertex before = reads ? expressions_.contents(target, node) : target.address;
    const Vertex source =
        node.is(Kind::increment) ? control : expressions_.value(node.child(1), control);
    if (target.local) {
      expressions_.store(target, graph_.add(Step::stored, node, graph_.both(before, source)));
    }
  }

  Flow block(Node node, Vertex control) {
    const Filters outer = filters_;
    filters_.apply(analysis_.program, node);
    Flow flow{control};
    for (size_t i = 0; i < node.children().size() && flow.ends.next; ++i) {
      const Flow step = statement(node.child(i), flow.control);
      flow.control = step.control;
      flow.ends.next = false;
      flow.include(step.ends);
    }
    filters_ = outer;
    return flow;
  }

  // The direct edge to `control` keeps an innocent condition out of the shortest explanation.
  Vertex branch_on(Node condition, Vertex control) {
    return graph_.both(control,
                       graph_.add(Step::branch, condition, expressions_.value(condition, control)));
  }

  Flow after_alternatives(const Flow& all, Vertex control) {
    return {all.only_goes_on() ? control : graph_.both(control, all.control), all.ends};
  }

  // Adds one of the alternatives of an `if` or a `switch` to `all`.
  void alternative(Node body, Vertex control, size_t join, Flow& all) {
    variables_.restart();
    const Flow flow = statement(body, control);
    if (flow.ends.next) {
      variables_.arrive(join);
    }
    graph_.depend(all.control, flow.control);
    all.include(flow.ends);
  }

  Flow if_(If node, Vertex control) {
    const Vertex inside = branch_on(node.condition(), control);
    const Flow flow = branches(node, control, inside, variables_.open_join());
    variables_.close_join();
    return flow;
  }

  // A chain of `else if` shares one join, as long as its conditions can change no variable.
  Flow branches(If node, Vertex control, Vertex inside, size_t join) {
    Flow all{graph_.add(Step::early_exit, node), {}};
    alternative(node.then_block(), inside, join, all);
    const Node rest = node.else_block();
    const If next = rest && rest.children().size() == 1 ? rest.child(0).as<If>() : If{};
    if (next &&
        !(next.condition().contains(Kind::call) && next.condition().contains(Trait::pointer))) {
      variables_.restart();
      const Flow flow = branches(next, inside, branch_on(next.condition(), inside), join);
      graph_.depend(all.control, flow.control);
      all.include(flow.ends);
    } else {
      alternative(rest, inside, join, all);
    }
    return after_alternatives(all, control);
  }

  Flow switch_(Switch node, Vertex control) {
    const Vertex inside = branch_on(node.selector(), control);
    const size_t outer = std::exchange(targets_.break_, variables_.open_join());
    Flow all{graph_.add(Step::early_exit, node), {}};
    for (const Node clause : node.cases()) {
      alternative(Case{clause}.body(), inside, targets_.break_, all);
    }
    variables_.close_join();
    targets_.break_ = outer;
    all.ends.next = std::exchange(all.ends.breaks, false) || all.ends.next;
    return after_alternatives(all, control);
  }

  Flow break_if(Node condition, Vertex control) {
    const Vertex staying = branch_on(condition, control);
    variables_.arrive(targets_.break_);
    return {staying, {.next = true, .breaks = true}};
  }

  struct LoopParts {
    Node condition, body, continuing;
  };

  Flow loop(Node node, const LoopParts& parts, Vertex control) {
    const Targets outer = targets_;
    const Vertex top = graph_.add(Step::unnamed, {}, control);
    targets_.break_ = variables_.open_loop();
    const Flow entry = parts.condition ? break_if(parts.condition, top) : Flow{top};
    targets_.continue_ = variables_.open_join(true);
    Flow flow = statement(parts.body, entry.control);
    if (flow.ends.next) {
      variables_.arrive(targets_.continue_);
    }
    variables_.close_join();
    const bool repeats = flow.ends.next || flow.ends.continues;
    if (repeats) {
      const Flow last = continuing(node, parts, flow.control);
      graph_.depend(top, last.control);
      flow.include(last.ends);
    }
    variables_.close_loop(repeats);
    targets_ = outer;
    const Behaviour ends{.next = flow.ends.breaks || entry.ends.breaks,
                         .returns = flow.ends.returns};
    return {ends.returns ? graph_.both(flow.control, top) : control, ends};
  }

  // A continuing block is written inside the body, so the body's filters cover it.
  Flow continuing(Node node, const LoopParts& parts, Vertex control) {
    const Filters outer = filters_;
    filters_.apply(analysis_.program, node.is(Kind::loop) ? parts.body : Node{});
    const Flow flow = statement(parts.continuing, control);
    filters_ = outer;
    return flow;
  }

  // The joins that `break` and `continue` lead to.
  struct Targets {
    size_t break_ = 0;
    size_t continue_ = 0;
  };

  Analysis& analysis_;
  DependenceGraph& graph_;
  Function function_;
  Filters filters_;
  VariableValues variables_;
  Expressions expressions_;
  Boundary boundary_;
  Targets targets_;
  std::vector<std::pair<Local, Vertex>> pointer_parameters_;
};

}  // namespace

Boundary add_function(Analysis& analysis, Function function) {
  return FunctionGraph(analysis, function).build();
}

}  // namespace shadestep::uniformity

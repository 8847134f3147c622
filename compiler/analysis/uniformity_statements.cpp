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
struct StatementFlow {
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
    const Vertex vertex = graph_.add(VertexRole::caller, parameter);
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
        return analysis_.scope == UniformScope::subgroup;
      default:
        return false;
    }
  }

  void declare_parameter(Variable parameter) {
    const auto index = static_cast<uint32_t>(boundary_.contents.size());
    TrackedView& place = expressions_.named(parameter);
    boundary_.contents.push_back(Vertex::none);
    if (function_.stage()) {
      place = {is_uniform_input(parameter) ? Vertex::none
                                           : graph_.add(VertexRole::shader_input, parameter)};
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

  StatementFlow statement(Node node, Vertex control) {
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
      case Kind::for_:
      case Kind::while_:
        return loop(Loop{node}, control);
      case Kind::break_if:
        return break_if(node.child(0), control);
      case Kind::break_:
        variables_.arrive(targets_.break_);
        return {control, {.breaks = true}};
      case Kind::continue_:
        variables_.arrive(targets_.continue_);
        return {control, {.continues = true}};
      case Kind::return_:
        graph_.depend(boundary_.result, graph_.add(VertexRole::returned, node,
                                                   expressions_.value(node.child(0), control)));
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
    } else if (node.is(assignment_kinds)) {
      assign(node, control);
    } else if (node.is(Kind::phony | Kind::call_statement)) {
      expressions_.value(node.child(0), control);
    }
  }

  void declare(Variable declared, Vertex control) {
    TrackedView place;
    if (declared.type().is(TypeKind::pointer)) {
      place = expressions_.place(declared.initializer(), control);
      place.address = graph_.add(VertexRole::stored, declared, place.address);
    } else {
      const Vertex value = graph_.add(VertexRole::stored, declared,
                                      expressions_.value(declared.initializer(), control));
      place = declared.is(Kind::let)
                  ? TrackedView{value}
                  : TrackedView{.local = variables_.declare(value), .root = declared};
    }
    expressions_.named(declared) = place;
  }

  void assign(Node node, Vertex control) {
    const TrackedView target = expressions_.place(node.child(0), control);
    const bool reads = target.local && !node.is(Kind::assign);
    const Vertex before = reads ? expressions_.contents(target, node) : target.address;
    const Vertex source =
        node.is(Kind::increment) ? control : expressions_.value(node.child(1), control);
    if (target.local) {
      expressions_.store(target, graph_.add(VertexRole::stored, node, graph_.both(before, source)));
    }
  }

  StatementFlow block(Node node, Vertex control) {
    const Filters outer = filters_;
    filters_.apply(analysis_.program, node);
    StatementFlow flow{control};
    for (size_t i = 0; i < node.children().size() && flow.ends.next; ++i) {
      const StatementFlow step = statement(node.child(i), flow.control);
      flow.control = step.control;
      flow.ends.next = false;
      flow.include(step.ends);
    }
    filters_ = outer;
    return flow;
  }

  // The direct edge to `control` keeps an innocent condition out of the shortest explanation.
  Vertex branch_on(Node condition, Vertex control) {
    return graph_.both(
        control, graph_.add(VertexRole::branch, condition, expressions_.value(condition, control)));
  }

  StatementFlow after_alternatives(const StatementFlow& all, Vertex control) {
    return {all.only_goes_on() ? control : graph_.both(control, all.control), all.ends};
  }

  // Adds one of the alternatives of an `if` or a `switch` to `all`.
  void alternative(Node body, Vertex control, size_t join, StatementFlow& all) {
    variables_.restart();
    const StatementFlow flow = statement(body, control);
    if (flow.ends.next) {
      variables_.arrive(join);
    }
    graph_.depend(all.control, flow.control);
    all.include(flow.ends);
  }

  StatementFlow if_(If node, Vertex control) {
    const Vertex inside = branch_on(node.condition(), control);
    const StatementFlow flow = branches(node, control, inside, variables_.open_join());
    variables_.close_join();
    return flow;
  }

  // A chain of `else if` shares one join, as long as its conditions can change no variable.
  StatementFlow branches(If node, Vertex control, Vertex inside, size_t join) {
    StatementFlow all{graph_.add(VertexRole::early_exit, node), {}};
    alternative(node.then_block(), inside, join, all);
    const Node rest = node.else_block();
    const If next = rest && rest.children().size() == 1 ? rest.child(0).as<If>() : If{};
    if (next &&
        !(next.condition().contains(Kind::call) && next.condition().contains(Trait::pointer))) {
      variables_.restart();
      const StatementFlow flow = branches(next, inside, branch_on(next.condition(), inside), join);
      graph_.depend(all.control, flow.control);
      all.include(flow.ends);
    } else {
      alternative(rest, inside, join, all);
    }
    return after_alternatives(all, control);
  }

  StatementFlow switch_(Switch node, Vertex control) {
    const Vertex inside = branch_on(node.selector(), control);
    const size_t outer = std::exchange(targets_.break_, variables_.open_join());
    StatementFlow all{graph_.add(VertexRole::early_exit, node), {}};
    for (const Node clause : node.cases()) {
      alternative(Case{clause}.body(), inside, targets_.break_, all);
    }
    variables_.close_join();
    targets_.break_ = outer;
    all.ends.next = std::exchange(all.ends.breaks, false) || all.ends.next;
    return after_alternatives(all, control);
  }

  StatementFlow break_if(Node condition, Vertex control) {
    const Vertex staying = branch_on(condition, control);
    variables_.arrive(targets_.break_);
    return {staying, {.next = true, .breaks = true}};
  }

  StatementFlow loop(Loop node, Vertex control) {
    statement(node.initializer(), control);
    const Targets outer = targets_;
    const Vertex top = graph_.add(VertexRole::unnamed, {}, control);
    targets_.break_ = variables_.open_loop();
    const StatementFlow entry =
        node.condition() ? break_if(node.condition(), top) : StatementFlow{top};
    targets_.continue_ = variables_.open_join(true);
    StatementFlow flow = statement(node.body(), entry.control);
    if (flow.ends.next) {
      variables_.arrive(targets_.continue_);
    }
    variables_.close_join();
    const bool repeats = flow.ends.next || flow.ends.continues;
    if (repeats) {
      const StatementFlow last = continuing(node, flow.control);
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
  StatementFlow continuing(Loop node, Vertex control) {
    const Filters outer = filters_;
    filters_.apply(analysis_.program, node.is(Kind::loop) ? node.body() : Node{});
    const StatementFlow flow = statement(node.continuing(), control);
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
  ExpressionGraph expressions_;
  Boundary boundary_;
  Targets targets_;
  std::vector<std::pair<Local, Vertex>> pointer_parameters_;
};

}  // namespace

Boundary add_function(Analysis& analysis, Function function) {
  return FunctionGraph(analysis, function).build();
}

}  // namespace shadestep::uniformity

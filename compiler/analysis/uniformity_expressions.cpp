#include "compiler/analysis/uniformity_expressions.h"

#include <algorithm>
#include <array>
#include <vector>

namespace shadestep::uniformity {
namespace {

// These give every invocation of a subgroup the same result.
constexpr std::array shared_by_subgroup{Builtin::subgroup_add,
                                        Builtin::subgroup_all,
                                        Builtin::subgroup_and,
                                        Builtin::subgroup_any,
                                        Builtin::subgroup_ballot,
                                        Builtin::subgroup_broadcast,
                                        Builtin::subgroup_broadcast_first,
                                        Builtin::subgroup_max,
                                        Builtin::subgroup_min,
                                        Builtin::subgroup_mul,
                                        Builtin::subgroup_or,
                                        Builtin::subgroup_xor};

bool needs_uniform_argument(Builtin builtin, uint32_t index) {
  if (index == 0) {
    return builtin == Builtin::workgroup_uniform_load;
  }
  return builtin == Builtin::subgroup_shuffle_up || builtin == Builtin::subgroup_shuffle_down ||
         builtin == Builtin::subgroup_shuffle_xor;
}

bool is_full_swizzle(Node view) {
  return view.is(Kind::swizzle) && view.type().value_type() == view.child(0).type().value_type();
}

// What one call of a user's function passes to it.
struct Passed {
  struct Argument {
    TrackedView place;
    Vertex contents = Vertex::none;
  };
  Vertex control;
  std::vector<Argument> arguments;

  Vertex vertex(Input input) const {
    if (input.part == Input::Part::control) {
      return control;
    }
    const Argument& argument = arguments[input.parameter];
    return input.part == Input::Part::argument ? argument.place.address : argument.contents;
  }
};

// For each of the callee's outputs, the arguments that pass through to it.
std::vector<Vertex> passed_through(DependenceGraph& graph, const Passed& passed,
                                   const Summary& callee) {
  std::vector<Vertex> through(callee.outputs.size());
  for (const Summary::Bundle& bundle : callee.bundles) {
    Vertex all = Vertex::none;
    for (const Input input : bundle.inputs) {
      all = graph.both(all, passed.vertex(input));
    }
    for (const uint32_t output : bundle.outputs) {
      through[output] = graph.both(through[output], all);
    }
  }
  return through;
}

}  // namespace

Vertex ExpressionGraph::value(Node expression, Vertex control) {
  if (!expression || !expression.is_expression()) {
    return control;
  }
  // `true || x` is a constant, yet the specification's analysis follows `x` all the same.
  if (expression.phase() != Phase::runtime && !expression.contains(Trait::short_circuit)) {
    return control;
  }
  if (expression.type().is_memory_view()) {
    return place(expression, control).address;
  }
  switch (expression.kind()) {
    case Kind::name:
      return graph_.both(control, named(expression).address);
    case Kind::load:
      return contents(place(expression.child(0), control), expression);
    case Kind::call:
      return user_call(Call{expression}, control);
    case Kind::builtin_call:
      return builtin_call(BuiltinCall{expression}, control);
    default:
      if (const auto binary = expression.as<Binary>(); binary && binary.short_circuits()) {
        const Vertex left = value(binary.left(), control);
        const Vertex right =
            value(binary.right(), graph_.add(VertexRole::branch, binary.left(), left));
        return graph_.both(left, right);
      }
      return operands(expression.children(), control);
  }
}

Vertex ExpressionGraph::operands(std::span<const Node> list, Vertex control) {
  Vertex all = control;
  for (const Node operand : list) {
    if (const Vertex each = value(operand, control); each != control) {
      all = all == control ? each : graph_.both(all, each);
    }
  }
  return all;
}

TrackedView ExpressionGraph::place(Node view, Vertex control) {
  if (view.is(Kind::name)) {
    TrackedView found = named(view);
    found.address = graph_.both(control, found.address);
    found.root = found.root ? found.root : analysis_.program.declaration(view.symbol());
    return found;
  }
  const std::span<const Node> parts = view.children().subspan(view.is(Kind::builtin_call) ? 1 : 0);
  TrackedView inner = place(parts[0], control);
  if (!view.is(Kind::address_of | Kind::deref)) {
    inner.is_whole = inner.is_whole && is_full_swizzle(view);
    if (const Vertex indices = operands(parts.subspan(1), control); indices != control) {
      inner.address = graph_.both(inner.address, indices);
    }
  }
  return inner;
}

Vertex ExpressionGraph::contents(const TrackedView& place, Node access) {
  if (place.local) {
    return graph_.both(place.address, variables_.read(*place.local));
  }
  if (place.root.type().access() == Access::read) {
    return place.address;
  }
  return graph_.add(VertexRole::mutable_memory, access);
}

void ExpressionGraph::store(const TrackedView& place, Vertex value) {
  if (place.local) {
    const Vertex kept = place.is_whole ? Vertex::none : variables_.read(*place.local);
    variables_.write(*place.local, graph_.both(value, kept));
  }
}

// How bad it is to call the builtin from control flow that is not uniform.
Severity ExpressionGraph::severity(Builtin builtin) const {
  if (analysis_.scope == UniformScope::subgroup) {
    return has_flag(builtin, BuiltinFlag::subgroup) ? filters_.subgroup : Severity::off;
  }
  if (has_flag(builtin, BuiltinFlag::barrier)) {
    return Severity::error;
  }
  return has_flag(builtin, BuiltinFlag::derivative) ? filters_.derivative : Severity::off;
}

// Whether the result may differ between invocations that pass the same arguments.
bool ExpressionGraph::may_differ(BuiltinCall call) const {
  const Builtin builtin = call.builtin();
  if (builtin == Builtin::texture_load) {
    const Type texture = call.argument(0).type();
    return texture.texture_kind() == TextureKind::storage && texture.access() == Access::read_write;
  }
  if (has_flag(builtin, BuiltinFlag::subgroup)) {
    return analysis_.scope == UniformScope::whole ||
           std::ranges::count(shared_by_subgroup, builtin) == 0;
  }
  return has_flag(builtin, BuiltinFlag::derivative) || has_flag(builtin, BuiltinFlag::atomic);
}

Vertex ExpressionGraph::builtin_call(BuiltinCall call, Vertex control) {
  const Builtin builtin = call.builtin();
  if (has_flag(builtin, BuiltinFlag::constant)) {
    return operands(call.arguments(), control);
  }
  const Severity level = severity(builtin);
  if (level != Severity::off) {
    analysis_.requirements.push_back({control, level, call});
  }
  Vertex result = control;
  for (uint32_t i = 0; i < call.arguments().size(); ++i) {
    const Vertex argument = value(call.argument(i), control);
    if (level != Severity::off && needs_uniform_argument(builtin, i)) {
      analysis_.requirements.push_back({argument, level, call, {Input::Part::argument, i}});
    }
    result = graph_.both(result, argument);
  }
  return may_differ(call) ? graph_.add(VertexRole::builtin_result, call) : result;
}

Vertex ExpressionGraph::user_call(Call call, Vertex control) {
  Passed passed{control};
  for (const Node argument : call.arguments()) {
    const bool is_pointer = argument.type().is(TypeKind::pointer);
    passed.arguments.push_back(
        {is_pointer ? place(argument, control) : TrackedView{value(argument, control)}});
  }
  for (Passed::Argument& argument : passed.arguments) {
    argument.contents = argument.place.local ? contents(argument.place, call) : Vertex::none;
  }
  const Summary& callee = analysis_.summaries.at(call.symbol());
  for (const Summary::Need& need : callee.needs) {
    const Severity level = analysis_.requirements[need.requirement].severity;
    analysis_.requirements.push_back(
        {passed.vertex(need.input), level, call, need.input, need.requirement, need.vertex});
  }
  const std::vector<Vertex> through = passed_through(graph_, passed, callee);
  const auto received = [&](size_t output, VertexRole source) {
    if (callee.outputs[output].has_source) {
      return graph_.add(source, call, callee.outputs[output].vertex);
    }
    return through[output] == Vertex::none
               ? control
               : graph_.both(control,
                             graph_.add(VertexRole::passed_through, call, through[output]));
  };
  for (size_t i = 0; i < passed.arguments.size(); ++i) {
    if (const TrackedView& target = passed.arguments[i].place; target.local) {
      const Vertex left = received(i, VertexRole::call_output);
      store(target, graph_.both(target.address, left));
    }
  }
  return received(passed.arguments.size(), VertexRole::call_result);
}

}  // namespace shadestep::uniformity

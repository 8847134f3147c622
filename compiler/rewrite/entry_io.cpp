#include "compiler/rewrite/entry_io.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/rewrite/functions.h"
#include "compiler/rewrite/parts.h"
#include "compiler/rewrite/structs.h"

namespace shadestep {
namespace {

constexpr size_t return_type_child = 1;
constexpr size_t return_attributes_child = 2;
constexpr size_t body_child = 3;

std::span<const Node> declared_members(const Program& program, Type type) {
  return type.is(TypeKind::structure) ? program.declaration(type.symbol()).children()
                                      : std::span<const Node>{};
}

// in: S   becomes   in_a: A, in_b: B   and   let in = S(in_a, in_b);
std::vector<Node> flatten_parameter(Rewriter& r, Variable parameter) {
  std::vector<Node> parameters;
  std::vector<Node> values;
  for (const Node node : declared_members(r.program(), parameter.type())) {
    const Variable member{node};
    const Symbol name = r.fresh(fmt::format("{}_{}", r.name_of(parameter), r.name_of(member)));
    parameters.push_back(r.variable(Kind::parameter, name,
                                    {interface_attributes(r, member), r.type_name(member.type())}));
    values.push_back(r.name(name));
  }
  r.because("The body still finds the struct, put together from the separate inputs.", [&] {
    r.emit(r.variable(Kind::let, parameter.symbol(),
                      {.initializer = r.construct(parameter.type(), values)}));
  });
  return parameters;
}

// The return type and attributes that stand in for a struct: its only member, or a copy of it.
std::pair<Node, Node> declare_outputs(Rewriter& r, Function entry) {
  const std::span<const Node> members = declared_members(r.program(), entry.type());
  if (members.size() == 1) {
    return {r.type_name(members[0].type()), interface_attributes(r, Variable{members[0]})};
  }
  const Symbol name = r.fresh(fmt::format("{}_outputs", r.name_of(entry)));
  r.because("A function returns one value, so the outputs share a struct that is theirs alone.",
            [&] {
              std::vector<Node> copies;
              for (const Node member : members) {
                copies.push_back(make_member(r, r.name_of(member), member.type(),
                                             interface_attributes(r, Variable{member})));
              }
              r.declare(r.structure(name, copies));
            });
  return {r.type_name(name), {}};
}

void separate_outputs(Rewriter& r, std::string_view reason) {
  const Symbol entry = sole_entry(r.program()).symbol();
  Type outputs;
  r.apply(Kind::function | Kind::return_, [&](Node node) {
    if (node.is(Kind::return_)) {
      r.because("Each member of the result goes to its own output.");
      const std::vector<Node> members = members_of(r, Return{node}.result(), "result");
      return r.rebuild(node, {members.size() == 1 ? members[0] : r.construct(outputs, members)});
    }
    if (!node.is(Kind::function)) {
      return r.descend(node);
    }
    if (node.symbol() != entry) {
      return node;
    }
    r.because(reason);
    std::vector<Node> children = node.copy_children();
    std::tie(children[return_type_child], children[return_attributes_child]) =
        declare_outputs(r, Function{node});
    outputs = children[return_type_child].type();
    children[body_child] = r.rewrite(children[body_child]);
    return r.rebuild(node, children);
  });
}

void drop_interface_attributes(Rewriter& r, const std::unordered_set<Symbol>& structs) {
  r.apply<Struct>([&](Struct node) {
    if (!structs.contains(node.symbol())) {
      return r.descend(node);
    }
    r.because("The struct is no input or output any more, so its members lose those attributes.");
    std::vector<Node> members;
    for (const Node member : node.members()) {
      members.push_back(
          r.variable(Kind::struct_member, member.symbol(),
                     {layout_attributes(r, Variable{member}), Variable{member}.type_name()}));
    }
    return r.rebuild(node, members);
  });
}

}  // namespace

Function sole_entry(const Program& program) { return program.entry_points().front(); }

bool is_builtin(Node attributes, BuiltinValue wanted) {
  const Attribute attribute = find_attribute(attributes, AttributeKind::builtin);
  return attribute && attribute.builtin() == wanted;
}

std::optional<uint32_t> find_builtin_member(const Program& program, Type type,
                                            BuiltinValue wanted) {
  const std::span<const Node> members = declared_members(program, type);
  for (uint32_t i = 0; i < members.size(); ++i) {
    if (is_builtin(Variable{members[i]}.attributes(), wanted)) {
      return i;
    }
  }
  return std::nullopt;
}

Node find_builtin_input(Rewriter& r, Nodes parameters, BuiltinValue wanted) {
  for (const Node parameter : parameters) {
    if (is_builtin(Variable{parameter}.attributes(), wanted)) {
      return r.name(parameter);
    }
    if (const auto member = find_builtin_member(r.program(), parameter.type(), wanted)) {
      return r.member(r.name(parameter), *member);
    }
  }
  return {};
}

Node builtin_parameter(Rewriter& r, std::string_view hint, BuiltinValue value, Type type) {
  const Node builtin = r.attribute(AttributeKind::builtin, Enumerants{static_cast<uint8_t>(value)});
  return r.variable(Kind::parameter, r.fresh(hint), {r.attributes({builtin}), r.type_name(type)});
}

void edit_parameters(Rewriter& r, const std::function<std::vector<Node>(Variable)>& edit) {
  r.apply<Function>([&](Function function) -> Node {
    if (!function.stage()) {
      return function;
    }
    std::vector<Node> parameters;
    const Node prologue = r.emitted_block([&] {
      for (const Node parameter : function.parameters()) {
        r.at(parameter.span());
        std::ranges::copy(edit(Variable{parameter}), std::back_inserter(parameters));
      }
    });
    return prologue.children().empty() ? function
                                       : with_prologue(r, function, parameters, prologue);
  });
}

void edit_results(Rewriter& r, const std::function<Node(Node)>& edit) {
  r.apply<Return>([&](Return statement) -> Node {
    if (!r.enclosing_function().stage()) {
      return statement;
    }
    return r.rebuild(statement, {edit(statement.result())});
  });
}

void separate_interface(Rewriter& r, const std::function<bool(Type)>& chosen,
                        std::string_view reason) {
  std::unordered_set<Symbol> separated;
  const auto separates = [&](Type type) {
    if (!type.is(TypeKind::structure) || !chosen(type)) {
      return false;
    }
    separated.insert(type.symbol());
    return true;
  };
  edit_parameters(r, [&](Variable parameter) {
    r.because(reason);
    return separates(parameter.type()) ? flatten_parameter(r, parameter)
                                       : std::vector<Node>{parameter};
  });
  if (separates(sole_entry(r.program()).type())) {
    separate_outputs(r, reason);
  }
  if (!separated.empty()) {
    drop_interface_attributes(r, separated);
  }
}

}  // namespace shadestep

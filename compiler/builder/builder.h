// Makes typed nodes. The checker and the passes share it, so a node's type and constant value are
// derived in one place and nothing is ever resolved twice.
//
// Wherever a value is wanted, the builder loads a reference and converts an abstract number itself.
// Operands that do not fit throw a CompileError. Rules that depend on where a node stands (scopes,
// stages, extensions, which types a declaration may have) are the checker's.
//
// A constant expression that fails to evaluate, such as `1 / 0`, throws only when a statement,
// declaration, attribute or type takes it, because `false && 1 / 0 == 0` is valid.

#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "compiler/builtins/table.h"
#include "compiler/tree/program.h"

namespace shadestep {

using Nodes = ListArgument<Node>;

// The parts of `attributes name: type = initializer`. Those that a declaration lacks are empty.
struct VariableParts {
  Node attributes;
  Node type_name;
  Node initializer;
};

struct FunctionParts {
  Node attributes;
  std::vector<Node> parameters;
  Node return_type_name;
  Node return_attributes;
  Node body;
};

// What `vec3(...)`, `mat2x4(...)` and `array(...)` say about their type.
struct Shape {
  TypeKind kind = TypeKind::array;
  uint32_t count = 0;  // Components or columns.
  uint32_t rows = 0;
};

Shape shape_of(Type type);

class Builder {
 public:
  explicit Builder(std::shared_ptr<Store> store, Program::Declarations declarations = {});

  Store& store() const { return *store_; }
  // The span of the nodes built from now on, and of their errors.
  Builder& at(Span span) {
    stamp_.span = span;
    return *this;
  }
  // The latest declaration that was built for the symbol.
  Node declaration(Symbol symbol) const;
  Program program(Node module, Symbol discard_flag = Symbol::none) const;

  // ---- Types
  // Spells any type that can be written.
  Node type_name(Type type, bool long_form = false);
  Node type_name(Symbol struct_or_alias);
  Node array_type_name(Node element, Node count = {});
  Node buffer_type_name(Node size = {});
  Node pointer_type_name(AddressSpace space, Node element, Access access);

  // ---- Expressions
  // A scalar as a literal, and anything else as a constructor of literals.
  Node constant(Value value);
  Node boolean(bool value);
  Node i32(int32_t number);
  Node u32(uint32_t number);
  Node f32(float number);
  // A scalar of this type, or a vector with the number in every component.
  Node number(Type type, double number);
  Node name(Symbol symbol);
  Node name(Node declaration) { return name(declaration.symbol()); }
  // Anything but a reference is returned as it is.
  Node load(Node expression);
  // Loads, and converts an abstract value. Any other difference of type is an error.
  Node convert(Node expression, Type to);
  Node concretize(Node expression);
  Node address_of(Node reference);
  Node deref(Node pointer, bool implicit = false);
  Node unary(Builtin op, Node operand);
  Node binary(Builtin op, Node left, Node right);
  // The base may be a value, a reference or a pointer.
  Node index(Node base, Node index);
  Node member(Node base, uint32_t index);
  Node swizzle(Node base, Components components);
  // `base.name`: a member or a swizzle.
  Node dot(Node base, std::string_view name);
  // Member, element, column or component `index`, whichever the base has.
  Node part(Node base, uint32_t index);
  Node construct(Node type_name, Nodes arguments = {});
  Node construct(Type type, Nodes arguments = {}) { return construct(type_name(type), arguments); }
  Node construct(Shape shape, Nodes arguments);
  Node call(Symbol function, Nodes arguments = {});
  Node call(Builtin function, Nodes arguments = {}, Node template_type_name = {});
  // The value of a constant expression, or the error that evaluating it ran into. Empty if the
  // expression is not constant.
  Value evaluated(Node expression) const;

  // ---- Statements
  Node block(Nodes statements);
  Node assign(Node target, Node value);
  Node compound_assign(Builtin op, Node target, Node value);
  Node increment(Builtin op, Node target);
  Node phony(Node value);
  Node call_statement(Node call);
  Node if_(Node condition, Node then_block, Node else_block = {});
  // Converts the selector and the cases' values to their common type.
  Node switch_(Node selector, Nodes cases);
  Node case_(Nodes selectors, bool is_default, Node body);
  Node loop(Node body, Node continuing = {});
  Node for_(Node initializer, Node condition, Node update, Node body);
  Node while_(Node condition, Node body);
  Node break_();
  Node break_if(Node condition);
  Node continue_();
  // The builder does not know the function, so convert the value to its return type first.
  Node return_(Node value = {});
  Node discard();
  Node const_assert(Node condition);

  // ---- Declarations. Each becomes the meaning of its symbol.
  // A let, const_, override_, parameter, struct_member or alias.
  Node variable(Kind kind, Symbol symbol, const VariableParts& parts);
  Node var(Symbol symbol, AddressSpace space, Access access, const VariableParts& parts);
  Node structure(Symbol symbol, Nodes members);
  Node function(Symbol symbol, const FunctionParts& parts);
  Node attribute(AttributeKind which, Nodes arguments = {});
  Node attribute(AttributeKind which, Enumerants enumerants);
  // An empty list gives an empty Node.
  Node attributes(Nodes list);
  Node enable(Extension extension);
  Node require(std::string_view feature);
  Node diagnostic(Severity severity, std::string_view rule);
  Node module(Nodes globals);

 protected:
  // The provenance that new nodes get.
  struct Stamp {
    Span span;
    Node origin;
    Reason reason = Reason::none;
  };
  Stamp& stamp() { return stamp_; }

  // Builds a node like `model` over other children, deriving its type and value afresh. `symbol`
  // stands for the model's own.
  Node derive(Node model, Nodes children, Symbol symbol);
  // Adds a node whose type and value are already derived.
  Node add(NodeRecord record, Nodes children = {});
  // Makes a declaration the meaning of its symbol.
  void remember(Node declared);

  // Whether a symbol has come to mean another type or value, so that its uses are out of date.
  bool retyped_ = false;

 private:
  [[noreturn]] void fail(std::string message, Node at = {}) const;
  Node declare(NodeRecord record, Symbol symbol, Nodes children);
  Node operand(Node expression);
  Value converted(Value value, Type to, Span span);
  Node condition(Node expression, std::string_view of);
  Node accessible(Node base);
  Type part_type(Node base, Type part);
  Type writable(Node target);
  VariableParts initialized(Kind kind, VariableParts parts);
  Node derive_type_name(TypeName model, Nodes children, Symbol symbol);
  Node apply(Kind kind, Builtin builtin, Node template_type_name, Nodes arguments);
  Node short_circuit(Builtin op, Node left, Node right);
  Node construct_as(Type type, Node type_name, Nodes arguments);
  Type sized_type(Type element, Node count);
  // Adds an expression in the latest phase of the record and its children. `evaluate` is told
  // whether that is constant, gives the value if so, and may throw.
  template <typename Evaluate>
  Node add_evaluated(NodeRecord record, Nodes children, const Evaluate& evaluate);

  std::shared_ptr<Store> store_;
  Program::Declarations declarations_;
  Stamp stamp_;
  std::unordered_map<Node, Diagnostic> failures_;
  std::unordered_map<Type, std::unordered_map<const ValueRecord*, Value>> converted_arrays_;
};

template <typename Evaluate>
Node Builder::add_evaluated(NodeRecord record, Nodes children, const Evaluate& evaluate) {
  bool failed = false;
  for (const Node child : children) {
    if (child && child.is_expression()) {
      record.phase = child.phase() > record.phase ? child.phase() : record.phase;
      failed = failed || child.contains(Trait::failure);
    }
  }
  try {
    record.value = failed ? Value{} : evaluate(record.phase == Phase::constant);
  } catch (const CompileError& error) {
    record.contents = Trait::failure;
    const Node node = add(record, children);
    failures_.emplace(node, error.diagnostic());
    return node;
  }
  return add(record, children);
}

}  // namespace shadestep

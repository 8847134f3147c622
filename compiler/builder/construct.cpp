// Builds value constructors: zero values, conversions, and composites made from their parts.

#include <fmt/core.h>

#include <array>
#include <string>
#include <vector>

#include "compiler/builder/builder.h"

namespace shadestep {
namespace {

bool is_numeric_shape(Type type) {
  return type.is_scalar() || type.is(TypeKind::vector) || type.is(TypeKind::matrix);
}

// `f32(i)`, `vec3f(v)` or `mat2x2h(m)`: the same shape, around any scalar.
bool is_conversion(Type type, Nodes arguments) {
  if (arguments.size() != 1 || !is_numeric_shape(type)) {
    return false;
  }
  const Type from = arguments[0].type();
  if (type.is_scalar()) {
    return from.is_scalar();
  }
  return from.kind() == type.kind() && from.count() == type.count() &&
         from.element().count() == type.element().count();
}

// The type that argument `index` must have.
Type part_type_for(Type type, Nodes arguments, uint32_t index) {
  if (type.is(TypeKind::vector)) {
    const Type given = arguments[index].type();
    return Store::vector(type.element(), given.is(TypeKind::vector) ? given.count() : 1);
  }
  if (type.is(TypeKind::matrix)) {
    return arguments[0].type().is_scalar() ? type.scalar() : type.element();
  }
  return type.is_scalar() ? type : type.part(index);
}

// Says what is wrong with the number of arguments, if anything.
std::string count_mismatch(Type type, Nodes arguments) {
  size_t wanted = type.count();
  size_t given = arguments.size();
  std::string_view unit = type.is(TypeKind::structure) ? "member" : "element";
  if (type.is_scalar()) {
    unit = "argument";
  } else if (type.is(TypeKind::vector)) {
    unit = "component";
    given = 0;
    for (uint32_t i = 0; i < arguments.size(); ++i) {
      given += part_type_for(type, arguments, i).count();
    }
    wanted = given == 1 ? 1 : wanted;
  } else if (type.is(TypeKind::matrix)) {
    const bool by_scalars = arguments[0].type().is_scalar();
    unit = by_scalars ? "scalar" : "column";
    wanted *= by_scalars ? type.rows() : 1;
  }
  return wanted == given ? ""
                         : fmt::format("'{}' takes {} {}{}, but this gives {}", type.name(), wanted,
                                       unit, wanted == 1 ? "" : "s", given);
}

Value vector_value(Store& store, Type type, Nodes arguments) {
  std::array<Value, 4> components;
  size_t count = 0;
  for (const Node argument : arguments) {
    for (uint32_t i = 0; i < argument.type().count(); ++i) {
      components[count++] = argument.value()[i];
    }
  }
  return store.composite(type, std::span(components).first(count));
}

Value constructed_value(Store& store, Type type, Nodes arguments, Span span) {
  if (arguments.empty()) {
    return store.zero(type);
  }
  if (is_conversion(type, arguments)) {
    return convert_value(store, arguments[0].value(), type, span);
  }
  if (type.is(TypeKind::vector)) {
    return vector_value(store, type, arguments);
  }
  const bool by_scalars = type.is(TypeKind::matrix) && arguments[0].type().is_scalar();
  std::vector<Value> parts(type.count());
  for (size_t i = 0; i < parts.size(); ++i) {
    parts[i] = by_scalars ? vector_value(store, type.element(),
                                         arguments.subspan(i * type.rows(), type.rows()))
                          : arguments[i].value();
  }
  return store.composite(type, parts);
}

// The type that all of the arguments convert to, or that all of their scalars do.
Type common_type(Nodes arguments, bool of_scalars) {
  Type common;
  for (const Node argument : arguments) {
    const Type whole = argument.type().value_type();
    if (of_scalars ? !is_numeric_shape(whole)
                   : !whole.has(TypeTrait::constructible) && !whole.has(TypeTrait::has_abstract)) {
      throw CompileError(argument.span(),
                         fmt::format("a '{}' cannot be a part of this constructor", whole.name()));
    }
    const Type type = of_scalars ? whole.scalar() : whole;
    if (!common || conversion_rank(common, type)) {
      common = type;
    } else if (!conversion_rank(type, common)) {
      throw CompileError(argument.span(),
                         fmt::format("'{}' does not go with the '{}' before it in this constructor",
                                     whole.name(), common.name()));
    }
  }
  return common;
}

}  // namespace

Node Builder::construct(Node type_name, Nodes arguments) {
  if (!type_name.type().has(TypeTrait::constructible)) {
    fail(fmt::format("a value of type '{}' cannot be constructed", type_name.type().name()));
  }
  return construct_as(type_name.type(), type_name, arguments);
}

Node Builder::construct(Shape shape, Nodes arguments) {
  Type element = common_type(arguments, shape.kind != TypeKind::array);
  if (shape.kind == TypeKind::vector) {
    element = element ? element : Store::basic(TypeKind::abstract_int);
    return construct_as(Store::vector(element, shape.count), {}, arguments);
  }
  if (!element) {
    fail("with no arguments, this constructor needs its type in angle brackets");
  }
  if (shape.kind == TypeKind::array) {
    const auto count = static_cast<uint32_t>(arguments.size());
    return construct_as(store_->array(element, count), {}, arguments);
  }
  element = element.is(TypeKind::abstract_int) ? Store::basic(TypeKind::abstract_float) : element;
  if (!element.is_float()) {
    fail(fmt::format("a matrix holds floats, not '{}'", element.name()));
  }
  return construct_as(Store::matrix(element, shape.count, shape.rows), {}, arguments);
}

Node Builder::construct_as(Type type, Node type_name, Nodes arguments) {
  std::vector<Node> children(arguments.size() + 1, type_name);
  const Nodes parts(std::span<const Node>(children).subspan(1));
  for (size_t i = 0; i < parts.size(); ++i) {
    children[i + 1] = operand(arguments[i]);
  }
  if (!parts.empty() && !is_conversion(type, parts)) {
    if (std::string problem = count_mismatch(type, parts); !problem.empty()) {
      fail(std::move(problem));
    }
    for (uint32_t i = 0; i < parts.size(); ++i) {
      children[i + 1] = convert(parts[i], part_type_for(type, parts, i));
    }
  }
  return add_evaluated({.kind = Kind::construct, .phase = Phase::constant, .type = type}, children,
                       [&](bool constant) {
                         return constant ? constructed_value(*store_, type, parts, stamp_.span)
                                         : Value{};
                       });
}

}  // namespace shadestep

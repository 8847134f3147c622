// Builds types as they are written.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "compiler/builder/builder.h"

namespace shadestep {

Node Builder::type_name(Type type, bool long_form) {
  if (type.is_builtin_struct() || type.has(TypeTrait::has_abstract) ||
      type.is(TypeKind::reference)) {
    throw std::logic_error(fmt::format("the type {} cannot be written", type.name()));
  }
  if (type.is(TypeKind::structure)) {
    return add(
        {.kind = Kind::type_name, .data = static_cast<uint32_t>(type.symbol()), .type = type});
  }
  if (type.is(TypeKind::pointer)) {
    return pointer_type_name(type.space(), type_name(type.element()), type.access());
  }
  if (!type.is(TypeKind::array) && !type.is(TypeKind::buffer)) {
    return add({.kind = Kind::type_name, .flags = long_form, .type = type});
  }
  Node count;
  if (type.extent() == Extent::fixed) {
    count = constant(store_->integer(Store::basic(TypeKind::abstract_int), type.count()));
  } else if (type.extent() == Extent::override_ && declaration(type.symbol())) {
    count = name(type.symbol());
  } else if (type.extent() == Extent::override_) {
    // Writing the expression again would make a second type, so only an alias can name this one.
    const auto alias = std::ranges::find_if(declarations_, [&](Node each) {
      return each && each.is(Kind::alias) && each.type() == type;
    });
    if (alias == declarations_.end()) {
      throw std::logic_error(fmt::format("the type {} has no alias", type.name()));
    }
    return type_name(alias->symbol());
  }
  return type.is(TypeKind::array) ? array_type_name(type_name(type.element()), count)
                                  : buffer_type_name(count);
}

Node Builder::type_name(Symbol struct_or_alias) {
  return add({.kind = Kind::type_name,
              .data = static_cast<uint32_t>(struct_or_alias),
              .type = declaration(struct_or_alias).type()});
}

// An array of `element`, or with no element a buffer.
Type Builder::sized_type(Type element, Node count) {
  if (!count) {
    return element ? store_->runtime_array(element) : store_->buffer(Extent::runtime);
  }
  const std::string_view what = element ? "an array's element count" : "a buffer's size";
  if (count.phase() == Phase::runtime) {
    fail(fmt::format("{} must be a const-expression or an override-expression", what), count);
  }
  if (!count.type().is_integer()) {
    fail(fmt::format("{} must be an integer, not '{}'", what, count.type().name()), count);
  }
  const Value value = evaluated(count);
  if (!value) {
    const Symbol identity =
        count.is(Kind::name) ? count.symbol() : store_->symbol("(override expression)");
    return element ? store_->override_array(element, identity)
                   : store_->buffer(Extent::override_, 0, identity);
  }
  if (value.as_int() <= 0 || value.as_int() > UINT32_MAX) {
    fail(fmt::format("{} must be between 1 and {}, but it is {}", what, UINT32_MAX, value.as_int()),
         count);
  }
  const auto number = static_cast<uint32_t>(value.as_int());
  return element ? store_->array(element, number) : store_->buffer(Extent::fixed, number);
}

Node Builder::array_type_name(Node element, Node count) {
  return add({.kind = Kind::type_name, .type = sized_type(element.type(), count)},
             {element, count});
}

Node Builder::buffer_type_name(Node size) {
  return add({.kind = Kind::type_name, .type = sized_type({}, size)}, {Node{}, size});
}

Node Builder::pointer_type_name(AddressSpace space, Node element, Access access) {
  return add({.kind = Kind::type_name, .type = store_->pointer(space, element.type(), access)},
             {element, Node{}});
}

Node Builder::derive_type_name(TypeName model, Nodes children, Symbol symbol) {
  const Type type = model.type();
  if (symbol != Symbol::none) {
    return type_name(symbol);
  }
  switch (type.kind()) {
    case TypeKind::array:
      return array_type_name(children[0], children[1]);
    case TypeKind::buffer:
      return buffer_type_name(children[1]);
    case TypeKind::pointer:
      return pointer_type_name(type.space(), children[0], type.access());
    default:
      return type_name(type, model.is_long_form());
  }
}

}  // namespace shadestep

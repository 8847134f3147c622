// Overload resolution. A builtin's overloads differ in the shapes that they take, so at most one
// fits, and the spec's ranking comes down to choosing its scalar: the one that costs the arguments
// least to convert to.

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "compiler/builtins/candidate.h"
#include "compiler/tree/views.h"

namespace shadestep {
namespace {

using namespace table;

struct CallSite {
  Store& store;
  Builtin builtin;
  Type template_type;
  std::span<const Node> arguments;
  Span span;
};

Type cheapest(Scalars scalars) {
  using enum TypeKind;
  for (const TypeKind kind : {abstract_int, TypeKind::i32, TypeKind::u32, abstract_float,
                              TypeKind::f32, f16, TypeKind::boolean}) {
    if ((scalars & only(kind)) != 0) {
      return Store::basic(kind);
    }
  }
  return {};
}

std::optional<Candidate> find_overload(Builtin builtin, std::span<const Node> arguments) {
  TextureSet texture = 0;
  for (const Node argument : arguments) {
    if (const Type type = argument.type(); type.is(TypeKind::texture)) {
      texture = textures(type.texture_kind(), {type.dimension()});
    }
  }
  for (const Overload& overload : entry(builtin).overloads) {
    if (overload.textures == 0 || (overload.textures & texture) != 0) {
      Candidate candidate(overload, texture);
      if (candidate.takes(arguments.size()) && candidate.bind(arguments) == 0) {
        return candidate;
      }
    }
  }
  return std::nullopt;
}

// The scalars that make the argument of a bitcast as large as its result.
Scalars same_size_scalars(const CallSite& call) {
  const Type from = call.arguments[0].type();
  const Type to = call.template_type;
  // As in Chrome, an abstract integer gives a u32 if it fits either that or an i32.
  if (from.scalar().is(TypeKind::abstract_int) && call.arguments[0].phase() == Phase::constant &&
      to == Store::vector(Store::basic(TypeKind::u32), from.count())) {
    return only(TypeKind::abstract_int);
  }
  if (to.size() == uint64_t{4} * from.count()) {
    return texels;
  }
  return to.size() == uint64_t{2} * from.count() ? only(TypeKind::f16) : 0;
}

Type choose_scalar(const CallSite& call, const Candidate& candidate) {
  Scalars scalars = candidate.scalars();
  if (call.builtin == Builtin::bitcast) {
    scalars &= same_size_scalars(call);
    if (scalars == 0) {
      throw CompileError(call.span,
                         fmt::format("cannot bitcast '{}' to '{}', which has another size",
                                     call.arguments[0].type().name(), call.template_type.name()));
    }
  }
  const bool constant = std::ranges::all_of(
      call.arguments, [](Node argument) { return argument.phase() == Phase::constant; });
  return cheapest(constant ? scalars : scalars & ~abstracts);
}

Type element_type(Element element, Type variable, Type argument) {
  switch (element) {
    case Element::variable:
      return variable;
    case Element::boolean:
      return Store::basic(TypeKind::boolean);
    case Element::i32:
      return Store::basic(TypeKind::i32);
    case Element::u32:
      return Store::basic(TypeKind::u32);
    case Element::f32:
      return Store::basic(TypeKind::f32);
    case Element::integer:
      return cheapest(conversions(argument.scalar()) & concrete_integers);
    case Element::exponent:
      return Store::basic(variable.is(TypeKind::abstract_float) ? TypeKind::abstract_int
                                                                : TypeKind::i32);
  }
  return {};
}

Type numeric_type(const Candidate& candidate, const TypePattern& pattern, Type variable,
                  Type argument = {}) {
  const Type element = element_type(pattern.element, variable, argument);
  const uint32_t rows = candidate.size(pattern.rows);
  return pattern.columns == PatternSize::one
             ? Store::vector(element, rows)
             : Store::matrix(element, candidate.size(pattern.columns), rows);
}

Type result_type(const CallSite& call, const Candidate& candidate, Type variable, Type first) {
  const TypePattern& pattern = candidate.overload().result;
  switch (pattern.form) {
    case TypeForm::numeric:
      return numeric_type(candidate, pattern, variable);
    case TypeForm::frexp_result:
      return call.store.frexp_result(first);
    case TypeForm::modf_result:
      return call.store.modf_result(first);
    case TypeForm::exchange_result:
      return call.store.exchange_result(variable);
    case TypeForm::pointee:
      return first.element().is(TypeKind::atomic) ? first.element().element() : first.element();
    case TypeForm::sampler:
      return Store::basic(TypeKind::sampler);
    case TypeForm::comparison_sampler:
      return Store::basic(TypeKind::comparison_sampler);
    case TypeForm::template_type:
      return call.template_type;
    case TypeForm::template_pointer:
      return call.store.pointer(first.space(), call.template_type, first.access());
    default:
      return Store::basic(TypeKind::void_);
  }
}

// What the type between the angle brackets must be, if it is not that.
std::string_view template_type_need(Builtin builtin, Type type) {
  if (builtin == Builtin::bitcast) {
    const bool fits = type && (type.is_scalar() || type.is(TypeKind::vector)) &&
                      (only(type.scalar().kind()) & concrete_numbers) != 0;
    return fits ? "" : "a number or a vector of numbers";
  }
  if (!type || !type.has(TypeTrait::host_shareable) || type.has(TypeTrait::has_atomic) ||
      type.has(TypeTrait::has_override_extent) || type.is(TypeKind::buffer)) {
    return "a host-shareable type with no atomic or buffer in it";
  }
  if (builtin == Builtin::buffer_array_view && !type.has(TypeTrait::has_runtime_extent)) {
    return "a runtime-sized array, or a struct that ends in one";
  }
  return "";
}

void check_template_type(const CallSite& call) {
  const TypeForm result = entry(call.builtin).overloads.begin()->result.form;
  if (result == TypeForm::template_type || result == TypeForm::template_pointer) {
    if (const auto need = template_type_need(call.builtin, call.template_type); !need.empty()) {
      throw CompileError(call.span,
                         fmt::format("'{}<T>' needs T to be {}", spelling(call.builtin), need));
    }
  } else if (call.template_type) {
    throw CompileError(call.span,
                       fmt::format("'{}' takes no template argument", spelling(call.builtin)));
  }
}

}  // namespace

Signature resolve_builtin(Store& store, Builtin builtin, Type template_type,
                          std::span<const Node> arguments, Span span) {
  const CallSite call{store, builtin, template_type, arguments, span};
  check_template_type(call);
  const std::optional<Candidate> candidate = find_overload(builtin, arguments);
  if (!candidate) {
    throw CompileError(no_overload(builtin, arguments, span));
  }
  const Type variable = choose_scalar(call, *candidate);
  Signature signature;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = *candidate->parameters()[i];
    if (parameter.must_be_constant && arguments[i].phase() != Phase::constant) {
      throw CompileError(arguments[i].span(),
                         fmt::format("the '{}' of '{}' must be a const-expression", parameter.name,
                                     spelling(builtin)));
    }
    const Type given = arguments[i].type();
    const bool converts =
        parameter.pattern.form == TypeForm::numeric && given.has(TypeTrait::has_abstract);
    signature.parameters[i] =
        converts ? numeric_type(*candidate, parameter.pattern, variable, given) : given;
  }
  signature.result = result_type(call, *candidate, variable, signature.parameters[0]);
  return signature;
}

TextureArguments table::texture_arguments(Builtin builtin, std::span<const Node> arguments) {
  TextureArguments roles;
  if (const std::optional<Candidate> candidate = find_overload(builtin, arguments)) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (const auto role = candidate->parameters()[i]->role) {
        roles.*role = arguments[i];
      }
    }
  }
  return roles;
}

TextureArguments texture_arguments(Node call) {
  const BuiltinCall view{call};
  return table::texture_arguments(view.builtin(), view.arguments());
}

}  // namespace shadestep

// `var`, `let`, `const` and `override`.

#include "compiler/check/rules.h"

namespace shadestep::checker {
namespace {

VariableParts check_parts(CheckContext& context, const Syntax& declaration) {
  VariableParts parts;
  if (!declaration.type() && !declaration.initializer()) {
    fail(declaration.declared_name().span, "'{}' needs a type or an initializer",
         context.text(declaration.declared_name()));
  }
  if (declaration.type()) {
    parts.type_name = check_type(context, declaration.type());
  }
  if (declaration.initializer()) {
    parts.initializer = check_expression(context, declaration.initializer());
  }
  return parts;
}

Type declared_type(CheckContext& context, const VariableParts& parts) {
  return parts.type_name ? parts.type_name.type()
                         : context.store().concrete(parts.initializer.type().value_type());
}

Span type_span(const Syntax& declaration) {
  return (declaration.type() ? declaration.type() : declaration.initializer()).span;
}

MemoryView check_var_view(CheckContext& context, const Syntax& declaration, Scope scope,
                          Type type) {
  const Syntax& list = declaration.template_list();
  if (!list && scope == Scope::function) {
    return {};
  }
  if (!list) {
    if (!type.is_handle()) {
      throw CompileError(declaration.span, "a module-scope 'var' needs an address space",
                         hint("write var<private>, var<workgroup>, var<uniform> or var<storage>"));
    }
    return {AddressSpace::handle, Access::read};
  }
  if (list.count > 2) {
    fail(list.span, "'var' takes an address space and an access mode, and nothing more");
  }
  const MemoryView view = check_memory_view(context, list[0], list.count > 1 ? &list[1] : nullptr);
  if ((view.space == AddressSpace::function) != (scope == Scope::function)) {
    fail(list[0].span, "a '{}' variable must be declared {} a function", spelling(view.space),
         scope == Scope::function ? "outside" : "inside");
  }
  return view;
}

Node check_binding(CheckContext& context, const Syntax& declaration, AddressSpace space) {
  const bool is_resource = space == AddressSpace::uniform || space == AddressSpace::storage ||
                           space == AddressSpace::handle;
  const Node attributes =
      check_attributes(context, declaration.attributes(),
                       is_resource ? AttributeSite::resource : AttributeSite::other);
  if (is_resource && !(find_attribute(attributes, AttributeKind::group) &&
                       find_attribute(attributes, AttributeKind::binding))) {
    fail(declaration.declared_name().span, "'{}' needs both '@group' and '@binding'",
         context.text(declaration.declared_name()));
  }
  return attributes;
}

void check_combined(Variable variable) {
  const Type type = variable.store_type();
  if (const Attribute combined = variable.attribute(AttributeKind::combined);
      combined && (!type.is(TypeKind::texture) || type.texture_kind() == TextureKind::storage)) {
    fail(combined.span(), "{} cannot be combined with a sampler", type.name());
  }
}

void note_stages(CheckContext& context, Variable variable) {
  const Type type = variable.store_type();
  const bool is_storage_texture =
      type.is(TypeKind::texture) && type.texture_kind() == TextureKind::storage;
  if (variable.space() == AddressSpace::workgroup) {
    context.exclude({Stage::vertex, Stage::fragment}, variable);
  } else if ((variable.space() == AddressSpace::storage && variable.access() != Access::read) ||
             (is_storage_texture && type.access() != Access::read)) {
    context.exclude({Stage::vertex}, variable);
  }
}

Node check_var(CheckContext& context, const Syntax& declaration, Scope scope) {
  VariableParts parts = check_parts(context, declaration);
  const Type type = declared_type(context, parts);
  const MemoryView view = check_var_view(context, declaration, scope, type);
  if (view.space != AddressSpace::handle) {
    check_store_type(context, view, type, type_span(declaration));
  }
  if (parts.initializer && view.space == AddressSpace::private_) {
    require_phase(parts.initializer, Phase::override_, "the initializer of a module-scope 'var'");
  } else if (parts.initializer && view.space != AddressSpace::function) {
    fail(declaration.initializer().span,
         "only 'function' and 'private' variables can have an initializer");
  }
  parts.attributes = check_binding(context, declaration, view.space);
  const Symbol symbol = context.new_symbol(declaration.declared_name());
  const Node node = context.at(declaration).var(symbol, view.space, view.access, parts);
  check_combined(node.as<Variable>());
  note_stages(context, node.as<Variable>());
  return node;
}

void check_override_id(CheckContext& context, Node attributes) {
  if (const Attribute id = find_attribute(attributes, AttributeKind::id)) {
    const auto [first, is_new] = context.override_ids.emplace(id.number(), id.span());
    if (!is_new) {
      throw CompileError(id.span(), fmt::format("two overrides have the id {}", id.number()),
                         {{first->second, "the other is here"}});
    }
  }
}

Node check_value(CheckContext& context, const Syntax& declaration, Kind kind) {
  VariableParts parts = check_parts(context, declaration);
  const Type type =
      parts.type_name ? parts.type_name.type() : parts.initializer.type().value_type();
  parts.attributes =
      check_attributes(context, declaration.attributes(),
                       kind == Kind::override_ ? AttributeSite::override_ : AttributeSite::other);
  if (kind == Kind::const_) {
    require_phase(parts.initializer, Phase::constant, "the initializer of a 'const'");
  } else if (kind == Kind::override_) {
    if (!type.is_scalar()) {
      fail(type_span(declaration), "an override must be a scalar, not {}", type.name());
    }
    if (parts.initializer) {
      require_phase(parts.initializer, Phase::override_, "the initializer of an override");
    }
    check_override_id(context, parts.attributes);
  } else if (!type.has(TypeTrait::constructible) && !type.is(TypeKind::pointer) &&
             !type.is_handle()) {
    throw CompileError(type_span(declaration), fmt::format("a 'let' cannot hold {}", type.name()),
                       hint("take its address with '&' to name it without copying it"));
  }
  check_array_lengths(context, type, type_span(declaration));
  const Symbol symbol = context.new_symbol(declaration.declared_name());
  return context.at(declaration).variable(kind, symbol, parts);
}

}  // namespace

Node check_variable(CheckContext& context, const Syntax& declaration, Scope scope) {
  if (declaration.form == SyntaxForm::var) {
    return context.define(declaration.declared_name(), check_var(context, declaration, scope));
  }
  const Kind kind = declaration.form == SyntaxForm::let      ? Kind::let
                    : declaration.form == SyntaxForm::const_ ? Kind::const_
                                                             : Kind::override_;
  return context.define(declaration.declared_name(), check_value(context, declaration, kind));
}

}  // namespace shadestep::checker

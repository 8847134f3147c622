// Structs, aliases and functions.

#include <algorithm>

#include "compiler/check/rules.h"

namespace shadestep::checker {
namespace {

void check_member_type(const Syntax& syntax, Type type, bool is_last) {
  if (!is_plain(type) || type.has(TypeTrait::has_override_extent)) {
    fail(syntax.span, "a struct cannot hold {}", type.name());
  }
  if (type.has(TypeTrait::has_runtime_extent) && !type.is_runtime_array()) {
    fail(syntax.span, "{} ends in a runtime-sized array, so no other struct can hold it",
         type.name());
  }
  if (type.is_runtime_array() && !is_last) {
    fail(syntax.span, "a runtime-sized array must be the last member of its struct");
  }
}

void check_member_layout(Node attributes, Type type) {
  if (const Attribute size = find_attribute(attributes, AttributeKind::size)) {
    if (type.is_runtime_array()) {
      fail(size.span(), "a runtime-sized array cannot have '@size'");
    }
    if (size.number() < type.size()) {
      fail(size.span(), "'@size' must be at least {}, the size of {}", type.size(), type.name());
    }
  }
  if (const Attribute align = find_attribute(attributes, AttributeKind::align);
      align && align.number() < type.align()) {
    fail(align.span(), "'@align' must be at least {}, the alignment of {}", type.align(),
         type.name());
  }
}

Node check_member(CheckContext& context, const Syntax& member, bool is_last) {
  VariableParts parts;
  parts.type_name = check_type(context, member.type());
  const Type type = parts.type_name.type();
  check_member_type(member.type(), type, is_last);
  parts.attributes = check_attributes(context, member.attributes(), AttributeSite::member);
  if (parts.attributes) {
    check_member_layout(parts.attributes, type);
    check_io_attributes(context, parts.attributes, type);
  }
  const Symbol symbol = context.new_symbol(member.declared_name());
  return context.at(member).variable(Kind::struct_member, symbol, parts);
}

void check_member_names(const CheckContext& context, const Syntax& structure) {
  std::vector<std::pair<NameId, const Syntax*>> names;
  names.reserve(structure.members().size());
  for (const Syntax& member : structure.members()) {
    names.emplace_back(member.declared_name().name, &member.declared_name());
  }
  std::ranges::sort(names);
  const auto twice =
      std::ranges::adjacent_find(names, {}, [](const auto& each) { return each.first; });
  if (twice != names.end()) {
    throw CompileError(twice[1].second->span,
                       fmt::format("two members are named '{}'", context.text(*twice->second)),
                       {{twice->second->span, "the other is here"}});
  }
}

void remember_contents(CheckContext& context, Type structure) {
  TypeContents all;
  for (const Member& member : structure.members()) {
    all.include(contents_of(context, member.type));
  }
  context.struct_contents.emplace(structure, all);
}

Node check_struct(CheckContext& context, const Syntax& syntax) {
  const Span name = syntax.declared_name().span;
  check_attributes(context, syntax.attributes(), AttributeSite::other);
  if (syntax.members().empty()) {
    fail(name, "a struct needs at least one member");
  }
  if (syntax.members().size() > limits::struct_members) {
    fail_past_limit(name, fmt::format("this struct has more than the limit of {} members",
                                      limits::struct_members));
  }
  NodeList members(context);
  for (const Syntax& member : syntax.members()) {
    members.add(context.attempt(
        [&] { return check_member(context, member, &member == &syntax.members().back()); }));
  }
  check_member_names(context, syntax);
  if (std::ranges::count(members.nodes(), Node{}) > 0) {
    throw AlreadyReported{};
  }
  check_struct_locations(members.nodes());
  const Symbol symbol = context.new_symbol(syntax.declared_name());
  const Node node = context.at(syntax).structure(symbol, members.nodes());
  check_type_size(node.type(), name);
  remember_contents(context, node.type());
  return context.define(syntax.declared_name(), node);
}

Node check_alias(CheckContext& context, const Syntax& syntax) {
  check_attributes(context, syntax.attributes(), AttributeSite::other);
  const VariableParts parts{{}, check_type(context, syntax.type()), {}};
  const Symbol symbol = context.new_symbol(syntax.declared_name());
  return context.define(syntax.declared_name(),
                        context.at(syntax).variable(Kind::alias, symbol, parts));
}

bool is_stage(const Syntax& attribute) {
  const auto which = attribute.as<AttributeKind>();
  return attribute.form == SyntaxForm::attribute &&
         (which == AttributeKind::vertex || which == AttributeKind::fragment ||
          which == AttributeKind::compute);
}

void check_workgroup_total(Attribute size) {
  uint64_t total = 1;
  for (const Node argument : size.arguments()) {
    total *= argument.value() ? static_cast<uint64_t>(argument.value().as_int()) : 1;
    if (total > limits::workgroup_invocations) {
      fail_past_limit(size.span(),
                      fmt::format("a workgroup has more than the limit of {} invocations",
                                  limits::workgroup_invocations));
    }
  }
}

Node check_function_attributes(CheckContext& context, const Syntax& function) {
  const Node attributes = check_attributes(context, function.attributes(), AttributeSite::function);
  if (std::ranges::count_if(function.attributes().children(), is_stage) > 1) {
    fail(function.attributes().span, "a function can be the entry point of only one stage");
  }
  const bool is_compute = static_cast<bool>(find_attribute(attributes, AttributeKind::compute));
  for (const AttributeKind which : {AttributeKind::workgroup_size, AttributeKind::subgroup_size}) {
    if (const Attribute size = find_attribute(attributes, which); size && !is_compute) {
      fail(size.span(), "'@{}' is only for a '@compute' function", spelling(which));
    }
  }
  if (const Attribute size = find_attribute(attributes, AttributeKind::workgroup_size)) {
    check_workgroup_total(size);
  } else if (is_compute) {
    fail(function.declared_name().span, "a '@compute' function needs '@workgroup_size'");
  }
  if (const Attribute must_use = find_attribute(attributes, AttributeKind::must_use);
      must_use && !function.type()) {
    fail(must_use.span(), "'@must_use' is only for a function that returns a value");
  }
  return attributes;
}

Node check_parameter(CheckContext& context, const Syntax& parameter, AttributeSite site) {
  VariableParts parts;
  parts.type_name = check_type(context, parameter.type());
  const Type type = parts.type_name.type();
  if (!type.has(TypeTrait::constructible) && !type.is(TypeKind::pointer) && !type.is_handle()) {
    throw CompileError(parameter.type().span,
                       fmt::format("a parameter cannot have the type {}", type.name()),
                       hint("pass a pointer to it"));
  }
  check_array_lengths(context, type, parameter.type().span);
  parts.attributes = check_attributes(context, parameter.attributes(), site);
  check_io_attributes(context, parts.attributes, type);
  const Symbol symbol = context.new_symbol(parameter.declared_name());
  return context.define(parameter.declared_name(),
                        context.at(parameter).variable(Kind::parameter, symbol, parts));
}

void check_result(CheckContext& context, const Syntax& function, AttributeSite site,
                  FunctionParts& parts) {
  parts.return_type_name = check_type(context, function.type());
  const Type type = parts.return_type_name.type();
  if (!type.has(TypeTrait::constructible)) {
    fail(function.type().span, "a function cannot return {}", type.name());
  }
  check_array_lengths(context, type, function.type().span);
  parts.return_attributes = check_attributes(context, function.return_attributes(), site);
  check_io_attributes(context, parts.return_attributes, type);
}

// A function whose body has errors is still defined, so that its callers can be checked.
Node check_function(CheckContext& context, const Syntax& syntax) {
  if (syntax.parameters().size() > limits::parameters) {
    fail_past_limit(
        syntax.declared_name().span,
        fmt::format("this function has more than the limit of {} parameters", limits::parameters));
  }
  const AttributeSite site = std::ranges::any_of(syntax.attributes().children(), is_stage)
                                 ? AttributeSite::entry_io
                                 : AttributeSite::parameter;
  FunctionParts parts;
  parts.attributes = context.attempt([&] { return check_function_attributes(context, syntax); });
  parts.parameters.reserve(syntax.parameters().size());
  for (const Syntax& parameter : syntax.parameters()) {
    parts.parameters.push_back(
        context.attempt([&] { return check_parameter(context, parameter, site); }));
  }
  if (syntax.type()) {
    check_result(context, syntax, site, parts);
  }
  parts.body = check_body(context, syntax, syntax.type() ? parts.return_type_name.type() : Type{});
  if (std::ranges::count(parts.parameters, Node{}) > 0) {
    throw AlreadyReported{};
  }
  const Symbol symbol = context.new_symbol(syntax.declared_name());
  const auto function = context.at(syntax).function(symbol, parts).as<Function>();
  if (function.stage()) {
    check_entry_point(context, syntax, function);
  }
  return context.define(syntax.declared_name(), function);
}

}  // namespace

Node check_global(CheckContext& context, const Syntax& declaration) {
  switch (declaration.form) {
    case SyntaxForm::broken:
      return {};
    case SyntaxForm::structure:
      return check_struct(context, declaration);
    case SyntaxForm::alias:
      return check_alias(context, declaration);
    case SyntaxForm::function:
      return check_function(context, declaration);
    case SyntaxForm::const_assert:
      return check_const_assert(context, declaration);
    default:
      return check_variable(context, declaration, Scope::module);
  }
}

}  // namespace shadestep::checker

#include "compiler/query/lookup.h"

#include <fmt/format.h>

#include "compiler/builtins/table.h"
#include "compiler/link/link.h"
#include "compiler/query/token_text.h"
#include "compiler/tree/walk.h"

namespace shadestep::query {
namespace {

std::string function_title(const Program& program, Function function) {
  std::vector<std::string> parameters;
  for (const Node parameter : function.parameters()) {
    parameters.push_back(fmt::format("{}: {}", program.name(parameter), parameter.type().name()));
  }
  return fmt::format("fn {}({}){}", program.name(function), fmt::join(parameters, ", "),
                     function.return_type_name() ? " -> " + function.type().name() : "");
}

std::string builtin_title(BuiltinCall call) {
  std::vector<std::string> types;
  for (const Node argument : call.arguments()) {
    types.push_back(argument.type().name());
  }
  return fmt::format("{}({}){}", spelling(call.builtin()), fmt::join(types, ", "),
                     call.type().is(TypeKind::void_) ? "" : " -> " + call.type().name());
}

std::string layout_text(Type type) {
  const bool has_size = type.has(TypeTrait::host_shareable) &&
                        !type.has(TypeTrait::has_runtime_extent) &&
                        !type.has(TypeTrait::has_override_extent);
  return has_size ? fmt::format("{} bytes, aligned to {}.", type.size(), type.align()) : "";
}

Node declaration_of(const Program& program, Node node) {
  if (const auto access = node.as<MemberAccess>()) {
    const Node structure = program.declaration(access.base().type().value_type().symbol());
    return structure ? structure.child(access.index()) : Node{};
  }
  return node.is_declaration() ? node : program.declaration(node.symbol());
}

// The first place in a declaration where its name stands as a whole word, and is no attribute.
Span name_in(const Source& source, Span declaration, std::string_view name) {
  const std::string& text = source.text();
  for (size_t at = text.find(name, declaration.begin); at < declaration.end;
       at = text.find(name, at + 1)) {
    const Span word = word_around(text, static_cast<uint32_t>(at));
    if (source.text(word) == name && (at == 0 || text[at - 1] != '@') && text[word.end] != ')') {
      return word;
    }
  }
  return declaration;
}

void describe_declared(const Program& program, Node node, Node declared, Lookup& lookup) {
  const std::string_view name = program.name(declared);
  const Type type = declared.type().value_type();
  if (const auto function = declared.as<Function>()) {
    lookup.title = function_title(program, function);
  } else if (declared.is(Kind::structure | Kind::alias)) {
    lookup.title = declared.is(Kind::alias) ? fmt::format("alias {} = {}", name, type.name())
                                            : fmt::format("struct {}", name);
    lookup.detail = layout_text(type);
  } else {
    lookup.title = fmt::format("{}: {}", name, type.name());
    lookup.detail = declared.is(Kind::var) ? fmt::format("A `var` in the `{}` address space.",
                                                         spelling(declared.type().space()))
                                           : "";
  }
  if (const auto access = node.as<MemberAccess>();
      access && access.base().type().value_type().has(TypeTrait::host_shareable)) {
    lookup.detail = fmt::format("At byte {} of `{}`.", access.member().offset,
                                access.base().type().value_type().name());
  }
}

}  // namespace

std::optional<Lookup> look_up(const Source& source, const Program& program, uint32_t offset) {
  const Node found = program ? source_node_at(program, offset) : Node{};
  const Node node = found ? visible(found) : found;
  if (!node || !node.type()) {
    return std::nullopt;
  }
  Lookup lookup{.span = node.span(), .title = node.type().value_type().name()};
  if (const Node declared = declaration_of(program, node)) {
    lookup.definition = name_in(source, declared.span(), program.name(declared));
    if (node == declared && !lookup.definition->contains(offset)) {
      return std::nullopt;
    }
    lookup.span = node == declared ? *lookup.definition : lookup.span;
    describe_declared(program, node, declared, lookup);
  } else if (const auto call = node.as<BuiltinCall>()) {
    lookup.title = builtin_title(call);
    lookup.detail = description(call.builtin());
  } else if (node.is(Kind::type_name)) {
    lookup.detail = layout_text(node.type());
  }
  if (node.value()) {
    lookup.title += " = " + node.value().text();
  }
  return lookup;
}

std::optional<Lookup> look_up(const Linked& link, uint32_t offset) {
  const Source& source = *link.source;
  const Program& program = link.checked.program;
  const auto edit = std::ranges::find_if(link.edits, [&](const LinkEdit& each) {
    return each.kind != LinkEdit::Kind::dropped && each.span.contains(offset);
  });
  std::optional<Lookup> found = look_up(source, program, offset);
  if (found || edit == link.edits.end()) {
    return found;
  }
  Lookup lookup{.span = edit->span, .detail = edit->reason};
  const std::string_view name = source.text(word_around(source.text(), offset));
  if (const Node declared = program ? program.find_global(name) : Node{};
      declared && declared.type() && edit->kind == LinkEdit::Kind::imported) {
    describe_declared(program, declared, declared, lookup);
    lookup.detail = edit->reason;
    lookup.definition = name_in(source, declared.span(), name);
  }
  return lookup;
}

}  // namespace shadestep::query

// Builds declarations, attributes and directives.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/builder/builder.h"

namespace shadestep {
namespace {

// The number in @size or @align, or else `otherwise`.
uint32_t layout_attribute(Variable member, AttributeKind which, uint32_t otherwise) {
  const Attribute attribute = member.attribute(which);
  return attribute && attribute.child(0).value() ? attribute.number() : otherwise;
}

bool same_member(const Member& a, const Member& b) {
  return a.name == b.name && a.type == b.type && a.align == b.align && a.size == b.size;
}

}  // namespace

void Builder::remember(Node declared) {
  const auto index = static_cast<size_t>(declared.symbol());
  if (index >= declarations_.size()) {
    declarations_.resize(std::max<size_t>(index + 1, store_->symbol_count()));
  }
  const Node before = std::exchange(declarations_[index], declared);
  retyped_ = retyped_ ||
             (before && (before.type() != declared.type() || before.value() != declared.value() ||
                         before.phase() != declared.phase()));
}

Node Builder::declare(NodeRecord record, Symbol symbol, Nodes children) {
  record.data = static_cast<uint32_t>(symbol);
  const Node node = add(record, children);
  remember(node);
  return node;
}

// Converts the initializer to the declared type, or declares the type where the text would lose it.
VariableParts Builder::initialized(Kind kind, VariableParts parts) {
  if (!parts.initializer) {
    return parts;
  }
  const Node value = operand(parts.initializer);
  if (!parts.type_name && value.is(Kind::convert) &&
      (kind == Kind::const_ || value.type() != store_->concrete(value.child(0).type()))) {
    parts.type_name = type_name(value.type());
  }
  if (!parts.type_name) {
    parts.initializer = kind == Kind::const_ ? value : concretize(value);
    return parts;
  }
  const Type declared = parts.type_name.type();
  if (!conversion_rank(value.type(), declared)) {
    fail(fmt::format("cannot initialize a {} of type '{}' with '{}'", spelling(kind),
                     declared.name(), value.type().name()));
  }
  parts.initializer = convert(value, declared);
  return parts;
}

Node Builder::variable(Kind kind, Symbol symbol, const VariableParts& given) {
  const VariableParts parts = initialized(kind, given);
  NodeRecord record{.kind = kind,
                    .type = parts.type_name ? parts.type_name.type() : parts.initializer.type()};
  if (kind < Kind::override_) {
    return declare(record, symbol, {parts.attributes, parts.type_name});
  }
  if (kind == Kind::const_) {
    record.phase = Phase::constant;
    record.value = evaluated(parts.initializer);
    if (!record.value) {
      fail("the initializer of a const must be a const-expression", parts.initializer);
    }
  } else if (kind == Kind::override_) {
    record.phase = Phase::override_;
  }
  return declare(record, symbol, {parts.attributes, parts.type_name, parts.initializer});
}

Node Builder::var(Symbol symbol, AddressSpace space, Access access, const VariableParts& given) {
  const VariableParts parts = initialized(Kind::var, given);
  const Type type = parts.type_name ? parts.type_name.type() : parts.initializer.type();
  return declare({.kind = Kind::var, .type = store_->reference(space, type, access)}, symbol,
                 {parts.attributes, parts.type_name, parts.initializer});
}

Node Builder::structure(Symbol symbol, Nodes members) {
  std::vector<Member> layout;
  for (const Node node : members) {
    const Variable member{node};
    const uint64_t size = layout_attribute(member, AttributeKind::size, 0);
    layout.push_back({store_->name(member.symbol()), member.type(),
                      layout_attribute(member, AttributeKind::align, member.type().align()),
                      size != 0 ? size : member.type().size()});
  }
  // An edit that leaves the layout alone keeps the type, and so leaves the struct's users alone.
  const Node before = declaration(symbol);
  const bool same = before && std::ranges::equal(before.type().members(), layout, same_member);
  return declare(
      {.kind = Kind::structure, .type = same ? before.type() : store_->structure(symbol, layout)},
      symbol, members);
}

Node Builder::function(Symbol symbol, const FunctionParts& parts) {
  std::vector<Node> children{parts.attributes, parts.return_type_name, parts.return_attributes,
                             parts.body};
  children.insert(children.end(), parts.parameters.begin(), parts.parameters.end());
  const Type result =
      parts.return_type_name ? parts.return_type_name.type() : Store::basic(TypeKind::void_);
  return declare({.kind = Kind::function, .type = result}, symbol, children);
}

Node Builder::attribute(AttributeKind which, Nodes arguments) {
  return add({.kind = Kind::attribute, .flags = static_cast<uint8_t>(which)}, arguments);
}

Node Builder::attribute(AttributeKind which, Enumerants enumerants) {
  return add(
      {.kind = Kind::attribute, .flags = static_cast<uint8_t>(which), .data = enumerants.packed()});
}

Node Builder::attributes(Nodes list) {
  return list.empty() ? Node{} : add({.kind = Kind::attributes}, list);
}

Node Builder::enable(Extension extension) {
  return add({.kind = Kind::enable, .data = static_cast<uint32_t>(extension)});
}

Node Builder::require(std::string_view feature) {
  return add({.kind = Kind::require, .data = static_cast<uint32_t>(store_->symbol(feature))});
}

Node Builder::diagnostic(Severity severity, std::string_view rule) {
  return add({.kind = Kind::diagnostic,
              .flags = static_cast<uint8_t>(severity),
              .data = static_cast<uint32_t>(store_->symbol(rule))});
}

Node Builder::module(Nodes globals) { return add({.kind = Kind::module}, globals); }

}  // namespace shadestep

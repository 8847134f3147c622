// Builds statements.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/builder/builder.h"
#include "compiler/source/violation.h"
#include "compiler/tree/walk.h"

namespace shadestep {

Node Builder::block(Nodes statements) { return add({.kind = Kind::block}, statements); }

// The type that can be stored through `target`.
Type Builder::writable(Node target) {
  const Type type = target.type();
  const Node root = root_name(target);
  const Node declared = root ? declaration(root.symbol()) : Node{};
  const auto refuse = [&](std::string message, std::string_view why) {
    std::vector<Label> labels;
    if (declared) {
      labels.push_back({declared.span(), fmt::format("'{}' {}", store_->name(root.symbol()), why)});
    }
    throw CompileError(target.span(), std::move(message), std::move(labels));
  };
  if (type.is(TypeKind::pointer)) {
    refuse("cannot assign to a pointer; write '*' before it to assign to what it points to",
           "is declared here");
  }
  if (!type.is(TypeKind::reference)) {
    refuse(fmt::format("cannot assign to a value of type '{}'", type.name()),
           "cannot change: only a var can");
  }
  if (type.access() == Access::read) {
    refuse(fmt::format("cannot assign to read-only memory in the '{}' address space",
                       spelling(type.space())),
           "is declared here");
  }
  if (type.element().is(TypeKind::atomic)) {
    throw CompileError(
        Violation::atomic_assigned, target.span(),
        fmt::format("a value of type '{}' cannot be assigned as a whole; use atomicStore",
                    type.element().name()));
  }
  if (!type.element().has(TypeTrait::constructible)) {
    fail(fmt::format("a value of type '{}' cannot be assigned as a whole", type.element().name()),
         target);
  }
  return type.element();
}

Node Builder::assign(Node target, Node value) {
  const Type type = writable(target);
  value = operand(value);
  if (!conversion_rank(value.type(), type)) {
    fail(fmt::format("cannot assign '{}' to '{}'", value.type().name(), type.name()));
  }
  return add({.kind = Kind::assign}, {target, convert(value, type)});
}

Node Builder::compound_assign(Builtin op, Node target, Node value) {
  const Type type = writable(target);
  const Binary result{binary(op, target, value)};
  evaluated(result);
  if (result.type() != type) {
    fail(fmt::format("'{}=' gives '{}', which cannot be assigned to '{}'", spelling(op),
                     result.type().name(), type.name()));
  }
  return add({.kind = Kind::compound_assign, .data = static_cast<uint32_t>(op)},
             {target, result.right()});
}

Node Builder::increment(Builtin op, Node target) {
  if (const Type type = writable(target); !type.is_integer()) {
    fail(fmt::format("'{0}{0}' needs 'i32' or 'u32', but this is '{1}'", spelling(op), type.name()),
         target);
  }
  return add({.kind = Kind::increment, .data = static_cast<uint32_t>(op)}, {target});
}

Node Builder::phony(Node value) { return add({.kind = Kind::phony}, {concretize(value)}); }

Node Builder::call_statement(Node call) { return add({.kind = Kind::call_statement}, {call}); }

Node Builder::condition(Node expression, std::string_view of) {
  expression = operand(expression);
  if (!expression.type().is(TypeKind::boolean)) {
    fail(fmt::format("the condition of '{}' must be 'bool', but this is '{}'", of,
                     expression.type().name()),
         expression);
  }
  return expression;
}

Node Builder::if_(Node condition, Node then_block, Node else_block) {
  return add({.kind = Kind::if_}, {this->condition(condition, "if"), then_block, else_block});
}

Node Builder::case_(Nodes selectors, bool is_default, Node body) {
  std::vector<Node> children{body};
  for (const Node selector : selectors) {
    if (selector.phase() != Phase::constant) {
      fail("a case's value must be a const-expression", selector);
    }
    children.push_back(selector);
  }
  return add({.kind = Kind::case_, .flags = is_default}, children);
}

Node Builder::switch_(Node selector, Nodes cases) {
  selector = operand(selector);
  if (!selector.type().is_integer()) {
    fail(fmt::format("a switch needs 'i32' or 'u32', but this is '{}'", selector.type().name()),
         selector);
  }
  Type common = selector.type();
  for (const Node clause : cases) {
    for (const Node value : Case{clause}.selectors()) {
      common =
          common.is(TypeKind::abstract_int) && value.type().is_integer() ? value.type() : common;
    }
  }
  common = store_->concrete(common);

  std::vector<Node> children{convert(selector, common)};
  for (const Node clause : cases) {
    std::vector<Node> parts{Case{clause}.body()};
    for (const Node value : Case{clause}.selectors()) {
      parts.push_back(convert(value, common));
    }
    const bool same = std::ranges::equal(parts, clause.children());
    children.push_back(
        same ? clause
             : add({.kind = Kind::case_, .flags = clause.record().flags, .span = clause.span()},
                   parts));
  }
  return add({.kind = Kind::switch_}, children);
}

Node Builder::loop(Node body, Node continuing) {
  return add({.kind = Kind::loop}, {body, continuing});
}

Node Builder::for_(Node initializer, Node condition, Node update, Node body) {
  return add(
      {.kind = Kind::for_},
      {initializer, condition ? this->condition(condition, "for") : condition, update, body});
}

Node Builder::while_(Node condition, Node body) {
  return add({.kind = Kind::while_}, {this->condition(condition, "while"), body});
}

Node Builder::break_() { return add({.kind = Kind::break_}); }

Node Builder::break_if(Node condition) {
  return add({.kind = Kind::break_if}, {this->condition(condition, "break if")});
}

Node Builder::continue_() { return add({.kind = Kind::continue_}); }

Node Builder::return_(Node value) {
  return add({.kind = Kind::return_}, {value ? concretize(value) : value});
}

Node Builder::discard() { return add({.kind = Kind::discard}); }

Node Builder::const_assert(Node condition) {
  return add({.kind = Kind::const_assert}, {this->condition(condition, "const_assert")});
}

}  // namespace shadestep

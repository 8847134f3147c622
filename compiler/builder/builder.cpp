// What every node goes through, and rebuilding a node of any kind. The files beside this one
// make each family of nodes.

#include "compiler/builder/builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/limits.h"
#include "compiler/source/violation.h"

namespace shadestep {
namespace {

Contents type_traits(Type type) {
  if (!type || !type.is_memory_view()) {
    return {};
  }
  const Contents pointer = type.is(TypeKind::pointer) ? Contents(Trait::pointer) : Contents{};
  switch (type.space()) {
    case AddressSpace::storage:
      return pointer | Trait::storage;
    case AddressSpace::uniform:
      return pointer | Trait::uniform;
    case AddressSpace::immediate:
      return pointer | Trait::immediate;
    case AddressSpace::workgroup:
      return pointer | Trait::workgroup;
    default:
      return pointer;
  }
}

bool is_foldable(const NodeRecord& record) {
  if (!record.value || record.kind < Kind::literal) {
    return false;
  }
  return record.type.has(TypeTrait::has_abstract) ||
         (record.kind != Kind::literal && record.kind != Kind::construct);
}

}  // namespace

Shape shape_of(Type type) {
  return {type.kind(), type.is(TypeKind::array) ? 0 : type.count(),
          type.is(TypeKind::matrix) ? type.rows() : 0};
}

Builder::Builder(std::shared_ptr<Store> store, Program::Declarations declarations)
    : store_(std::move(store)), declarations_(std::move(declarations)) {}

Node Builder::declaration(Symbol symbol) const {
  const auto index = static_cast<size_t>(symbol);
  return index < declarations_.size() ? declarations_[index] : Node{};
}

Program Builder::program(Node module, Symbol discard_flag) const {
  auto declarations = std::make_shared<Program::Declarations>(declarations_);
  declarations->resize(store_->symbol_count());
  return {store_, module, std::move(declarations), discard_flag};
}

void Builder::fail(std::string message, Node at) const {
  throw CompileError(at && !at.span().empty() ? at.span() : stamp_.span, std::move(message));
}

Value Builder::evaluated(Node expression) const {
  while (expression.contains(Trait::failure)) {
    if (const auto failure = failures_.find(expression); failure != failures_.end()) {
      throw CompileError(failure->second);
    }
    const auto failing = std::ranges::find_if(
        expression.children(), [](Node child) { return child && child.contains(Trait::failure); });
    if (failing == expression.children().end()) {
      fail("this constant expression cannot be evaluated", expression);
    }
    expression = *failing;
  }
  return expression.phase() == Phase::constant ? expression.value() : Value{};
}

Node Builder::add(NodeRecord record, Nodes children) {
  record.contents = record.contents | record.kind | type_traits(record.type);
  record.height = 0;
  for (const Node child : children) {
    if (child) {
      record.contents = record.contents | child.record().contents;
      record.height = std::max(record.height, child.record().height);
      if (record.kind < Kind::literal && child.contains(Trait::failure)) {
        evaluated(child);
      }
    }
  }
  if (++record.height > limits::tree_height) {
    throw CompileError(
        Violation::past_limit, stamp_.span,
        fmt::format("this nests deeper than the limit of {} levels of statements and expressions",
                    limits::tree_height));
  }
  if (record.type && record.type.depth() > limits::type_depth) {
    throw CompileError(
        Violation::past_limit, stamp_.span,
        fmt::format("this type nests deeper than the limit of {} levels", limits::type_depth));
  }
  if (record.value) {
    record.contents = record.contents.without(Trait::failure);
  }
  if (record.kind == Kind::let && record.type.is_handle()) {
    record.contents = record.contents | Trait::handle_let;
  }
  if (is_foldable(record)) {
    record.contents = record.contents | Trait::foldable;
  }
  record.span = record.span.empty() ? stamp_.span : record.span;
  record.origin = stamp_.origin;
  record.reason = stamp_.reason;
  return store_->add(record, children);
}

Node Builder::derive(Node model, Nodes c, Symbol symbol) {
  const auto op = static_cast<Builtin>(model.record().data);
  switch (model.kind()) {
    case Kind::attributes:
      return attributes(c);
    case Kind::type_name:
      return derive_type_name(TypeName{model}, c, symbol);
    case Kind::structure:
      return structure(symbol, c);
    case Kind::function:
      return function(symbol, {c[0], {c.begin() + 4, c.end()}, c[1], c[2], c[3]});
    case Kind::struct_member:
    case Kind::alias:
    case Kind::parameter:
      return variable(model.kind(), symbol, {c[0], c[1], {}});
    case Kind::override_:
    case Kind::const_:
    case Kind::let:
      return variable(model.kind(), symbol, {c[0], c[1], c[2]});
    case Kind::var:
      return var(symbol, model.type().space(), model.type().access(), {c[0], c[1], c[2]});
    case Kind::assign:
      return assign(c[0], c[1]);
    case Kind::compound_assign:
      return compound_assign(op, c[0], c[1]);
    case Kind::phony:
      return phony(c[0]);
    case Kind::call_statement:
      return call_statement(c[0]);
    case Kind::if_:
      return if_(c[0], c[1], c[2]);
    case Kind::switch_:
      return switch_(c[0], c.subspan(1));
    case Kind::for_:
      return for_(c[0], c[1], c[2], c[3]);
    case Kind::while_:
      return while_(c[0], c[1]);
    case Kind::break_if:
      return break_if(c[0]);
    case Kind::return_:
      return return_(c[0]);
    case Kind::literal:
      return constant(model.value());
    case Kind::name:
      return name(symbol);
    case Kind::load:
      return load(c[0]);
    case Kind::convert:
      return convert(c[0], model.type());
    case Kind::address_of:
      return address_of(c[0]);
    case Kind::deref:
      return deref(c[0], Deref{model}.is_implicit());
    case Kind::unary:
      return unary(op, c[0]);
    case Kind::binary:
      return binary(op, c[0], c[1]);
    case Kind::index:
      return index(c[0], c[1]);
    case Kind::member:
      return dot(c[0], MemberAccess{model}.member().name);
    case Kind::swizzle:
      return swizzle(c[0], Swizzle{model}.components());
    case Kind::construct:
      return c[0] ? construct(c[0], c.subspan(1)) : construct(shape_of(model.type()), c.subspan(1));
    case Kind::call:
      return call(symbol, c);
    case Kind::builtin_call:
      return call(op, c.subspan(1), c[0]);
    default:
      return add({.kind = model.kind(), .flags = model.record().flags, .data = model.record().data},
                 c);
  }
}

}  // namespace shadestep

#include "ui/tree/node_label.h"

#include <fmt/core.h>

#include "compiler/builtins/table.h"

namespace shadestep::ui {
namespace {

NodeLabel operator_label(std::string_view text) { return {std::string(text), Ink::plain}; }

NodeLabel expression_label(const Program& program, Node node) {
  switch (node.kind()) {
    case Kind::literal:
      return {to_wgsl(*program.store(), node), Ink::number};
    case Kind::name:
      return {std::string(program.name(node))};
    case Kind::address_of:
      return operator_label("&");
    case Kind::deref:
      return operator_label("*");
    case Kind::unary:
      return operator_label(spelling(Unary{node}.op()));
    case Kind::binary:
      return operator_label(spelling(Binary{node}.op()));
    case Kind::index:
      return operator_label("[ ]");
    case Kind::member:
      return {fmt::format(".{}", MemberAccess{node}.member().name)};
    case Kind::swizzle:
      return {"." + Swizzle{node}.components().letters()};
    case Kind::construct: {
      const std::string type =
          node.child(0) ? to_wgsl(*program.store(), node.child(0)) : node.type().name();
      return {(node.child(0) ? type : type.substr(0, type.find('<'))) + "( )", Ink::type};
    }
    case Kind::call:
      return {fmt::format("{}( )", program.name(node)), Ink::function};
    case Kind::builtin_call:
      return {fmt::format("{}( )", spelling(BuiltinCall{node}.builtin())), Ink::function};
    default:
      return {std::string(spelling(node.kind())), Ink::comment};
  }
}

NodeLabel statement_label(Node node) {
  switch (node.kind()) {
    case Kind::block:
      return operator_label("{ }");
    case Kind::assign:
      return operator_label("=");
    case Kind::compound_assign:
      return {fmt::format("{}=", spelling(CompoundAssign{node}.op()))};
    case Kind::increment:
      return operator_label(Increment{node}.op() == Builtin::add ? "++" : "--");
    case Kind::phony:
      return operator_label("_ =");
    case Kind::call_statement:
      return {"call", Ink::comment};
    case Kind::case_:
      return {Case{node}.selectors().empty() ? "default" : "case", Ink::keyword};
    default:
      return {std::string(spelling(node.kind())), Ink::keyword};
  }
}

NodeLabel declaration_label(const Program& program, Node node) {
  switch (node.kind()) {
    case Kind::module:
    case Kind::attributes:
      return {std::string(spelling(node.kind())), Ink::comment};
    case Kind::enable:
    case Kind::require:
    case Kind::diagnostic:
      return {to_wgsl(*program.store(), node), Ink::keyword};
    case Kind::attribute:
      return {node.children().empty() ? to_wgsl(*program.store(), node)
                                      : fmt::format("@{}", spelling(Attribute{node}.which())),
              Ink::attribute};
    case Kind::type_name: {
      const std::string text = to_wgsl(*program.store(), node);
      const bool has_parts = TypeName{node}.element() || TypeName{node}.count();
      return {has_parts ? text.substr(0, text.find('<')) + "< >" : text, Ink::type};
    }
    case Kind::parameter:
    case Kind::struct_member:
      return {fmt::format("{}:", program.name(node))};
    case Kind::function:
      return {fmt::format("fn {}", program.name(node)), Ink::function};
    case Kind::var: {
      const AddressSpace space = Variable{node}.space();
      const bool is_said = space != AddressSpace::function && space != AddressSpace::handle;
      return {fmt::format("var{} {}", is_said ? fmt::format("<{}>", spelling(space)) : "",
                          program.name(node)),
              Ink::keyword};
    }
    default:
      return {fmt::format("{} {}", spelling(node.kind()), program.name(node)), Ink::keyword};
  }
}

}  // namespace

NodeLabel label_of(const Program& program, Node node) {
  return node.is_expression()         ? expression_label(program, node)
         : node.kind() >= Kind::block ? statement_label(node)
                                      : declaration_label(program, node);
}

Span heading_of(const PrintedStep& step, const PrintedNode& printed) {
  Span span = printed.span;
  if (printed.node.is(Variable::kinds | Kind::function) && printed.node.child(0)) {
    // The attributes come next in the list, and one blank follows them.
    span.begin = (&printed + 1)->span.end + 1;
  }
  span.end = std::clamp(step.code.line(step.code.line_of(span.begin)).end, span.begin, span.end);
  return span;
}

}  // namespace shadestep::ui

// How the window names a node, its type and its place.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/builtins/table.h"
#include "ui/steps/selection.h"
#include "ui/steps/unseen_operands.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {

std::string kind_name(Node node) {
  if (node.is(Kind::binary | Kind::unary)) {
    return fmt::format("operator {}",
                       spelling(node.is(Kind::binary) ? Binary{node}.op() : Unary{node}.op()));
  }
  std::string name(spelling(node.kind()));
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string node_title(const Program& program, Node node) {
  node = with_unseen_operands(node).back();
  std::string title = kind_name(node);
  if (node.symbol() != Symbol::none) {
    title += " `" + std::string(program.name(node)) + "`";
  }
  return title;
}

std::string node_type(Node node) {
  if (!node.type() || node.type().is(TypeKind::void_)) {
    return "";
  }
  const std::string type =
      node.is(Kind::var) ? node.type().value_type().name() : node.type().name();
  const bool is_literal = with_unseen_operands(node).back().is(Kind::literal);
  return node.value() && !is_literal ? type + " = " + node.value().text() : type;
}

std::string place_text(const Source& source, Span span) {
  const Place place = source.place(span.begin);
  return span == Span{} ? ""
                        : fmt::format("{}:{}:{}", file_name(std::string(place.file)), place.line,
                                      place.column);
}

}  // namespace shadestep::ui

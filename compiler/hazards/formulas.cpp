#include "compiler/hazards/formulas.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/check/check.h"
#include "compiler/rewrite/places.h"

namespace shadestep::hazards {
namespace {

std::string with_types(std::string text, Type first, Type second) {
  const std::array<std::pair<std::string_view, std::string>, 5> meanings{{
      {"$T", first.name()},
      {"$U", words_like(first).name()},
      {"$F", Store::vector(Store::basic(TypeKind::f32), first.count()).name()},
      {"$B", second.name()},
      {"$EMAX", first.scalar().is(TypeKind::f16) ? "16" : "128"},
  }};
  for (const auto& [name, meaning] : meanings) {
    for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at)) {
      text.replace(at, name.size(), meaning);
    }
  }
  return text;
}

}  // namespace

Node Formulas::operator()(std::string_view wgsl, Nodes arguments) {
  std::vector<Node> values;
  std::string parameters;
  for (const Node argument : arguments) {
    const auto name = static_cast<char>('a' + values.size());
    values.push_back(r_.load(argument));
    parameters += fmt::format("{}: {},", name, values.back().type().name());
  }
  const std::string text = fmt::format("fn f({}) {{ _ = {}; }}", parameters, wgsl);
  Function& formula = parsed_[text];
  if (!formula) {
    formula = Function{check_snippet(
        r_, with_types(text, values[0].type(), values[values.size() > 1 ? 1 : 0].type()),
        r_.store().symbol("formula"))};
  }
  return substitute(formula.body().child(0).child(0), formula, values);
}

Node Formulas::substitute(Node node, Function formula, Nodes arguments) {
  if (!node || !node.contains(Kind::name)) {
    return node;
  }
  if (node.is(Kind::name)) {
    const std::span<const Node> parameters = formula.parameters();
    return arguments[std::ranges::find(parameters, node.symbol(), &Node::symbol) -
                     parameters.begin()];
  }
  std::vector<Node> children = node.copy_children();
  for (Node& child : children) {
    child = substitute(child, formula, arguments);
  }
  return r_.rebuild(node, children);
}

Node Formulas::widened(Node value, Type shape) {
  return !value || value.type().count() == shape.count()
             ? value
             : r_.construct(Store::vector(value.type(), shape.count()), {value});
}

Node Formulas::named(Node expression) {
  return !expression || is_immutable(expression) ? expression : r_.hoist("probe", expression);
}

Type words_like(Type shape) { return Store::vector(Store::basic(TypeKind::u32), shape.count()); }

}  // namespace shadestep::hazards

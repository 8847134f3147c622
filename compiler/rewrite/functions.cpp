#include "compiler/rewrite/functions.h"

#include <algorithm>
#include <vector>

namespace shadestep {

FunctionParts parts_of(Function function) {
  return {.attributes = function.attributes(),
          .parameters = {function.parameters().begin(), function.parameters().end()},
          .return_type_name = function.return_type_name(),
          .return_attributes = function.return_attributes(),
          .body = function.body()};
}

Node with_body(Rewriter& r, Function function, Nodes statements) {
  constexpr size_t body_child = 3;
  return r.with_child(function, body_child, r.rebuild(function.body(), statements));
}

Node with_prologue(Rewriter& r, Function entry, Nodes parameters, Node block) {
  std::vector<Node> statements = entry.body().copy_children();
  const auto start =
      std::ranges::find_if(statements, [](Node node) { return !node.is(Kind::diagnostic); });
  statements.insert(start, block.children().begin(), block.children().end());

  std::vector<Node> children{entry.attributes(), entry.return_type_name(),
                             entry.return_attributes(), r.rebuild(entry.body(), statements)};
  children.insert(children.end(), parameters.begin(), parameters.end());
  return r.rebuild(entry, children);
}

}  // namespace shadestep

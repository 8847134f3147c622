#include "compiler/print/respelling.h"

#include <algorithm>

#include "compiler/rewrite/flat_tree.h"

namespace shadestep {
namespace {

bool is_all_literals(Node node) {
  node = visible(node);
  return spells_number(node) || (node.is(Kind::construct) &&
                                 std::ranges::all_of(Construct{node}.arguments(), is_all_literals));
}

bool equal_values(Value a, Value b) {
  if (a.type() != b.type()) {
    return false;
  }
  if (a.type().is_scalar()) {
    return a.as_int() == b.as_int();
  }
  const uint32_t count = a.is_splat() && b.is_splat() ? 1 : a.type().count();
  for (uint32_t i = 0; i < count; ++i) {
    if (!equal_values(a[i], b[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool only_respells(Node before, Node after) {
  return before.is_expression() && before.value() && after.value() && is_all_literals(before) &&
         is_all_literals(after) && equal_values(before.value(), after.value());
}

}  // namespace shadestep

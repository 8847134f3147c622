#include "compiler/rewrite/flat_tree.h"

#include <bit>
#include <functional>

namespace shadestep {
namespace {

template <typename... Parts>
uint64_t mixed(uint64_t hash, Parts... parts) {
  constexpr uint64_t odd = 0x9E3779B97F4A7C15;
  ((hash = (std::rotl(hash * odd, 29) ^ static_cast<uint64_t>(parts)) * odd + 1), ...);
  return hash;
}

uint64_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

uint64_t type_label(TypeName node) {
  const Type type = node.type();
  if (node.children().empty()) {
    return mixed(hash_of(type.name()), node.is_long_form());
  }
  return type.is(TypeKind::pointer) ? mixed(0, type.space(), type.access()) : mixed(1, type.kind());
}

// What tells a node from others of its kind, without looking at its children.
uint64_t detail_of(const Program& program, Node node) {
  if (node.symbol() != Symbol::none) {
    const uint64_t name = hash_of(program.name(node));
    return node.is(Kind::var) ? mixed(name, node.type().space(), node.type().access()) : name;
  }
  switch (node.kind()) {
    case Kind::require:
    case Kind::diagnostic:
      return mixed(hash_of(program.name(static_cast<Symbol>(node.record().data))),
                   node.record().flags);
    case Kind::type_name:
      return type_label(TypeName{node});
    case Kind::member:
      return hash_of(MemberAccess{node}.member().name);
    case Kind::construct:
      return node.child(0) ? 0 : mixed(0, node.type().kind(), node.type().count());
    case Kind::for_:
      return mixed(0, !node.child(0), !node.child(2));
    default:
      return mixed(node.record().data, node.record().flags);
  }
}

uint64_t add_subtree(const Program& program, Node wrapped, uint32_t parent,
                     std::vector<FlatNode>& nodes) {
  const Node node = visible(wrapped);
  const auto index = static_cast<uint32_t>(nodes.size());
  const bool is_number = spells_number(node);
  const uint64_t label = is_number
                             ? mixed(0, Kind::literal, node.type().kind(), node.value().as_int())
                             : mixed(0, node.kind(), detail_of(program, node));
  nodes.push_back({node, wrapped, parent, 0, label});
  uint64_t hash = label;
  for (const Node child : is_number ? std::span<const Node>() : node.children()) {
    hash = mixed(hash, child ? add_subtree(program, child, index, nodes) : 0);
  }
  nodes[index].end = static_cast<uint32_t>(nodes.size());
  return nodes[index].hash = hash;
}

}  // namespace

bool spells_number(Node node) {
  if (node.is(Kind::literal)) {
    return true;
  }
  if (!node.is(Kind::unary | Kind::construct) || !node.value()) {
    return false;
  }
  if (const auto unary = node.as<Unary>()) {
    return unary.op() == Builtin::negate && visible(unary.operand()).is(Kind::literal);
  }
  return node.type().is(TypeKind::i32) && node.value().as_int() == INT32_MIN &&
         spells_number(visible(node.children().back()));
}

std::vector<FlatNode> flatten_tree(const Program& program) {
  std::vector<FlatNode> nodes;
  add_subtree(program, program.root(), 0, nodes);
  return nodes;
}

}  // namespace shadestep

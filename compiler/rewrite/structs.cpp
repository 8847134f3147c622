#include "compiler/rewrite/structs.h"

#include <fmt/format.h>

namespace shadestep {
namespace {

Node select_attributes(Rewriter& r, Variable member, bool layout) {
  const Node all = member.attributes();
  if (!all) {
    return {};
  }
  std::vector<Node> kept;
  for (const Node attribute : all.children()) {
    const AttributeKind which = Attribute{attribute}.which();
    if ((which == AttributeKind::size || which == AttributeKind::align) == layout) {
      kept.push_back(attribute);
    }
  }
  if (kept.size() == all.children().size()) {
    return all;
  }
  return kept.empty() ? Node{} : r.rebuild(all, kept);
}

}  // namespace

MemberNames::MemberNames(Type structure) {
  for (const Member& member : structure.members()) {
    taken_.emplace(member.name);
  }
}

std::string MemberNames::fresh(std::string_view hint) {
  std::string name(hint);
  uint32_t& suffix = last_suffix_[name];
  while (!taken_.insert(name).second) {
    name = fmt::format("{}_{}", hint, ++suffix);
  }
  return name;
}

Node make_member(Rewriter& r, std::string_view name, Type type, Node attributes) {
  return r.variable(Kind::struct_member, r.store().symbol(name), {attributes, r.type_name(type)});
}

Node retype_variable(Rewriter& r, Variable variable, Node type_name) {
  return r.with_child(variable, 1, type_name);
}

Node layout_attributes(Rewriter& r, Variable member) { return select_attributes(r, member, true); }

Node interface_attributes(Rewriter& r, Variable member) {
  return select_attributes(r, member, false);
}

std::vector<Type> scalars_between(uint64_t begin, uint64_t end, TypeKind unit) {
  std::vector<Type> scalars;
  while (begin < end) {
    const bool word_fits = begin % 4 == 0 && end - begin >= 4;
    scalars.push_back(Store::basic(word_fits ? unit : TypeKind::f16));
    begin += scalars.back().size();
  }
  return scalars;
}

}  // namespace shadestep

#include "compiler/instrument/followed.h"

#include <algorithm>
#include <iterator>

#include "compiler/instrument/records.h"
#include "compiler/rewrite/parts.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// So a trace's values are never much larger than its records, which have a limit.
constexpr uint32_t most_copied_scalars = 16;

bool can_be_followed(Node node) {
  if (!node.is(Kind::var | Kind::let | Kind::parameter)) {
    return false;
  }
  const Type type = node.type().value_type();
  return can_pass(type) && leaf_count(type) <= most_traced_scalars &&
         (!node.is(Kind::var) || Variable{node}.space() == AddressSpace::function ||
          Variable{node}.space() == AddressSpace::private_);
}

std::optional<uint32_t> fixed_part(Node node) {
  const auto swizzle = node.as<Swizzle>();
  const bool is_one_part =
      node.is(Accessor::kinds) && (!swizzle || swizzle.components().count == 1);
  return is_one_part ? constant_part(Accessor{node}) : std::nullopt;
}

}  // namespace

FollowedVariables::FollowedVariables(const std::vector<Node>& globals) {
  // Each is declared before it is used.
  for (const Node global : globals) {
    walk(global, Contents::everything(), [&](Node node) {
      if (can_be_followed(node)) {
        followed_.insert(node.symbol());
      } else if (node.is(Kind::address_of) ||
                 (node.is(assignment_kinds) && !locate(node.child(0)))) {
        followed_.erase(root_name(node.child(0)).symbol());
      }
    });
  }
}

std::optional<ScalarsOf> FollowedVariables::locate(Node node) const {
  if (node.is(Kind::name) || node.is_declaration()) {
    return followed_.contains(node.symbol()) ? std::optional(ScalarsOf{node.symbol()})
                                             : std::nullopt;
  }
  if (node.is(Kind::load)) {
    return locate(node.child(0));
  }
  const std::optional<uint32_t> part = fixed_part(node);
  if (!part) {
    return std::nullopt;
  }
  std::optional<ScalarsOf> found = locate(node.child(0));
  if (found) {
    found->first += leaves_before(node.child(0).type().value_type(), *part);
  }
  return found;
}

std::vector<ScalarsOf> FollowedVariables::sources_of(Node value) const {
  const uint32_t count = leaf_count(value.type().value_type());
  std::vector<ScalarsOf> sources;
  if (count > most_copied_scalars) {
    return sources;
  }
  if (const std::optional<ScalarsOf> whole = locate(value)) {
    for (uint32_t i = 0; i < count; ++i) {
      sources.push_back({whole->variable, whole->first + i});
    }
  } else if (value.is(Kind::construct) && value.type().is(TypeKind::vector)) {
    for (const Node argument : Construct{value}.arguments()) {
      if (argument.type().scalar() == value.type().scalar()) {
        std::ranges::copy(sources_of(argument), std::back_inserter(sources));
      }
    }
  }
  return sources.size() == count ? sources : std::vector<ScalarsOf>{};
}

}  // namespace shadestep

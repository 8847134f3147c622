#include "compiler/guards/index_guards.h"

#include <algorithm>

#include "compiler/rewrite/bounds.h"
#include "compiler/tree/walk.h"

namespace shadestep {

// The device itself confines accesses to the buffers that the host binds.
bool is_risky_index(Node node) {
  const auto access = node.as<Index>();
  if (!access || access.phase() != Phase::runtime) {
    return false;
  }
  const Type base = access.base().type();
  const bool in_buffer = base.is(TypeKind::reference) && (base.space() == AddressSpace::storage ||
                                                          base.space() == AddressSpace::uniform);
  return !in_buffer && !is_below(access.index(), std::max(base.value_type().count(), 1U));
}

Node clamp_index(Rewriter& r, Snippets& snippets, Index access, uint32_t number, Node discarded) {
  constexpr std::string_view clamp_text = R"(
  fn f(index: u32, last: u32, number: u32, discarded: bool) -> u32 {
    seen.clamped_index = select(seen.clamped_index, number,
                                (index > last) & !discarded & (seen.clamped_index == 0u));
    return min(index, last);
  })";
  const Type container = access.base().type().value_type();
  // A runtime-sized view has as many elements as fit in the workgroup buffer under it.
  const uint64_t count =
      container.is_runtime_array()
          ? root_name(access.base()).type().value_type().size() / container.stride()
          : container.count();
  const Node last = r.u32(static_cast<uint32_t>(std::max<uint64_t>(count, 1) - 1));
  return r.with_child(
      access, 1,
      snippets.call("guard_index", clamp_text,
                    {as_unsigned(r, access.index()), last, r.u32(number), discarded}));
}

}  // namespace shadestep

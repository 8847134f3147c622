// What follows from a type's parts: its traits, and its size, alignment and offsets by WGSL's
// rules.

#include <algorithm>
#include <numeric>

#include "compiler/tree/store_tables.h"

namespace shadestep {
namespace {

// Far past any real size, and far enough from overflow to add a struct's members.
constexpr uint64_t size_ceiling = uint64_t{1} << 48U;

constexpr uint8_t bit(TypeTrait trait) { return static_cast<uint8_t>(trait); }

// A composite has these only if all its parts do, and the other traits if any part does.
constexpr uint8_t needs_all_parts = bit(TypeTrait::constructible) | bit(TypeTrait::host_shareable);

void include_part(TypeRecord& whole, Type part) {
  for (uint32_t flag = 1; flag <= bit(TypeTrait::has_padding); flag <<= 1U) {
    const bool has = part.has(static_cast<TypeTrait>(flag));
    if ((flag & needs_all_parts) == 0) {
      whole.traits |= has ? flag : 0;
    } else if (!has) {
      whole.traits &= ~flag;
    }
  }
  whole.depth = std::max<uint16_t>(whole.depth, part.depth() + 1);
  whole.align = std::max(whole.align, part.align());
}

void derive_scalar(TypeRecord& type) {
  const bool abstract =
      type.kind == TypeKind::abstract_int || type.kind == TypeKind::abstract_float;
  type.count = 1;
  type.size = type.align = type.kind == TypeKind::f16 ? 2 : 4;
  type.traits = bit(TypeTrait::constructible);
  type.traits |= abstract ? bit(TypeTrait::has_abstract) : 0;
  type.traits |= abstract || type.kind == TypeKind::boolean ? 0 : bit(TypeTrait::host_shareable);
  type.traits |= type.kind == TypeKind::f16 ? bit(TypeTrait::has_f16) : 0;
}

void derive_extent(TypeRecord& type) {
  if (type.extent != Extent::fixed) {
    type.traits &= ~bit(TypeTrait::constructible);
    type.traits |= bit(type.extent == Extent::runtime ? TypeTrait::has_runtime_extent
                                                      : TypeTrait::has_override_extent);
  }
}

// A matrix is laid out as an array of its columns.
void derive_sequence(TypeRecord& type) {
  const uint64_t stride = round_up(type.element.size(), type.element.align());
  const uint64_t count = std::max(type.count, 1U);
  type.size = stride > size_ceiling / count ? size_ceiling : stride * count;
  type.traits |= stride != type.element.size() ? bit(TypeTrait::has_padding) : 0;
  derive_extent(type);
}

void derive_struct(TypeRecord& type) {
  uint64_t end = 0;
  uint64_t used = 0;
  for (Member& member : type.members) {
    include_part(type, member.type);
    member.align = member.align != 0 ? member.align : member.type.align();
    member.size = member.size != 0 ? member.size : member.type.size();
    member.offset = round_up(end, member.align);
    end = std::min(member.offset + member.size, size_ceiling);
    used += member.type.size();
  }
  type.count = static_cast<uint32_t>(type.members.size());
  type.align = type.members.empty() ? 1 : std::ranges::max(type.members, {}, &Member::align).align;
  type.size = round_up(end, type.align);
  type.traits |= used != type.size ? bit(TypeTrait::has_padding) : 0;
  type.members_by_name.resize(type.count);
  std::iota(type.members_by_name.begin(), type.members_by_name.end(), 0U);
  std::ranges::sort(type.members_by_name, {}, [&](uint32_t i) { return type.members[i].name; });
}

}  // namespace

void derive_traits_and_layout(TypeRecord& type) {
  if (type.kind >= TypeKind::boolean && type.kind <= TypeKind::f16) {
    derive_scalar(type);
  } else if (type.kind >= TypeKind::vector && type.kind <= TypeKind::buffer) {
    type.traits = needs_all_parts;
    if (type.element) {
      include_part(type, type.element);
    }
  }
  switch (type.kind) {
    case TypeKind::vector:
      type.size = type.count * type.element.size();
      type.align = type.element.align() * (type.count == 2 ? 2 : 4);
      break;
    case TypeKind::matrix:
    case TypeKind::array:
      derive_sequence(type);
      break;
    case TypeKind::structure:
      derive_struct(type);
      break;
    case TypeKind::atomic:
      type.size = type.element.size();
      type.traits = bit(TypeTrait::host_shareable) | bit(TypeTrait::has_atomic);
      break;
    case TypeKind::buffer:
      type.size = type.extent == Extent::fixed ? type.count : 4;
      type.align = type.size % 4 == 0 ? 4 : 2;
      type.traits = bit(TypeTrait::host_shareable);
      derive_extent(type);
      break;
    case TypeKind::pointer:
    case TypeKind::reference:
      type.depth = type.element.depth();
      break;
    default:
      break;
  }
}

}  // namespace shadestep

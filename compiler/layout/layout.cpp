#include "compiler/layout/layout.h"

#include <algorithm>
#include <array>

namespace shadestep {
namespace {

// The few ways in which the rule sets differ.
struct RuleSet {
  std::string_view summary;
  bool aligns_vectors = false;      // To 2 or 4 components, and not just to one.
  bool widens_vec3 = false;         // A vec3 takes the room of a vec4.
  bool composites_on_rows = false;  // Arrays, their elements and structs start a 16-byte row.
  bool pads_tails = true;           // The size of an array or struct includes its last gap.
  bool keeps_vectors_in_row = false;
  uint32_t bool_size = 4;
};

const RuleSet& rule_set(LayoutRules rules) {
  static constexpr auto sets = std::to_array<RuleSet>({
      {.summary = "A vec2 is aligned to two components, a vec3 or vec4 to four. @size and @align "
                  "add gaps.",
       .aligns_vectors = true},
      {.summary = "GLSL's uniform blocks: like std430, but structs, array elements and matrix "
                  "columns take whole 16-byte rows.",
       .aligns_vectors = true,
       .composites_on_rows = true},
      {.summary =
           "GLSL's storage blocks and push constants: WGSL's rules without @size and @align.",
       .aligns_vectors = true},
      {.summary = "GL_EXT_scalar_block_layout: everything is aligned to its scalars only.",
       .pads_tails = false},
      {.summary = "Members are packed, but no vector crosses a 16-byte register. Structs, array "
                  "elements and matrix columns start a new one.",
       .composites_on_rows = true,
       .pads_tails = false,
       .keeps_vectors_in_row = true},
      {.summary = "Metal: like std430, but a float3 takes 16 bytes, so nothing fits in behind it.",
       .aligns_vectors = true,
       .widens_vec3 = true,
       .bool_size = 1},
      {.summary = "A plain C struct, with vectors and matrices as arrays of scalars.",
       .bool_size = 1},
  });
  return sets[static_cast<size_t>(rules)];
}

// Nested arrays can describe more bytes than 64 bits count, so sizes stop here.
constexpr uint64_t largest_size = uint64_t{1} << 56U;

uint64_t saturating_product(uint64_t size, uint64_t count) {
  return count != 0 && size > largest_size / count ? largest_size : size * count;
}

bool crosses_row(uint64_t offset, uint64_t size) { return offset % row_bytes + size > row_bytes; }

}  // namespace

Spellings spellings(LayoutRules) {
  static constexpr std::string_view names[] = {"wgsl",         "std140", "std430", "scalar",
                                               "hlsl-cbuffer", "msl",    "c"};
  return names;
}

std::string_view summary_of(LayoutRules rules) { return rule_set(rules).summary; }

LayoutRules rules_for(Target target, AddressSpace space) {
  if (!rules_of(target).glsl_layout || !is_host_visible(space)) {
    return LayoutRules::wgsl;
  }
  return space == AddressSpace::uniform ? LayoutRules::std140 : LayoutRules::std430;
}

const Layout& Layouts::of(Type type) {
  if (const auto found = known_.find(type); found != known_.end()) {
    return found->second;
  }
  Layout layout{.size = type.size(), .align = type.align()};
  if (type.is(TypeKind::boolean)) {
    layout.size = layout.align = rule_set(rules_).bool_size;
  } else if (type.is(TypeKind::vector)) {
    layout = of_vector(type);
  } else if (type.is(TypeKind::matrix) || type.is(TypeKind::array)) {
    layout = of_sequence(type);
  } else if (type.is(TypeKind::structure)) {
    layout = of_struct(type);
  }
  return known_.emplace(type, std::move(layout)).first->second;
}

Layout Layouts::of_vector(Type type) {
  const RuleSet& set = rule_set(rules_);
  const uint32_t scalar = of(type.element()).align;
  const uint32_t widened = type.count() == 3 ? 4 : type.count();
  return {.size = uint64_t{scalar} * (set.widens_vec3 ? widened : type.count()),
          .align = scalar * (set.aligns_vectors ? widened : 1),
          .stride = scalar};
}

// A matrix lies like an array of its columns.
Layout Layouts::of_sequence(Type type) {
  const RuleSet& set = rule_set(rules_);
  const Layout& element = of(type.element());
  const uint32_t align = std::max(element.align, set.composites_on_rows ? row_bytes : 1);
  const uint64_t stride = round_up(element.size, align);
  const uint64_t before_last = saturating_product(stride, std::max(type.count(), 1U) - 1);
  return {.size = before_last + (set.pads_tails ? stride : element.size),
          .align = align,
          .stride = stride};
}

Layout Layouts::of_struct(Type type) {
  const RuleSet& set = rule_set(rules_);
  Layout layout{.align = set.composites_on_rows ? row_bytes : 1};
  for (const Member& member : type.members()) {
    MemberLayout place{.size = member.size, .align = member.align};
    if (rules_ != LayoutRules::wgsl) {
      place = {.size = of(member.type).size, .align = of(member.type).align};
    }
    place.offset = round_up(layout.size, place.align);
    if (set.keeps_vectors_in_row && crosses_row(place.offset, place.size)) {
      place.offset = round_up(place.offset, row_bytes);
    }
    layout.size = std::min(place.offset + place.size, largest_size);
    layout.align = std::max(layout.align, place.align);
    layout.members.push_back(place);
  }
  if (set.pads_tails) {
    layout.size = round_up(layout.size, layout.align);
  }
  return layout;
}

RuntimeArray find_runtime_array(Type buffer) {
  if (buffer.is(TypeKind::structure) && buffer.members().back().type.is_runtime_array()) {
    return {buffer.members().back().type, buffer.members().back().offset};
  }
  return {buffer.is_runtime_array() ? buffer : Type{}};
}

}  // namespace shadestep

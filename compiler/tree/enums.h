// WGSL's enumerations and their spellings. Each table is in the order of its enum.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace shadestep {

enum class Stage : uint8_t { vertex, fragment, compute };
enum class AddressSpace : uint8_t {
  function,
  private_,
  workgroup,
  uniform,
  storage,
  immediate,
  handle
};
enum class Access : uint8_t { read, write, read_write };
enum class Interpolation : uint8_t { perspective, linear, flat };
enum class Sampling : uint8_t { center, centroid, sample, first, either };
enum class TextureDimension : uint8_t { d1, d2, d2_array, d3, cube, cube_array };
enum class TextureKind : uint8_t {
  sampled,
  multisampled,
  depth,
  depth_multisampled,
  storage,
  external
};

enum class Extension : uint8_t {
  f16,
  clip_distances,
  dual_source_blending,
  subgroups,
  primitive_index,
  subgroup_size_control,
  shadestep_intrinsics,
};

enum class AttributeKind : uint8_t {
  align,
  binding,
  blend_src,
  builtin,
  compute,
  fragment,
  group,
  id,
  interpolate,
  invariant,
  location,
  must_use,
  size,
  subgroup_size,
  vertex,
  workgroup_size,
  combined,  // Under `enable shadestep_intrinsics;`, a texture that has a sampler of its own.
};

enum class BuiltinValue : uint8_t {
  clip_distances,
  frag_depth,
  front_facing,
  global_invocation_id,
  global_invocation_index,
  instance_index,
  local_invocation_id,
  local_invocation_index,
  num_subgroups,
  num_workgroups,
  position,
  primitive_index,
  sample_index,
  sample_mask,
  subgroup_id,
  subgroup_invocation_id,
  subgroup_size,
  vertex_index,
  workgroup_id,
  workgroup_index,
};

// The second argument of `@builtin(frag_depth, ...)`.
enum class DepthMode : uint8_t { less, greater };

enum class TexelFormat : uint8_t {
  r8unorm,
  r8snorm,
  r8uint,
  r8sint,
  rg8unorm,
  rg8snorm,
  rg8uint,
  rg8sint,
  rgba8unorm,
  rgba8snorm,
  rgba8uint,
  rgba8sint,
  bgra8unorm,
  r16unorm,
  r16snorm,
  r16uint,
  r16sint,
  r16float,
  rg16unorm,
  rg16snorm,
  rg16uint,
  rg16sint,
  rg16float,
  rgba16unorm,
  rgba16snorm,
  rgba16uint,
  rgba16sint,
  rgba16float,
  r32uint,
  r32sint,
  r32float,
  rg32uint,
  rg32sint,
  rg32float,
  rgba32uint,
  rgba32sint,
  rgba32float,
  rgb10a2unorm,
  rgb10a2uint,
  rg11b10ufloat,
};

// The spellings of an enum, chosen by the argument's type.
using Spellings = std::span<const std::string_view>;
Spellings spellings(Stage);
Spellings spellings(AddressSpace);
Spellings spellings(Access);
Spellings spellings(Interpolation);
Spellings spellings(Sampling);
Spellings spellings(TextureDimension);
Spellings spellings(Extension);
Spellings spellings(AttributeKind);
Spellings spellings(BuiltinValue);
Spellings spellings(DepthMode);
Spellings spellings(TexelFormat);

template <typename Enum>
  requires requires(Enum value) { spellings(value); }
std::string_view spelling(Enum value) {
  return spellings(value)[static_cast<size_t>(value)];
}

template <typename Enum>
std::optional<Enum> from_spelling(std::string_view text) {
  const Spellings all = spellings(Enum{});
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i] == text) {
      return static_cast<Enum>(i);
    }
  }
  return std::nullopt;
}

// Whether the host supplies the bytes, so that layout matters.
constexpr bool is_host_visible(AddressSpace space) {
  return space == AddressSpace::uniform || space == AddressSpace::storage ||
         space == AddressSpace::immediate;
}

constexpr Access default_access(AddressSpace space) {
  return is_host_visible(space) || space == AddressSpace::handle ? Access::read
                                                                 : Access::read_write;
}

}  // namespace shadestep

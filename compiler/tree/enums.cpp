#include "compiler/tree/enums.h"

namespace shadestep {

Spellings spellings(Stage) {
  static constexpr std::string_view names[] = {"vertex", "fragment", "compute"};
  return names;
}

Spellings spellings(AddressSpace) {
  static constexpr std::string_view names[] = {"function", "private",   "workgroup", "uniform",
                                               "storage",  "immediate", "handle"};
  return names;
}

Spellings spellings(Access) {
  static constexpr std::string_view names[] = {"read", "write", "read_write"};
  return names;
}

Spellings spellings(Interpolation) {
  static constexpr std::string_view names[] = {"perspective", "linear", "flat"};
  return names;
}

Spellings spellings(Sampling) {
  static constexpr std::string_view names[] = {"center", "centroid", "sample", "first", "either"};
  return names;
}

Spellings spellings(TextureDimension) {
  static constexpr std::string_view names[] = {"1d", "2d", "2d_array", "3d", "cube", "cube_array"};
  return names;
}

Spellings spellings(Extension) {
  static constexpr std::string_view names[] = {"f16",
                                               "clip_distances",
                                               "dual_source_blending",
                                               "subgroups",
                                               "primitive_index",
                                               "subgroup_size_control",
                                               "shadestep_intrinsics"};
  return names;
}

Spellings spellings(AttributeKind) {
  static constexpr std::string_view names[] = {
      "align",  "binding",        "blend_src", "builtin",  "compute",  "fragment", "group",
      "id",     "interpolate",    "invariant", "location", "must_use", "size",     "subgroup_size",
      "vertex", "workgroup_size", "__combined"};
  return names;
}

Spellings spellings(BuiltinValue) {
  static constexpr std::string_view names[] = {"clip_distances",
                                               "frag_depth",
                                               "front_facing",
                                               "global_invocation_id",
                                               "global_invocation_index",
                                               "instance_index",
                                               "local_invocation_id",
                                               "local_invocation_index",
                                               "num_subgroups",
                                               "num_workgroups",
                                               "position",
                                               "primitive_index",
                                               "sample_index",
                                               "sample_mask",
                                               "subgroup_id",
                                               "subgroup_invocation_id",
                                               "subgroup_size",
                                               "vertex_index",
                                               "workgroup_id",
                                               "workgroup_index"};
  return names;
}

Spellings spellings(DepthMode) {
  static constexpr std::string_view names[] = {"less", "greater"};
  return names;
}

Spellings spellings(TexelFormat) {
  static constexpr std::string_view names[] = {
      "r8unorm",     "r8snorm",      "r8uint",      "r8sint",       "rg8unorm",   "rg8snorm",
      "rg8uint",     "rg8sint",      "rgba8unorm",  "rgba8snorm",   "rgba8uint",  "rgba8sint",
      "bgra8unorm",  "r16unorm",     "r16snorm",    "r16uint",      "r16sint",    "r16float",
      "rg16unorm",   "rg16snorm",    "rg16uint",    "rg16sint",     "rg16float",  "rgba16unorm",
      "rgba16snorm", "rgba16uint",   "rgba16sint",  "rgba16float",  "r32uint",    "r32sint",
      "r32float",    "rg32uint",     "rg32sint",    "rg32float",    "rgba32uint", "rgba32sint",
      "rgba32float", "rgb10a2unorm", "rgb10a2uint", "rg11b10ufloat"};
  return names;
}

}  // namespace shadestep

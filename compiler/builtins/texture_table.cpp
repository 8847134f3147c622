// Derivatives and the texture functions. An overload here stands for one overload a texture type:
// the type decides the size of the coordinates, and whether there is a layer or an offset.

#include <spirv/unified1/spirv.hpp>

#include "compiler/builtins/entry.h"

namespace shadestep::table {
namespace {

using enum TextureDimension;
using Role = TextureArguments;

constexpr TextureSet colour =
    textures(TextureKind::sampled, {d1, d2, d2_array, d3, cube, cube_array});
constexpr TextureSet depth = textures(TextureKind::depth, {d2, d2_array, cube, cube_array});
constexpr TextureSet storage = textures(TextureKind::storage, {d1, d2, d2_array, d3});
constexpr TextureSet multisampled = textures(TextureKind::multisampled, {d2});
constexpr TextureSet depth_multisampled = textures(TextureKind::depth_multisampled, {d2});
constexpr TextureSet external = textures(TextureKind::external, {d2});
constexpr TextureSet line = textures(TextureKind::sampled, {d1});
constexpr TextureSet volume = textures(TextureKind::sampled, {d3});
constexpr TextureSet cubes = textures(TextureKind::sampled, {cube, cube_array}) |
                             textures(TextureKind::depth, {cube, cube_array});
constexpr TextureSet arrays = textures(TextureKind::sampled, {d2_array, cube_array}) |
                              textures(TextureKind::depth, {d2_array, cube_array}) |
                              textures(TextureKind::storage, {d2_array});

constexpr Parameter parameter(std::string_view name, TypePattern pattern, Node Role::* role,
                              Presence presence = Presence::always) {
  return {name, pattern, false, presence, role};
}

constexpr TypePattern rgba = vec(PatternSize::four);
constexpr TypePattern position = vec(PatternSize::coordinates, Element::f32);
constexpr Parameter t = parameter("t", {TypeForm::texture}, &Role::texture);
constexpr Parameter readable = parameter("t", {TypeForm::readable_texture}, &Role::texture);
constexpr Parameter writable = parameter("t", {TypeForm::writable_texture}, &Role::texture);
constexpr Parameter s = parameter("s", {TypeForm::sampler}, &Role::sampler);
constexpr Parameter comparing = parameter("s", {TypeForm::comparison_sampler}, &Role::sampler);
constexpr Parameter coords = parameter("coords", position, &Role::coords);
constexpr Parameter texel =
    parameter("coords", vec(PatternSize::coordinates, Element::integer), &Role::coords);
constexpr Parameter layer =
    parameter("array_index", integer, &Role::array_index, Presence::if_arrayed);
constexpr Parameter level = parameter("level", f32, &Role::level);
constexpr Parameter whole_level = parameter("level", integer, &Role::level);
constexpr Parameter optional_level = parameter("level", integer, &Role::level, Presence::optional);
constexpr Parameter sample_index = parameter("sample_index", integer, &Role::sample_index);
constexpr Parameter bias = parameter("bias", f32, &Role::bias);
constexpr Parameter depth_ref = parameter("depth_ref", f32, &Role::depth_reference);
constexpr Parameter ddx = parameter("ddx", position, &Role::ddx);
constexpr Parameter ddy = parameter("ddy", position, &Role::ddy);
constexpr Parameter value = parameter("value", rgba, &Role::value);
constexpr Parameter component{"component", integer, true, Presence::always, &Role::component};
constexpr Parameter offset{"offset", vec(PatternSize::coordinates, Element::i32), true,
                           Presence::if_planar, &Role::offset};

constexpr uint16_t lookup = flags(BuiltinFlag::texture, BuiltinFlag::must_use);
constexpr uint16_t derivative = flags(BuiltinFlag::derivative, BuiltinFlag::must_use);
constexpr uint16_t intrinsic = flags(BuiltinFlag::intrinsic, BuiltinFlag::must_use);
constexpr Overload of_f32 = with_scalars(just_f32, unary);

}  // namespace

std::vector<BuiltinRow> texture_entries() {
  // clang-format off
  return {
  {Builtin::dpdx, "dpdx", derivative, "How fast e changes across the screen.",
   {of_f32}, core(spv::OpDPdx)},
  {Builtin::dpdx_coarse, "dpdxCoarse", derivative,
   "How fast e changes across the screen, perhaps once for a 2x2 quad.",
   {of_f32}, core(spv::OpDPdxCoarse)},
  {Builtin::dpdx_fine, "dpdxFine", derivative,
   "How fast e changes across the screen, from this pixel's own neighbour.",
   {of_f32}, core(spv::OpDPdxFine)},
  {Builtin::dpdy, "dpdy", derivative, "How fast e changes down the screen.",
   {of_f32}, core(spv::OpDPdy)},
  {Builtin::dpdy_coarse, "dpdyCoarse", derivative,
   "How fast e changes down the screen, perhaps once for a 2x2 quad.",
   {of_f32}, core(spv::OpDPdyCoarse)},
  {Builtin::dpdy_fine, "dpdyFine", derivative,
   "How fast e changes down the screen, from this pixel's own neighbour.",
   {of_f32}, core(spv::OpDPdyFine)},
  {Builtin::fwidth, "fwidth", derivative, "abs(dpdx(e)) + abs(dpdy(e)).",
   {of_f32}, core(spv::OpFwidth)},
  {Builtin::fwidth_coarse, "fwidthCoarse", derivative,
   "abs(dpdx(e)) + abs(dpdy(e)), perhaps once for a 2x2 quad.",
   {of_f32}, core(spv::OpFwidthCoarse)},
  {Builtin::fwidth_fine, "fwidthFine", derivative,
   "abs(dpdx(e)) + abs(dpdy(e)), from this pixel's own neighbours.",
   {of_f32}, core(spv::OpFwidthFine)},

  {Builtin::sampler_of, "__sampler_of", intrinsic,
   "The sampler that is part of a @__combined texture.",
   {{texels, {t}, {TypeForm::sampler}, colour | depth}}},
  {Builtin::comparison_sampler_of, "__comparison_sampler_of", intrinsic,
   "The comparison sampler that is part of a @__combined texture.",
   {{texels, {t}, {TypeForm::comparison_sampler}, depth}}},

  {Builtin::texture_dimensions, "textureDimensions", lookup,
   "The size in texels of a mip level, or of level 0.",
   {{texels, {t, optional_level}, vec(PatternSize::extent, Element::u32), colour | depth},
    {texels, {t},
     vec(PatternSize::extent, Element::u32), multisampled | depth_multisampled | storage | external}}},
  {Builtin::texture_num_layers, "textureNumLayers", lookup,
   "How many layers the texture array has.",
   {{texels, {t}, u32, arrays}}},
  {Builtin::texture_num_levels, "textureNumLevels", lookup, "How many mip levels the texture has.",
   {{texels, {t}, u32, colour | depth}}},
  {Builtin::texture_num_samples, "textureNumSamples", lookup, "How many samples each texel has.",
   {{texels, {t}, u32, multisampled | depth_multisampled}}},
  {Builtin::texture_load, "textureLoad", lookup | flags(BuiltinFlag::reads),
   "Reads one texel by whole-number coordinates, with no filtering.",
   {{texels, {t, texel, layer, whole_level}, rgba, colour & ~cubes},
    {just_f32, {t, texel, layer, whole_level}, f32, depth & ~cubes},
    {texels, {t, texel, sample_index}, rgba, multisampled},
    {just_f32, {t, texel, sample_index}, f32, depth_multisampled},
    {just_f32, {t, texel}, rgba, external},
    {texels, {readable, texel, layer}, rgba, storage}}},
  {Builtin::texture_store, "textureStore", flags(BuiltinFlag::texture, BuiltinFlag::writes),
   "Writes one texel of a storage texture.",
   {{texels, {writable, texel, layer, value}, nothing, storage}}},
  {Builtin::texture_gather, "textureGather", lookup,
   "One channel of each of the four texels that filtering would blend.",
   {{texels, {component, t, s, coords, layer, offset}, rgba, colour & ~line & ~volume},
    {just_f32, {t, s, coords, layer, offset}, rgba, depth}}},
  {Builtin::texture_gather_compare, "textureGatherCompare", lookup,
   "Compares depth_ref with each of the four texels that filtering would blend.",
   {{just_f32, {t, comparing, coords, layer, depth_ref, offset}, rgba, depth}}},
  {Builtin::texture_sample, "textureSample", lookup | derivative,
   "Samples at a mip level chosen from how fast coords changes between pixels.",
   {{just_f32, {t, s, coords, layer, offset}, rgba, colour},
    {just_f32, {t, s, coords, layer, offset}, f32, depth}}},
  {Builtin::texture_sample_bias, "textureSampleBias", lookup | derivative,
   "Samples like textureSample, with a bias added to the mip level.",
   {{just_f32, {t, s, coords, layer, bias, offset}, rgba, colour & ~line}}},
  {Builtin::texture_sample_compare, "textureSampleCompare", lookup | derivative,
   "How much of the filtered depth passes the comparison with depth_ref, from 0 to 1.",
   {{just_f32, {t, comparing, coords, layer, depth_ref, offset}, f32, depth}}},
  {Builtin::texture_sample_compare_level, "textureSampleCompareLevel", lookup,
   "Like textureSampleCompare, but at mip level 0, so that it works anywhere.",
   {{just_f32, {t, comparing, coords, layer, depth_ref, offset}, f32, depth}}},
  {Builtin::texture_sample_grad, "textureSampleGrad", lookup,
   "Samples at a mip level chosen from the given derivatives.",
   {{just_f32, {t, s, coords, layer, ddx, ddy, offset}, rgba, colour & ~line}}},
  {Builtin::texture_sample_level, "textureSampleLevel", lookup,
   "Samples at the given mip level, so that it works anywhere.",
   {{just_f32, {t, s, coords, layer, level, offset}, rgba, colour},
    {just_f32, {t, s, coords, layer, whole_level, offset}, f32, depth}}},
  {Builtin::texture_sample_base_clamp_to_edge, "textureSampleBaseClampToEdge", lookup,
   "Samples mip level 0, staying half a texel inside the edges.",
   {{just_f32, {t, s, coords}, rgba, textures(TextureKind::sampled, {d2}) | external}}},
  };
  // clang-format on
}

}  // namespace shadestep::table

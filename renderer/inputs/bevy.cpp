// Linking may rename a struct, so each is known by a member that no other has.

#include "renderer/inputs/bevy.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shadestep::guessing {
namespace {

struct BevyMember {
  std::string_view name;  // Empty for all the rest.
  Meaning meaning = Meaning::preset;
  std::array<double, 16> numbers{};
};

struct BevyStruct {
  std::string_view known_by;
  std::string_view guess;
  std::span<const BevyMember> members;
};

constexpr BevyMember bevy_view[] = {
    {"viewport", Meaning::viewport},
    {"main_pass_viewport", Meaning::viewport},
    {"frustum", Meaning::preset, {0, 0, 0, 1}},
    // Up to Bevy 0.13, `view` leads from the camera to the world.
    {"view", Meaning::inverse_view},
    {"inverse_view", Meaning::view},
};

constexpr BevyMember bevy_color_grading[] = {
    {"exposure"},
    {"hue"},
    {"lift"},
    {"midtone_range", Meaning::preset, {0.2, 0.7}},
    {"balance", Meaning::identity},
    {"", Meaning::one},
};

// The matrices are transposed, and the one for normals is packed into eight floats and one.
constexpr BevyMember bevy_mesh[] = {
    {"world_from_local", Meaning::identity},
    {"previous_world_from_local", Meaning::identity},
    {"model", Meaning::identity},
    {"previous_model", Meaning::identity},
    {"local_from_world_transpose_a", Meaning::preset, {1, 0, 0, 0, 1, 0, 0, 0}},
    {"local_from_world_transpose_b", Meaning::one},
    {"inverse_transpose_model_a", Meaning::preset, {1, 0, 0, 0, 1, 0, 0, 0}},
    {"inverse_transpose_model_b", Meaning::one},
    {"flags", Meaning::preset, {0x1p31}},  // It is not mirrored.
    {""},
};

constexpr BevyMember bevy_lights[] = {
    {"ambient_color", Meaning::preset, {0.2, 0.2, 0.24, 1}},
    {"cluster_dimensions", Meaning::one},
    {"n_directional_lights", Meaning::one},
    {""},
};

// The view's exposure is guessed as 1, so this is daylight once it is exposed.
constexpr BevyMember bevy_directional_light[] = {
    {"color", Meaning::preset, {4, 4, 4, 1}},
    {"direction_to_light", Meaning::light_direction},
    {"num_cascades", Meaning::one},
    {""},
};

constexpr BevyMember bevy_standard_material[] = {
    {"base_color", Meaning::color},
    {"attenuation_color", Meaning::one},
    {"attenuation_distance", Meaning::one},
    {"uv_transform", Meaning::identity},
    {"reflectance", Meaning::half},
    {"perceptual_roughness", Meaning::half},
    {"clearcoat_perceptual_roughness", Meaning::half},
    {"alpha_cutoff", Meaning::half},
    {"ior", Meaning::preset, {1.5}},
    {"anisotropy_rotation", Meaning::preset, {1, 0}},
    {"parallax_depth_scale", Meaning::small},
    {"max_parallax_layer_count", Meaning::preset, {16}},
    {"max_relief_mapping_search_steps", Meaning::preset, {5}},
    {"lightmap_exposure", Meaning::one},
    {"deferred_lighting_pass_id", Meaning::one},
    {""},
};

constexpr BevyMember bevy_transparent_fragment[] = {{"next", Meaning::preset, {0xffffffffU}}};

constexpr BevyMember bevy_nothing[] = {{""}};

constexpr BevyStruct bevy_structs[] = {
    {"unjittered_clip_from_world", "view of the whole picture", bevy_view},
    {"unjittered_view_proj", "view of the whole picture", bevy_view},
    {"post_saturation", "colour grading that changes nothing", bevy_color_grading},
    {"local_from_world_transpose_a", "mesh at the origin", bevy_mesh},
    {"inverse_transpose_model_a", "mesh at the origin", bevy_mesh},
    {"n_directional_lights", "lights: one sun and some ambient light", bevy_lights},
    {"cascades_overlap_proportion", "sun, with no shadows", bevy_directional_light},
    {"max_relief_mapping_search_steps", "standard material, opaque and with no textures",
     bevy_standard_material},
    {"depth_alpha", "list of transparent fragments, which ends here", bevy_transparent_fragment},
    {"reflection_probe_count", "light probes, of which there are none", bevy_nothing},
};

constexpr BevyStruct bevy_clusters{"", "light clusters, which are empty", bevy_nothing};

const BevyStruct* bevy_struct_of(const Column& column) {
  if (column.key.ends_with(".data[]") || column.key.ends_with(".data[][]")) {
    return column.naming.matches("^cluster* ^offsets|lists") ? &bevy_clusters : nullptr;
  }
  // Bevy's are small, and searching a huge struct for each of its members would be slow.
  constexpr size_t most_members = 64;
  if (!column.owner || column.owner.members().size() > most_members) {
    return nullptr;
  }
  const auto* found = std::ranges::find_if(bevy_structs, [&](const BevyStruct& candidate) {
    return std::ranges::count(column.owner.members(), candidate.known_by, &Member::name) != 0;
  });
  return found == std::end(bevy_structs) ? nullptr : found;
}

}  // namespace

bool guess_as_bevy(Column& column) {
  const BevyStruct* owner = bevy_struct_of(column);
  if (owner == nullptr) {
    return false;
  }
  const auto member = std::ranges::find_if(owner->members, [&](const BevyMember& candidate) {
    return candidate.name.empty() || candidate.name == column.member;
  });
  if (member == owner->members.end()) {
    return false;
  }
  column.meaning = member->meaning;
  column.preset = member->numbers;
  column.guess = fmt::format("As in Bevy's {}.", owner->guess);
  return true;
}

}  // namespace shadestep::guessing

// What Bevy defines for an opaque mesh material on a desktop, with every setting at its default.
// Those that ask for binding arrays are left unset.

#include <algorithm>
#include <array>

#include "compiler/link/bevy.h"
#include "compiler/syntax/lexer.h"

namespace shadestep::linking {
namespace {

// A flag's value is empty, and null leaves it unset.
struct BevyDefinition {
  const char* name;
  const char* in_3d = "";
  const char* in_2d = in_3d;
};

constexpr auto usual_in_bevy = std::to_array<BevyDefinition>({
    {"MESH_PIPELINE", "", nullptr},
    {"VERTEX_OUTPUT_INSTANCE_INDEX", "", nullptr},
    {"VERTEX_POSITIONS"},
    {"VERTEX_NORMALS"},
    {"VERTEX_UVS"},
    {"VERTEX_UVS_A", "", nullptr},
    {"VIEW_PROJECTION_PERSPECTIVE", "", nullptr},
    {"MULTISAMPLED", "", nullptr},
    {"TONEMAP_IN_SHADER"},
    {"TONEMAP_METHOD_TONY_MC_MAPFACE", "", nullptr},
    {"TONEMAP_METHOD_NONE", nullptr, ""},
    {"DEBAND_DITHER", "", nullptr},
    {"SHADOW_FILTER_METHOD_GAUSSIAN", "", nullptr},
    {"MATERIAL_BIND_GROUP", "3", "2"},
    {"TONEMAPPING_LUT_TEXTURE_BINDING_INDEX", "18", "2"},
    {"TONEMAPPING_LUT_SAMPLER_BINDING_INDEX", "19", "3"},
    {"MAX_DIRECTIONAL_LIGHTS", "10"},
    {"MAX_CASCADES_PER_LIGHT", "4"},
    {"MAX_RECT_LIGHTS", "8"},
    {"SCREEN_SPACE_SPECULAR_TRANSMISSION_BLUR_TAPS", "8"},
    {"AVAILABLE_STORAGE_BUFFER_BINDINGS", "8"},
    // WESL's conditions cannot compare.
    {"AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_3"},
    {"AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_6"},
    // Of ambient occlusion, box shadows, order-independent transparency and Solari.
    {"SLICE_COUNT", "3"},
    {"SAMPLES_PER_SLICE_SIDE", "3"},
    {"SHADOW_SAMPLES", "4"},
    {"LAYER_COUNT", "8"},
    {"SORTED_FRAGMENT_MAX_COUNT", "8"},
    {"WORLD_CACHE_SIZE", "1048576"},
    // Mip levels are generated for any format. This is the one for HDR.
    {"TEXTURE_FORMAT", "rgba16float"},
});

bool names_2d_module(std::string_view text) {
  if (std::min(text.find("sprite"), text.find("mesh2d")) == std::string::npos) {
    return false;
  }
  NameTable names;
  return std::ranges::any_of(tokenize(text, names), [&](const Token& token) {
    const std::string_view word = text.substr(token.span.begin, token.span.size());
    return word.starts_with("bevy_sprite") || word.starts_with("mesh2d") ||
           word == "sprite_view_bindings";
  });
}

}  // namespace

std::map<std::string, UsedDefinition> bevy_definitions(std::string_view own_text) {
  const bool is_2d = names_2d_module(own_text);
  std::map<std::string, UsedDefinition> definitions;
  for (const BevyDefinition& usual : usual_in_bevy) {
    if (const char* value = is_2d ? usual.in_2d : usual.in_3d) {
      definitions[usual.name] = {.name = usual.name,
                                 .value = value,
                                 .from = UsedDefinition::From::built_in,
                                 .is_flag = *value == '\0'};
    }
  }
  return definitions;
}

}  // namespace shadestep::linking

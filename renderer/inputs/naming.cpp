// The tables of conventions. In each, the first rule that fits wins; words.h explains the patterns.

#include "renderer/inputs/naming.h"

#include <algorithm>
#include <span>

namespace shadestep::guessing {
namespace {

using enum Meaning;

// The types that a rule is for: floats and integers of one to four components.
enum Shapes : uint16_t {
  f1 = 1,
  f2 = 2,
  f3 = 4,
  f4 = 8,
  i1 = 16,
  i2 = 32,
  i3 = 64,
  i4 = 128,
  floats = f1 | f2 | f3 | f4,
  ints = i1 | i2 | i3 | i4,
  float_vectors = f2 | f3 | f4,
  scalars = f1 | i1,
  vectors = float_vectors | i2 | i3 | i4,
  any = floats | ints,
};

struct Rule {
  unsigned shapes;
  std::string_view pattern;
  Meaning meaning;
};

constexpr Rule element_rules[] = {
    {any, "pad*|unused|reserved", zero},
    {f3 | f4, "^light* pos*", light_position},
    {float_vectors, "pos*|center|centre|translation|location", scattered},
    {float_vectors, "offset !tex*|uv", scattered},
    {f4, "rotation|orientation|quat*", no_rotation},
    {float_vectors, "v|vel*|force|accel*|speed", velocity},
    {f3 | f4 | i1, "color|colors|colour*|tint|albedo|palette !index|id|count", color},
    {ints, "indices|index|indexes|id|ids|prefix|next|parent", index},
    {ints, "offset*|start|first|type|flags|table", zero},
    {ints, "count|counts|num", one},
    {i1, "^cell*|alive|state|board|current", coin},
    {floats, "^light* range|radius", large},
    {floats, "scale ~offset|translation|center|centre !tex*|uv", sprite_size},
    {f1, "intensity|scale|mass|density|life*|power", one},
    {float_vectors, "tex*|uv offset|min", zero},
    {float_vectors, "tex*|uv extent|size|scale", one},
    {floats, "size|radius", sprite_size},
    {f3 | f4, "dir*|normal*|axis", light_direction},
    {f3 | f4, "min", lower_bound},
    {f3 | f4, "max", upper_bound},
    {f4, "viewport|rect*", rectangle},
    {f4 | i4, "bbox|aabb|bounds", rectangle},
};

constexpr Rule member_rules[] = {
    {any, "pad*|unused|reserved", zero},
    {f1, "dt|delta|deltatime|timestep", delta_time},
    {f1, "time step", delta_time},
    {any, "time|t|elapsed|seconds|now !life|scale|factor|speed", time},
    {scalars, "frame|tick !rate|width|height", frame},
    {vectors, "mouse|cursor|pointer|pick|touch", mouse},
    {floats, "texel|pixel size", texel_size},
    {f2, "inv*|rcp resolution|size|screen", texel_size},
    {vectors, "resolution|res", resolution},
    {f4, "viewport|rect*", rectangle},
    {vectors, "screen|canvas|viewport|window|output|target|image|frame* size|dim*|params|extent",
     resolution},
    {f2, "screen|canvas|viewport|window", resolution},
    {scalars, "grid*|cells|rows|cols|columns|board !scale|spacing", grid_size},
    {scalars, "width !line|edge|stroke|border|block|tile|outline", width},
    {scalars, "height !line|block|tile|max|min|scale", height},
    {f1, "texture|tex|map|viewport|screen|image size", width},
    {f1, "aspect", aspect},
    {f1, "fog start|near|begin|min", one},
    {f1, "fog end|far|max|distance", large},
    {f1, "near|znear !stiff*|density", near},
    {f1, "far|zfar", far},
    {f1, "fov*", field_of_view},
    {f3 | f4, "^light*|sun|lamp pos*", light_position},
    {f3 | f4, "^cam*|view*|eye target|focus", camera_target},
    {f3 | f4, "look|lookat !dir*", camera_target},
    {f3 | f4, "^cam*|view*|eye pos*|origin", camera_position},
    {f3 | f4, "eye", camera_position},
    {f3 | f4, "right", camera_right},
    {f3 | f4, "up", camera_up},
    {f3 | f4, "forward|front", camera_forward},
    {f3 | f4, "^cam*|view dir*", camera_forward},
    {floats, "ambient|emissi*|fog !params", dim_color},
    {f3 | f4, "^light*|sun color*|colour*|diffuse", one},
    {f3 | f4, "color*|colour*|col|tint|albedo|diffuse|specular|background|rgb*", color},
    {float_vectors, "dir*|axis|normal|sun|light", light_direction},
    {f4, "rotation|orientation|quat*", no_rotation},
    {f4, "st|tiling", scale_and_offset},
    {any, "seed|random|noise !scale", random},
    {scalars, "max iter*|steps", many},
    {i1, "max !bounces|depth", count},
    {i1, "m|n|k ~m ~n", grid_size},
    {vectors, "^matrix|tensor size|shape|dim*", grid_size},
    {i1, "iter*|steps|samples|octaves|bounces|layers|filter|kernel|radius|taps", large},
    {i1, "count|num|n|len|length|total", count},
    {i1, "stride", stride},
    {any, "offset*|bias|start|first|mode|flag*|debug|index|id|flip|origin|translat*|center|centre",
     zero},
    {float_vectors, "pos*", zero},
    {i1, "workgroup|wg|block|group|tile", large},
    {i2 | i3 | i4, "size|dim*|extent|grid", grid_size},
    {f3, "box|grid size", grid_size},
    {i1, "size|dim", cell_pixels},
    {f1, "size ~resolution !cell|grid", cell_pixels},
    {f1, "sphere|particle|point|sprite size|radius", sprite_size},
    {vectors, "min", lower_bound},
    {vectors, "max", upper_bound},
    {f3 | f4, "gravity|force*|wind|vel*", velocity},
    {floats, "threshold|cutoff|rough*|metal*|mix|blend|amount|progress|ratio", half},
    {floats, "range|shininess|exponent|layers|frequency|freq|max|multiplier|sigma", large},
    {floats, "epsilon|eps|distance|step|damping|friction|viscosity|quadratic", small},
    {floats,
     "scale*|intensity|strength|factor|exposure|gain|zoom|opacity|alpha|speed|size|radius|"
     "mass|density|gamma|bright*|contrast|power|thick*|half|weight*|"
     "saturation|illuminance|luminance|constant",
     one},
};

constexpr Rule attribute_rules[] = {
    {f2, "corner|quad", corner},
    {f3 | f4, "shadow", shadow_position},
    {f3 | f4, "light pos*", light_position},
    {f3 | f4, "view|cam*|eye pos* !world|frag", camera_position},
    {float_vectors, "bitan*|binormal*", bitangent},
    {float_vectors, "tan*", tangent},
    {float_vectors, "norm*|nrm|nor|n", normal},
    {f2, "iuv|pixel|texel", pixel},
    {f2, "frag coord*", pixel},
    {f2, "uv*|tex* 1|2|b|second*", second_uv},
    {float_vectors, "uv*|tex*|st", uv},
    {f3 | f4, "color*|colour*|col|tint|albedo|rgb*", vertex_color},
    {i1, "color|colour|col|rgba !index|id", vertex_color},
    {floats, "weight*", weights},
    {i1, "joint*|bone*", zero},
    {ints, "joint*|bone*", joints},
    {float_vectors, "offset|translation|center|centre", placed},
    {vectors, "pos*|vertex|vertices|xy|xyz|clip|ndc|point", position},
    {float_vectors, "vel*", velocity},
    {f3 | f4, "view|eye", to_camera},
    {f3 | f4, "dir*|ray", normal},
    {f2, "coord*", uv},
    {floats, "scale|alpha|opacity", one},
    {floats, "size|radius", sprite_size},
};

std::optional<Meaning> first_fit(std::span<const Rule> rules, const Naming& naming, Type type) {
  const unsigned shape = (type.scalar().is_float() ? f1 : i1) << (type.count() - 1);
  const auto rule = std::ranges::find_if(
      rules, [&](const Rule& r) { return (r.shapes & shape) != 0 && naming.matches(r.pattern); });
  return rule == rules.end() ? std::nullopt : std::optional(rule->meaning);
}

struct Transform {
  Meaning forwards;
  Meaning backwards;
  Spaces spaces;
};

constexpr Transform transforms[] = {
    {model, inverse_model, {.model = true}},
    {view, inverse_view, {.view = true}},
    {projection, inverse_projection, {.projection = true}},
    {model_view, inverse_model_view, {.model = true, .view = true}},
    {view_projection, inverse_view_projection, {.view = true, .projection = true}},
    {model_view_projection, inverse_model_view_projection, {true, true, true}},
};

// For a name such as `worldToClip` or `view_from_world`: how many of model, view and projection
// have been applied in the space that these words name.
std::optional<int> space_number(Words words) {
  constexpr std::string_view in_order[] = {"object|local|model", "world", "view|camera|eye",
                                           "clip|ndc|screen"};
  const Naming naming{std::move(words)};
  const auto* space = std::ranges::find_if(in_order, [&](auto p) { return naming.matches(p); });
  return space == std::end(in_order) ? std::nullopt
                                     : std::optional(static_cast<int>(space - in_order));
}

Spaces named_spaces(const Naming& naming) {
  const auto link = std::ranges::find_if(
      naming.own, [](const std::string& word) { return word == "to" || word == "from"; });
  const std::optional<int> left = space_number({naming.own.begin(), link});
  const std::optional<int> right = space_number({link, naming.own.end()});
  if (left && right) {
    const auto crosses = [&](int border) { return (*left < border) != (*right < border); };
    return {crosses(1), crosses(2), crosses(3), (*left > *right) == (*link == "to")};
  }
  return {naming.matches("model*|world*|object|instance*|m|mv|mvp|wvp"),
          naming.matches("view*|modelview*|v|mv|vp|pv|mvp|wvp"),
          naming.matches("proj*|viewproj*|persp*|ortho*|p|vp|pv|mvp|wvp"),
          naming.matches("inv*|mi")};
}

// A light has its view and its projection apart only in a shader that mentions both.
Meaning light_matrix_meaning(const Naming& naming, Spaces spaces) {
  if (spaces.model && naming.matches("!light*|shadow* !view*|proj*|mv|mvp|wvp|clip")) {
    return model;
  }
  if (spaces.view && !spaces.projection && naming.matches("~proj*")) {
    return spaces.model ? light_model_view : light_view;
  }
  if (spaces.projection && !spaces.view && !spaces.model && naming.matches("~view")) {
    return light_projection;
  }
  return spaces.model && spaces.projection ? light_model_view_projection : light_view_projection;
}

std::optional<Meaning> matrix_meaning(const Naming& naming, Type type) {
  if (type.count() < 3 || type.rows() < 3 ||
      naming.matches("normal*|joint*|bone*|bind|skin*|tex*|uv|color|colour")) {
    return identity;
  }
  const Spaces spaces = named_spaces(naming);
  if (naming.matches("^light*|shadow*")) {
    return light_matrix_meaning(naming, spaces);
  }
  if (spaces.inverse && spaces.projection && naming.matches("dir*|sky*")) {
    return inverse_sky;
  }
  // The chain has no gaps: model and projection imply view.
  const bool has_view = spaces.view || (spaces.model && spaces.projection);
  for (const Transform& transform : transforms) {
    if (transform.spaces.model == spaces.model && transform.spaces.view == has_view &&
        transform.spaces.projection == spaces.projection) {
      return spaces.inverse ? transform.backwards : transform.forwards;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Meaning> member_meaning(const Naming& naming, Type type, bool in_array) {
  if (type.is(TypeKind::matrix)) {
    return matrix_meaning(naming, type);
  }
  return in_array ? first_fit(element_rules, naming, type) : first_fit(member_rules, naming, type);
}

std::optional<Meaning> attribute_meaning(const Naming& naming, Type type) {
  return first_fit(attribute_rules, naming, type);
}

std::optional<Pattern> texture_pattern(const Naming& naming) {
  constexpr std::pair<std::string_view, Pattern> rules[] = {
      {"normal*|n|nrm|bump", Pattern::normals},
      {"depth|shadow*|height*|thickness", Pattern::depth},
      {"env*|sky*|panorama|equirect*|irradiance", Pattern::sky},
      {"noise|random", Pattern::noise},
      {"emissi*", Pattern::black},
      {"occlusion|ao|ssao", Pattern::white},
  };
  for (const auto& [words, pattern] : rules) {
    if (naming.matches(words)) {
      return pattern;
    }
  }
  return std::nullopt;
}

Spaces spaces_of(Meaning matrix) {
  for (const Transform& transform : transforms) {
    if (matrix == transform.forwards || matrix == transform.backwards) {
      Spaces spaces = transform.spaces;
      spaces.inverse = matrix == transform.backwards;
      return spaces;
    }
  }
  return matrix >= light_view_projection && is_matrix(matrix)
             ? Spaces{matrix >= light_model_view, matrix != light_projection,
                      matrix != light_view && matrix != light_model_view}
             : Spaces{};
}

}  // namespace shadestep::guessing

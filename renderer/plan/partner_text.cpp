#include "renderer/plan/partner_text.h"

#include <fmt/format.h>

#include "renderer/inputs/naming.h"
#include "renderer/inputs/stages.h"
#include "renderer/inputs/words.h"

namespace shadestep {
namespace {

using namespace guessing;

// An f16 crosses between stages as an f32.
std::string type_text(Type type) {
  const Type scalar = type.scalar().is_float() ? Store::basic(TypeKind::f32) : type.scalar();
  return Store::vector(scalar, type.count()).name();
}

struct OutputColour {
  Meaning meaning;
  std::string_view colour;  // From `v`, a vec3f.
};

// The best first. The last serves for anything else.
constexpr OutputColour showings[] = {
    {Meaning::vertex_color, "v"},
    {Meaning::normal, "0.5 + 0.5 * normalize(v)"},
    {Meaning::uv,
     "vec3f(fract(v.xy), 0.6) * (1 - 0.25 * f32(i32(floor(v.x * 8) + floor(v.y * 8)) & 1))"},
    {Meaning::zero, "0.5 + 0.5 * sin(v * 2 + vec3f(0, 1, 2))"},
};

size_t rank(const Varying& output) {
  const std::optional<Meaning> meaning = attribute_meaning({words_of(output.name)}, output.type);
  size_t place = 0;
  while (place + 1 < std::size(showings) && showings[place].meaning != meaning) {
    ++place;
  }
  return place;
}

}  // namespace

// A generated vertex stage only passes its attributes on. So the fragment stage's inputs are
// guessed, shown and set as attributes are, and no binding of the user's is in the way.
std::string vertex_stage_for(const Interface& fragment) {
  std::string members;
  std::string parameters;
  std::string arguments;
  size_t nth = 0;
  for (const Varying& input : fragment.inputs) {
    if (input.location) {
      const std::string type = type_text(input.type);
      members +=
          fmt::format("  @location({}) {}value{}: {},\n", *input.location,
                      input.type.scalar().is_float() ? "" : "@interpolate(flat) ", nth, type);
      parameters += fmt::format("  @location({}) value{}: {},\n", passed_location(nth), nth, type);
      arguments += fmt::format(", value{}", nth++);
    }
  }
  return fmt::format(R"(struct Passed {{
  @builtin(position) position: vec4f,
{}}}

@vertex
fn generated(
  @location({}) position: vec4f,
{}) -> Passed {{
  return Passed(position{});
}}
)",
                     members, clip_position_location, parameters, arguments);
}

// It shows the most telling of the vertex stage's outputs, shaded by each triangle's slope.
std::string fragment_stage_for(const Interface& vertex) {
  const Varying* best = nullptr;
  for (const Varying& output : vertex.outputs) {
    if (output.location && output.type.scalar().is_float() &&
        (best == nullptr || rank(output) < rank(*best))) {
      best = &output;
    }
  }
  constexpr std::string_view as_three[] = {"vec3f(shown)", "vec3f(shown, 0)", "shown", "shown.xyz"};
  const std::string parameter =
      best == nullptr
          ? ""
          : fmt::format(", @location({}) shown: {}", *best->location, type_text(best->type));
  return fmt::format(R"(@fragment
fn generated(@builtin(position) position: vec4f{}) -> @location(0) vec4f {{
  let v = {};
  let away = log(position.w);
  let slope = normalize(vec3f(dpdx(away), dpdy(away), 0.002));
  let light = 0.75 + 0.25 * dot(slope, vec3f(0.5, 0.7, 0.5));
  return vec4f(light * ({}), 1);
}}
)",
                     parameter,
                     best == nullptr ? "position.xyx / 256" : as_three[best->type.count() - 1],
                     showings[best == nullptr ? std::size(showings) - 1 : rank(*best)].colour);
}

}  // namespace shadestep

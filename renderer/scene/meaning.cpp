// The names of the meanings, for scene files and for people.

#include "renderer/scene/meaning.h"

#include <algorithm>
#include <array>

namespace shadestep {
namespace {

struct Names {
  std::string_view spelling;
  std::string_view description;
};

constexpr auto names = std::to_array<Names>({
    {"zero", "something that starts at 0"},
    {"small", "a small amount"},
    {"half", "a fraction"},
    {"one", "a scale"},
    {"large", "a range, an exponent or a number of steps"},
    {"many", "a limit on steps"},
    {"count", "the length of an array"},
    {"grid-size", "the size of a grid"},
    {"stride", "the stride of packed vertices"},
    {"cell-pixels", "a size in pixels"},
    {"sprite-size", "the size of a sprite"},
    {"lower-bound", "a lower bound"},
    {"upper-bound", "an upper bound"},
    {"rectangle", "a rectangle"},
    {"scale-and-offset", "a texture's scale and offset"},
    {"color", "a colour"},
    {"dim-color", "ambient or emitted light"},
    {"light-position", "a light's position"},
    {"light-direction", "a direction, such as towards a light"},
    {"light-travel", "the direction in which light travels"},
    {"no-rotation", "a rotation"},
    {"preset", "a member with a usual value in its engine"},
    {"index", "an index"},
    {"random", "random data"},
    {"coin", "cells that are on or off"},
    {"scattered", "a particle's position"},
    {"placed", "an instance's position"},
    {"velocity", "a velocity"},
    {"time", "the time"},
    {"delta-time", "the time between frames"},
    {"frame", "the frame's number"},
    {"repeat", "the number of a repeated call's run"},
    {"mouse", "the mouse's position"},
    {"mouse-down", "whether the mouse's button is held"},
    {"resolution", "the picture's size"},
    {"viewport", "the picture's corner and size"},
    {"width", "the picture's width"},
    {"height", "the picture's height"},
    {"aspect", "the picture's aspect ratio"},
    {"texel-size", "the size of one pixel"},
    {"near", "the near plane"},
    {"far", "the far plane"},
    {"field-of-view", "the field of view"},
    {"camera-position", "the camera's position"},
    {"camera-target", "what the camera looks at"},
    {"camera-right", "the camera's right"},
    {"camera-up", "the camera's up"},
    {"camera-forward", "the camera's direction"},
    {"identity", "a matrix that can leave things as they are"},
    {"model", "a model matrix"},
    {"view", "a view matrix"},
    {"projection", "a projection matrix"},
    {"model-view", "a model-view matrix"},
    {"view-projection", "a view-projection matrix"},
    {"model-view-projection", "a model-view-projection matrix"},
    {"inverse-model", "an inverse model matrix"},
    {"inverse-view", "an inverse view matrix"},
    {"inverse-projection", "an inverse projection matrix"},
    {"inverse-model-view", "an inverse model-view matrix"},
    {"inverse-view-projection", "an inverse view-projection matrix"},
    {"inverse-model-view-projection", "an inverse model-view-projection matrix"},
    {"inverse-sky", "a matrix from the screen to view directions"},
    {"light-view-projection", "a light's view-projection matrix"},
    {"light-view", "a light's view matrix"},
    {"light-projection", "a light's projection matrix"},
    {"light-model-view", "a light's model-view matrix"},
    {"light-model-view-projection", "a light's model-view-projection matrix"},
    {"position", "a vertex's position"},
    {"corner", "a sprite's corner"},
    {"normal", "a normal"},
    {"tangent", "a tangent"},
    {"bitangent", "a bitangent"},
    {"uv", "texture coordinates"},
    {"pixel", "a position in pixels"},
    {"vertex-color", "a vertex's colour"},
    {"weights", "joint weights"},
    {"joints", "a vertex's joints"},
    {"second-uv", "a second set of texture coordinates"},
    {"clip-position", "a position in clip space"},
    {"shadow-position", "a position in a shadow map"},
    {"to-camera", "the direction to the camera"},
});
static_assert(names.size() == static_cast<size_t>(Meaning::to_camera) + 1);

constexpr auto all_spellings = [] {
  std::array<std::string_view, names.size()> all;
  std::ranges::transform(names, all.begin(), &Names::spelling);
  return all;
}();

}  // namespace

Spellings spellings(Meaning) { return all_spellings; }

std::string_view description(Meaning meaning) {
  return names[static_cast<size_t>(meaning)].description;
}

}  // namespace shadestep

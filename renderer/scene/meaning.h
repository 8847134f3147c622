// What an input stands for. Its name suggests a meaning, a scene can choose another, and the value
// follows from the meaning.

#pragma once

#include <cstdint>
#include <string_view>

#include "compiler/tree/enums.h"

namespace shadestep {

// The order matters: the groups are told apart by their first and last members.
enum class Meaning : uint8_t {
  // Plain numbers.
  zero,
  small,
  half,
  one,
  large,
  many,
  count,
  grid_size,
  stride,
  cell_pixels,
  sprite_size,
  lower_bound,
  upper_bound,
  rectangle,
  scale_and_offset,
  color,
  dim_color,
  light_position,
  light_direction,
  light_travel,
  no_rotation,
  preset,
  // Different for each element of an array, or each instance.
  index,
  random,
  coin,
  scattered,
  placed,
  velocity,
  // Live.
  time,
  delta_time,
  frame,
  repeat,
  mouse,
  mouse_down,
  resolution,
  viewport,
  width,
  height,
  aspect,
  texel_size,
  // From the camera.
  near,
  far,
  field_of_view,
  camera_position,
  camera_target,
  camera_right,
  camera_up,
  camera_forward,
  identity,
  model,
  view,
  projection,
  model_view,
  view_projection,
  model_view_projection,
  inverse_model,
  inverse_view,
  inverse_projection,
  inverse_model_view,
  inverse_view_projection,
  inverse_model_view_projection,
  inverse_sky,
  light_view_projection,
  light_view,
  light_projection,
  light_model_view,
  light_model_view_projection,
  // From the mesh.
  position,
  corner,
  normal,
  tangent,
  bitangent,
  uv,
  pixel,
  vertex_color,
  weights,
  joints,
  second_uv,
  clip_position,
  shadow_position,
  to_camera,
};
// As a scene file has them: `view-projection`.
Spellings spellings(Meaning);
// It completes "Named like ...".
std::string_view description(Meaning meaning);

constexpr bool is_live(Meaning m) { return m >= Meaning::time && m <= Meaning::texel_size; }
constexpr bool is_from_camera(Meaning m) { return m >= Meaning::near && m < Meaning::position; }
constexpr bool is_matrix(Meaning m) { return m >= Meaning::identity && m < Meaning::position; }
constexpr bool is_from_mesh(Meaning m) { return m >= Meaning::position; }

}  // namespace shadestep

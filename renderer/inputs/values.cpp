// One small world that all guesses agree on: a mesh at the origin, a light above and in front of
// it, and a camera that orbits it.

#include "renderer/inputs/values.h"
#include "renderer/scene/mesh_file.h"

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <glm/packing.hpp>
#include <numbers>

namespace shadestep::guessing {
namespace {

using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Mat4 = glm::dmat4;
using enum Meaning;

constexpr double near_plane = 0.1;
constexpr double far_plane = 20;
constexpr Vec3 lamp{0.2, 1.0, 1.3};
constexpr Vec3 palette[] = {{0.95, 0.55, 0.2}, {0.25, 0.6, 0.95}, {0.4, 0.85, 0.45},
                            {0.9, 0.35, 0.55}, {0.95, 0.85, 0.3}, {0.65, 0.45, 0.95},
                            {0.3, 0.85, 0.85}};

Vec3 vec(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

template <typename T>
Vec4 vec(const std::array<T, 4>& v) {
  return {v[0], v[1], v[2], v[3]};
}

Vec4 colour_of_place(Vec4 at) { return {Vec3(0.55) + 0.45 * Vec3(at.x, at.y, at.z - at.x), 1}; }

Vec4 random_vector(const Which& which) {
  Vec4 numbers;
  for (int i = 0; i < 4; ++i) {
    numbers[i] = random_fraction(which.element, which.salt, static_cast<uint32_t>(i));
  }
  return numbers;
}

// Instances stand in a square that faces the camera. The fourth component is their scale.
Vec4 place_in_grid(const Which& which) {
  if (which.elements <= 1) {
    return {0, 0, 0, 1};
  }
  const double side = std::ceil(std::sqrt(which.elements));
  const double rows = std::ceil(which.elements / side);
  const double column = std::fmod(which.element, side);
  const double row = std::floor(which.element / side);
  return Vec4(2 * column - side + 1, rows - 1 - 2 * row, 0, 0.9) * (1.1 / side);
}

// From the world in which a mesh has been centred and scaled, to that of its own units.
Mat4 to_own_units(const MeshChoice& mesh) {
  return mesh.contents && mesh.own_units
             ? glm::scale(glm::translate(Mat4(1), vec(mesh.contents->bounds.centre)),
                          Vec3(1.0 / mesh.contents->bounds.scale))
             : Mat4(1);
}

}  // namespace

struct Values::State {
  Scene scene;
  ValueBasis basis;
  double wide = scene.size[0];
  double high = scene.size[1];
  Mat4 to_world = to_own_units(scene.mesh);
  Mat4 from_world = glm::inverse(to_world);
  double unit = to_world[0][0];
  Vec3 target{};
  Vec3 eye{};
  Mat4 to_view{};
  Mat4 to_clip{};
  Mat4 world_to_clip{};
  std::array<double, 16> numbers{};

  void aim_camera() {
    const Camera& camera = scene.camera;
    target = to_world * Vec4(camera.target[0], camera.target[1], camera.target[2], 1);
    Mat4 orbit = glm::translate(Mat4(1), target);
    orbit = glm::rotate(orbit, glm::radians(camera.yaw), Vec3(0, 1, 0));
    orbit = glm::rotate(orbit, glm::radians(-camera.pitch), Vec3(1, 0, 0));
    orbit = glm::translate(orbit, Vec3(0, 0, camera.distance * unit));
    eye = orbit[3];
    to_view = glm::inverse(orbit);
    to_clip = glm::perspectiveRH_ZO(glm::radians(camera.field_of_view), wide / high,
                                    near_plane * unit, far_distance());
    world_to_clip = to_clip * to_view;
  }

  double far_distance() const { return std::max(far_plane, 4 * scene.camera.distance) * unit; }

  Mat4 model_matrix(const Which& which) const {
    const Vec4 place = place_in_grid(which);
    return which.elements <= 1
               ? Mat4(1)
               : to_world * glm::scale(glm::translate(Mat4(1), Vec3(place)), Vec3(place.w)) *
                     from_world;
  }

  Mat4 to_light_view() const {
    return glm::lookAtRH(Vec3(to_world * Vec4(lamp, 1)), Vec3(to_world[3]), Vec3(0, 1, 0));
  }
  Mat4 to_light_clip() const {
    return glm::orthoRH_ZO(-1.6 * unit, 1.6 * unit, -1.6 * unit, 1.6 * unit, -unit, 4 * unit);
  }
  Mat4 light_matrix() const { return to_light_clip() * to_light_view(); }

  Mat4 matrix(Meaning meaning, const Which& which) const {
    switch (meaning) {
      case model:
        return model_matrix(which);
      case view:
        return to_view;
      case projection:
        return to_clip;
      case model_view:
        return to_view * model_matrix(which);
      case view_projection:
        return world_to_clip;
      case model_view_projection:
        return world_to_clip * model_matrix(which);
      case inverse_model:
        return glm::inverse(matrix(model, which));
      case inverse_view:
        return glm::inverse(to_view);
      case inverse_projection:
        return glm::inverse(to_clip);
      case inverse_model_view:
        return glm::inverse(matrix(model_view, which));
      case inverse_view_projection:
        return glm::inverse(world_to_clip);
      case inverse_model_view_projection:
        return glm::inverse(matrix(model_view_projection, which));
      case inverse_sky:
        return glm::inverse(to_clip * Mat4(glm::dmat3(to_view)));
      case light_view_projection:
        return light_matrix();
      case light_view:
        return to_light_view();
      case light_projection:
        return to_light_clip();
      case light_model_view:
        return to_light_view() * model_matrix(which);
      case light_model_view_projection:
        return light_matrix() * model_matrix(which);
      default:
        return Mat4(1);
    }
  }

  Vec4 from_mesh(Meaning meaning, bool integer, const Which& which) const {
    const MeshVertex& vertex = (*basis.mesh)[which.element % basis.mesh->size()];
    const Vec3 at = vec(vertex.position);
    const Vec4 coordinates(vertex.uv[0], vertex.uv[1], 0, 1);
    switch (meaning) {
      case position:
        if (integer) {
          return coordinates;
        }
        if (basis.file && scene.mesh.own_units) {
          return {at, 1};
        }
        // With no camera, the mesh is pressed into the depths that are not clipped.
        return basis.flat
                   ? Vec4(at.x * basis.mesh_scale, at.y * basis.mesh_scale, 0.5 - 0.25 * at.z, 1)
                   : Vec4(at * basis.mesh_scale, 1);
      case corner:
        return {at, 1};
      case normal:
        return {vec(vertex.normal), 0};
      case tangent:
        return {vec(vertex.tangent), vertex.handedness};
      case bitangent:
        return {glm::cross(vec(vertex.normal), vec(vertex.tangent)) * double{vertex.handedness}, 0};
      case pixel:
        return coordinates * Vec4(wide, high, 1, 1);
      case vertex_color:
        return basis.file && basis.file->has_colors ? vec(vertex.color)
                                                    : colour_of_place(from_world * Vec4(at, 1));
      case weights:
        return vec(vertex.weights);
      case joints:
        return vec(vertex.joints);
      case second_uv:
        return basis.file && basis.file->has_second_uv
                   ? Vec4(vertex.second_uv[0], vertex.second_uv[1], 0, 1)
                   : coordinates;
      case clip_position:
        // The screen's triangle is drawn in a viewport of twice the picture's size.
        return basis.flat ? Vec4((at.x - 1) / 2, (at.y + 1) / 2, 0.5, 1)
                          : world_to_clip * Vec4(at, 1);
      case shadow_position:
        return light_matrix() * Vec4(at, 1) * Vec4(0.5, -0.5, 1, 1) + Vec4(0.5, 0.5, 0, 0);
      case to_camera:
        return {eye - at, 0};
      default:
        return coordinates;
    }
  }

  Vec4 live(Meaning meaning) const {
    const Clock& clock = scene.clock;
    const double down = clock.mouse_down ? 1 : 0;
    const double x = clock.mouse[0] * wide;
    const double y = clock.mouse[1] * high;
    switch (meaning) {
      case time:
        return Vec4(clock.time);
      case delta_time:
        return Vec4(clock.delta_time);
      case frame:
        return Vec4(clock.frame);
      case repeat:
        return Vec4(scene.repeat);
      case mouse:
        return {x, y, x * down, y * down};
      case viewport:
        return {0, 0, wide, high};
      case mouse_down:
        return Vec4(down);
      case width:
        return Vec4(wide);
      case height:
        return Vec4(high);
      case aspect:
        return Vec4(wide / high);
      case texel_size:
        return {1 / wide, 1 / high, wide, high};
      default:
        return {wide, high, 1, 1};
    }
  }

  Vec4 plain(Meaning meaning, Type type, const Which& which) const {
    const bool integer = !type.scalar().is_float();
    const double turn = 2 * std::numbers::pi * which.element / std::max(which.elements, 1U);
    switch (meaning) {
      case small:
        return Vec4(0.1);
      case half:
        return Vec4(0.5);
      case one:
      case upper_bound:
        return Vec4(1);
      case large:
        return Vec4(8);
      case many:
        return Vec4(64);
      case count:
        return Vec4(which.elements);
      case grid_size:
        return Vec4(type.count() == 3 ? usual_volume_side : usual_grid_side);
      case stride:
        return Vec4(3);
      case cell_pixels:
        return Vec4(integer ? 16 : std::max(2.0, wide / 48));
      case sprite_size:
        return Vec4(0.15);
      case lower_bound:
        return Vec4(-1);
      case rectangle:
        return {0, 0, 1, 1};
      case scale_and_offset:
        return {1, 1, 0, 0};
      case color:
        return {palette[(which.salt + which.element) % std::size(palette)], 1};
      case dim_color:
        return {0.12, 0.12, 0.14, 1};
      case light_position:
        return to_world * glm::rotate(Mat4(1), turn, Vec3(0, 0, 1)) *
               Vec4(lamp * basis.light_scale, 1);
      case light_direction:
        return type.count() == 2 ? Vec4(1, 0, 0, 0) : Vec4(glm::normalize(lamp), 0);
      case light_travel:
        return {-glm::normalize(lamp), 0};
      case no_rotation:
        return {0, 0, 0, 1};
      case index:
        return Vec4(which.element);
      case random:
        return integer
                   ? glm::floor(random_vector(which) * (which.elements > 1 ? which.elements : 1e9))
                   : random_vector(which);
      case coin:
        return glm::round(random_vector(which));
      case scattered:
        return {Vec3(random_vector(which)) * 1.8 - 0.9, 1};
      case placed:
        return place_in_grid(which) * Vec4(unit, unit, unit, 1);
      case velocity:
        return {Vec3(random_vector(which)) * 0.4 - 0.2, 1};
      case near:
        return Vec4(near_plane * unit);
      case far:
        return Vec4(far_distance());
      case field_of_view:
        return Vec4(glm::radians(scene.camera.field_of_view));
      case camera_position:
        return {eye, 1};
      case camera_target:
        return {target, 1};
      case camera_right:
        return {Vec3(glm::transpose(to_view)[0]), 0};
      case camera_up:
        return {Vec3(glm::transpose(to_view)[1]), 0};
      case camera_forward:
        return {-Vec3(glm::transpose(to_view)[2]), 0};
      default:
        return Vec4(0);
    }
  }

  Vec4 counted_in_pixels(Meaning meaning, Vec4 value) const {
    if (meaning == sprite_size) {
      return value * std::min(wide, high) / 2.0;
    }
    if (meaning == position || meaning == scattered || meaning == placed) {
      return {(1 + value.x) * wide / 2, (1 - value.y) * high / 2, value.z, value.w};
    }
    return value;
  }

  Vec4 vector(Meaning meaning, Type type, Which which) const {
    if (is_live(meaning)) {
      return live(meaning);
    }
    if (is_matrix(meaning)) {
      return matrix(meaning, which)[static_cast<int>(which.column % 4)];
    }
    const bool integer = !type.scalar().is_float();
    Vec4 value = is_from_mesh(meaning) ? from_mesh(meaning, integer && !basis.in_pixels, which)
                                       : plain(meaning, type, which);
    if (meaning == scattered && basis.flat) {
      value.z = 0.5 - 0.25 * value.z;
    }
    if ((meaning == color || meaning == vertex_color) && type.is(TypeKind::u32)) {
      return Vec4(glm::packUnorm4x8(glm::vec4(value)));
    }
    return basis.in_pixels ? counted_in_pixels(meaning, value) : value;
  }
};

Values::Values(const Scene& scene, ValueBasis basis)
    : state_(std::make_unique<State>(State{scene, std::move(basis)})) {
  state_->aim_camera();
}

Values::~Values() = default;

std::span<const double> Values::of(Meaning meaning, Type type, const Which& which) {
  const bool has_columns = type.is(TypeKind::matrix);
  const uint32_t columns = has_columns ? type.count() : 1;
  const uint32_t rows = has_columns ? type.rows() : type.count();
  Which column = which;
  size_t count = 0;
  for (; column.column < which.column + columns; ++column.column, ++column.salt) {
    const Vec4 vector = state_->vector(meaning, type, column);
    for (uint32_t row = 0; row < rows; ++row) {
      // What rounding leaves of a matrix's zeros would only be noise to read.
      const double number = vector[static_cast<int>(row)];
      state_->numbers[count++] = std::abs(number) < 1e-12 ? 0 : number;
    }
  }
  return {state_->numbers.data(), count};
}

bool varies_by_element(Meaning meaning) {
  return (meaning >= index && meaning <= velocity) || meaning == color ||
         meaning == light_position || is_matrix(meaning) || is_from_mesh(meaning);
}

double random_fraction(uint32_t a, uint32_t b, uint32_t c) {
  uint64_t mixed = (uint64_t{a} << 32U | b) * 0x9e3779b97f4a7c15U + c;
  for (int round = 0; round < 3; ++round) {
    mixed = (mixed ^ mixed >> 29U) * 0xbf58476d1ce4e5b9U;
  }
  return static_cast<double>(mixed >> 40U) / (1U << 24U);
}

}  // namespace shadestep::guessing

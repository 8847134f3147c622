#include "renderer/scene/mesh_file.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "renderer/data/reading.h"

namespace shadestep {
namespace {

glm::vec3 vec(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

std::array<float, 3> unit_or(glm::vec3 v, std::array<float, 3> otherwise) {
  const float length = glm::length(v);
  return std::isnormal(length) ? std::array{v.x / length, v.y / length, v.z / length} : otherwise;
}

}  // namespace

std::array<float, 3> MeshBounds::fitted(std::array<float, 3> position) const {
  const glm::vec3 moved = (vec(position) - vec(centre)) * scale;
  return {moved.x, moved.y, moved.z};
}

Mesh MeshFile::fitted() const {
  Mesh mesh = vertices;
  for (MeshVertex& vertex : mesh) {
    vertex.position = bounds.fitted(vertex.position);
  }
  return mesh;
}

MeshBounds bounds_of(std::span<const MeshVertex> vertices) {
  glm::vec3 low = vec(vertices.front().position);
  glm::vec3 high = low;
  for (const MeshVertex& vertex : vertices) {
    low = glm::min(low, vec(vertex.position));
    high = glm::max(high, vec(vertex.position));
  }
  const glm::vec3 centre = (low + high) / 2.0F;
  float radius = 0;
  for (const MeshVertex& vertex : vertices) {
    radius = std::max(radius, glm::distance(vec(vertex.position), centre));
  }
  if (!std::isnormal(radius)) {
    reading::refuse("its vertices are all in one place, or are not finite numbers");
  }
  return {{centre.x, centre.y, centre.z}, 1.2F / radius};
}

std::array<float, 2> projected_uv(const MeshVertex& vertex, const MeshBounds& bounds) {
  const std::array<float, 3> place = bounds.fitted(vertex.position);
  return {(1 + place[0]) / 2, (1 - place[1]) / 2};
}

void complete_triangle(std::span<MeshVertex> corners) {
  const glm::vec3 along = vec(corners[1].position) - vec(corners[0].position);
  const glm::vec3 across = vec(corners[2].position) - vec(corners[0].position);
  const glm::vec3 facing = glm::cross(vec(unit_or(along, {})), vec(unit_or(across, {})));
  const glm::vec2 first(corners[1].uv[0] - corners[0].uv[0], corners[1].uv[1] - corners[0].uv[1]);
  const glm::vec2 second(corners[2].uv[0] - corners[0].uv[0], corners[2].uv[1] - corners[0].uv[1]);
  const glm::vec3 with_u =
      (along * second.y - across * first.y) / (first.x * second.y - second.x * first.y);
  for (MeshVertex& corner : corners) {
    corner.normal = unit_or(vec(corner.normal), unit_or(facing, {0, 0, 1}));
    corner.tangent = unit_or(vec(corner.tangent), unit_or(with_u, unit_or(along, {1, 0, 0})));
  }
}

}  // namespace shadestep

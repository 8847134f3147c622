// Through GLU's tessellator, which needs no OpenGL. tinyobjloader's own splitting goes wrong on
// concave quads, and on larger faces it depends on where the origin is.

#include "renderer/scene/polygon.h"

#include <GL/glu.h>

#include <deque>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <memory>

namespace shadestep {
namespace {

glm::dvec3 place_of(const MeshVertex& corner) {
  return {corner.position[0], corner.position[1], corner.position[2]};
}

struct Tessellation {
  Mesh& mesh;
  std::deque<MeshVertex> corners;  // The face's, then those where its edges meet.

  static void add(const MeshVertex* corner, Tessellation* self) { self->mesh.push_back(*corner); }
  static void blend(const double* /*place*/, MeshVertex* const* around, const float* weights,
                    MeshVertex** made, Tessellation* self) {
    MeshVertex& corner = self->corners.emplace_back(MeshVertex{.normal = {}, .tangent = {}});
    for (size_t i = 0; i < 4 && around[i] != nullptr; ++i) {
      const auto add_share = [&](auto& sum, const auto& part) {
        for (size_t axis = 0; axis < sum.size(); ++axis) {
          sum[axis] += weights[i] * part[axis];
        }
      };
      add_share(corner.position, around[i]->position);
      add_share(corner.normal, around[i]->normal);
      add_share(corner.uv, around[i]->uv);
    }
    *made = &corner;
  }
  // Whoever listens for edges gets single triangles, and no strips or fans.
  static void edge(GLboolean /*is_outer*/) {}
};

void tessellate(std::span<const MeshVertex> corners, glm::dvec3 normal, Mesh& mesh) {
  const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), gluDeleteTess);
  GLUtesselator* glu = owner.get();
  gluTessCallback(glu, GLU_TESS_VERTEX_DATA, reinterpret_cast<void (*)()>(Tessellation::add));
  gluTessCallback(glu, GLU_TESS_COMBINE_DATA, reinterpret_cast<void (*)()>(Tessellation::blend));
  gluTessCallback(glu, GLU_TESS_EDGE_FLAG, reinterpret_cast<void (*)()>(Tessellation::edge));
  gluTessProperty(glu, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
  gluTessNormal(glu, normal.x, normal.y, normal.z);
  Tessellation state{mesh, {corners.begin(), corners.end()}};
  gluTessBeginPolygon(glu, &state);
  gluTessBeginContour(glu);
  for (MeshVertex& corner : state.corners) {
    std::array<double, 3> place{corner.position[0], corner.position[1], corner.position[2]};
    gluTessVertex(glu, place.data(), &corner);
  }
  gluTessEndContour(glu);
  gluTessEndPolygon(glu);
}

}  // namespace

void add_polygon(std::span<const MeshVertex> corners, Mesh& mesh) {
  const glm::dvec3 first = place_of(corners[0]);
  const auto facing = [&](size_t i) {
    return glm::cross(place_of(corners[i - 1]) - first, place_of(corners[i]) - first);
  };
  glm::dvec3 normal{};
  for (size_t i = 2; i < corners.size(); ++i) {
    normal += facing(i);
  }
  // A fan from the first corner is right if all of its triangles face the same way.
  for (size_t i = 2; corners.size() > 3 && i < corners.size(); ++i) {
    if (glm::dot(facing(i), normal) <= 0) {
      tessellate(corners, normal, mesh);
      return;
    }
  }
  for (size_t i = 2; i < corners.size(); ++i) {
    mesh.insert(mesh.end(), {corners[0], corners[i - 1], corners[i]});
  }
}

}  // namespace shadestep

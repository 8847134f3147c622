#include "renderer/inputs/meshes.h"

#include <algorithm>
#include <array>

namespace shadestep::guessing {

std::shared_ptr<const Mesh> built_in_mesh(MeshShape shape) {
  const auto made = [](MeshShape each) { return std::make_shared<const Mesh>(make_mesh(each)); };
  static const std::array meshes{made(MeshShape::screen), made(MeshShape::quad),
                                 made(MeshShape::cube), made(MeshShape::sphere)};
  return meshes[static_cast<size_t>(shape)];
}

Mesh over_floor(Mesh mesh, bool shrinks) {
  std::array<float, 3> low = mesh.empty() ? std::array<float, 3>{} : mesh[0].position;
  std::array<float, 3> high = low;
  for (MeshVertex& vertex : mesh) {
    for (size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], vertex.position[axis]);
      high[axis] = std::max(high[axis], vertex.position[axis]);
    }
  }
  const float radius = std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]}) / 2;
  // It reaches further back, where the guessed light throws the shadow.
  for (MeshVertex corner : make_mesh(MeshShape::quad)) {
    corner.position = {(low[0] + high[0]) / 2 + 2.6F * radius * corner.position[0],
                       low[1] - 0.3F * radius,
                       (low[2] + high[2]) / 2 - radius * (0.6F + 2.6F * corner.position[1])};
    corner.normal = {0, 1, 0};
    mesh.push_back(corner);
  }
  for (MeshVertex& vertex : mesh) {
    for (float& coordinate : vertex.position) {
      coordinate *= shrinks ? 0.42F : 1;
    }
    vertex.position[1] += shrinks ? 0.2F : 0;
  }
  return mesh;
}

}  // namespace shadestep::guessing

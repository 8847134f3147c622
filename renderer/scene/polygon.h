// Splits a face of a mesh into triangles.

#pragma once

#include <span>

#include "renderer/scene/mesh.h"

namespace shadestep {

// Adds triangles that cover the face and turn as it does. It may be concave, have holes that are
// joined to its edge, or cross itself.
void add_polygon(std::span<const MeshVertex> corners, Mesh& mesh);

}  // namespace shadestep

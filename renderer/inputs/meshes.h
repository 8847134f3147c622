// The meshes that guessed draws use.

#pragma once

#include <memory>

#include "renderer/scene/mesh.h"

namespace shadestep::guessing {

// Each is made once.
std::shared_ptr<const Mesh> built_in_mesh(MeshShape shape);

// The mesh, hovering over a square floor. If it `shrinks`, both together are as large as it was.
Mesh over_floor(Mesh mesh, bool shrinks);

}  // namespace shadestep::guessing

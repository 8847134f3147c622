// Meshes from files: Wavefront OBJ, and glTF with its binary form GLB.

#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/job/job.h"
#include "renderer/scene/mesh.h"

namespace shadestep {

// The sphere around a mesh, and the move that brings it to the size of the built-in shapes.
struct MeshBounds {
  std::array<float, 3> centre{};
  float scale = 1;

  std::array<float, 3> fitted(std::array<float, 3> position) const;
};

struct MeshFile {
  Mesh vertices;  // In the file's own units. Normals, tangents and coordinates are made if need be.
  MeshBounds bounds;
  Topology topology = Topology::triangle_list;  // Always a list.
  bool has_colors = false;
  bool has_second_uv = false;
  std::vector<std::string> side_files;  // Those that it names, and that were read too.

  Mesh fitted() const;
};

Outcome<MeshFile> read_obj(std::string_view text, std::string_view file_name);
bool is_gltf(std::string_view bytes);
// Every mesh of its default scene, as its nodes place it. It reads buffers that are beside `path`.
Outcome<MeshFile> read_gltf(std::string_view bytes, const std::string& path);

// What the two readers share. The first throws a Failure if the vertices have no extent.
MeshBounds bounds_of(std::span<const MeshVertex> vertices);
// A texture that is projected from the front.
std::array<float, 2> projected_uv(const MeshVertex& vertex, const MeshBounds& bounds);
// Makes normals and tangents of unit length, and works out those that are zero.
void complete_triangle(std::span<MeshVertex> corners);

}  // namespace shadestep

// glTF files as meshes. tinygltf parses them, and leaves accessors and nodes to us.

#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <numeric>

#include "compiler/source/needed.h"
#include "compiler/system/files.h"
#include "renderer/data/reading.h"
#include "renderer/job/archive.h"
#include "renderer/scene/gltf_accessors.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/mesh_file.h"

namespace shadestep {
namespace {

using gltf::Accessed;
using gltf::item_of;
using gltf::most_corners;
using gltf::read_accessor;
using reading::refuse;

glm::dmat4 transform_of(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) {
    return glm::make_mat4(node.matrix.data());
  }
  glm::dmat4 matrix(1);
  if (node.translation.size() == 3) {
    matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
  }
  if (const std::vector<double>& q = node.rotation; q.size() == 4) {
    matrix *= glm::mat4_cast(glm::dquat(q[3], q[0], q[1], q[2]));
  }
  return node.scale.size() == 3 ? glm::scale(matrix, glm::make_vec3(node.scale.data())) : matrix;
}

// Strips, loops and fans become lists. Each number is a place in the primitive's indices.
std::vector<size_t> listed_corners(int mode, size_t count) {
  std::vector<size_t> corners;
  for (size_t i = 0; i < count; ++i) {
    if (mode == TINYGLTF_MODE_POINTS || (mode == TINYGLTF_MODE_LINE && i < count / 2 * 2) ||
        (mode == TINYGLTF_MODE_TRIANGLES && i < count / 3 * 3)) {
      corners.push_back(i);
    } else if (mode == TINYGLTF_MODE_LINE_LOOP ||
               (mode == TINYGLTF_MODE_LINE_STRIP && i + 1 < count)) {
      corners.insert(corners.end(), {i, (i + 1) % count});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i + 2 < count) {
      corners.insert(corners.end(), {i, i + 1 + i % 2, i + 2 - i % 2});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN && i + 2 < count) {
      corners.insert(corners.end(), {i + 1, i + 2, 0});
    }
  }
  return corners;
}

template <typename T, size_t size>
void narrow_into(std::array<T, size>& to, const auto& vector) {
  for (size_t i = 0; i < size; ++i) {
    to[i] = static_cast<T>(vector[static_cast<int>(i)]);
  }
}

// Exporters write null for NaN. tinygltf reads a transform that begins so as one that is not there,
// and keeps none of the JSON, so only a second reading can tell. The file is known to be sound.
void check_transforms(std::string_view bytes) {
  if (bytes.starts_with("glTF")) {
    uint32_t length = 0;
    std::memcpy(&length, &bytes[12], sizeof length);
    bytes = bytes.substr(20, length);
  }
  const auto json = nlohmann::json::parse(bytes, nullptr, false);
  if (!json.contains("nodes")) {
    return;
  }
  for (const auto& [index, node] : json["nodes"].items()) {
    for (const auto& [key, count] : std::initializer_list<std::pair<const char*, size_t>>{
             {"matrix", 16}, {"translation", 3}, {"rotation", 4}, {"scale", 3}}) {
      if (node.contains(key) && (node[key].size() != count ||
                                 !std::ranges::all_of(node[key], &nlohmann::json::is_number))) {
        refuse("the {} of its node {} is not {} numbers", key, index, count);
      }
    }
  }
}

class GltfReader {
 public:
  GltfReader(std::string_view bytes, const std::string& path)
      : folder_(std::filesystem::path(path).parent_path()) {
    tinygltf::TinyGLTF library;
    library.SetImageLoader([](auto...) { return true; }, nullptr);
    library.SetFsCallbacks(side_file_callbacks<tinygltf::FsCallbacks>());
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool parsed =
        bytes.starts_with("glTF")
            ? library.LoadBinaryFromMemory(&model_, &error, &warning,
                                           reinterpret_cast<const unsigned char*>(bytes.data()),
                                           size)
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows.
            : library.LoadASCIIFromString(&model_, &error, &warning, bytes.data(), size, "");
    for (const std::string& extension : model_.extensionsRequired) {
      if (extension.find("draco") != std::string::npos ||
          extension.find("meshopt") != std::string::npos) {
        refuse("its meshes are compressed with {:.60}; export it without compression", extension);
      }
    }
    if (!parsed) {
      refuse("it is not valid glTF 2: {:.200}",
             reading::without_ends(error.substr(0, error.find('\n')), "."));
    }
    check_transforms(bytes);
  }

  MeshFile read() {
    if (model_.scenes.empty()) {
      for (const tinygltf::Mesh& mesh : model_.meshes) {
        add_mesh(mesh, mesh.weights, glm::dmat4(1));
      }
    } else {
      add_nodes(item_of(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes);
    }
    Mesh& vertices = file_.vertices;
    if (vertices.empty()) {
      refuse("its scene has no meshes");
    }
    file_.bounds = bounds_of(vertices);
    for (const size_t index : without_uv_) {
      vertices[index].uv = projected_uv(vertices[index], file_.bounds);
    }
    for (size_t i = 0; file_.topology == Topology::triangle_list && i < vertices.size(); i += 3) {
      complete_triangle(std::span(vertices).subspan(i, 3));
    }
    return std::move(file_);
  }

 private:
  // Later releases of tinygltf also ask for a file's size, and keep their own unguarded callbacks
  // unless every one is given. Only `read_side_file` touches the disk.
  template <typename Callbacks>
  Callbacks side_file_callbacks() {
    Callbacks callbacks{};
    callbacks.FileExists = [](const std::string&, void*) { return true; };
    callbacks.ExpandFilePath = [](const std::string& name, void*) { return name; };
    callbacks.ReadWholeFile = read_side_file;
    callbacks.WriteWholeFile = [](std::string*, const std::string&,
                                  const std::vector<unsigned char>&, void*) { return false; };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
      callbacks.GetFileSizeInBytes = [](size_t* size, std::string*, const std::string&, void*) {
        *size = 0;
        return true;
      };
    }
    callbacks.user_data = this;
    return callbacks;
  }

  // The library asks for the buffers before it reads their views, and for the images after.
  static bool read_side_file(std::vector<unsigned char>* into, std::string* /*error*/,
                             const std::string& name, void* reader) {
    GltfReader& self = *static_cast<GltfReader*>(reader);
    if (!self.model_.bufferViews.empty() || name.empty()) {
      return false;
    }
    if (name.find(':') < name.find('/') || name.starts_with("//")) {
      refuse("its buffer is at '{:.80}', and only files on disk are read", name);
    }
    const std::string path = self.folder_ / name;
    const std::string bytes = needed(read_input_file(path, limits::mesh_file_bytes));
    into->assign(bytes.begin(), bytes.end());
    self.file_.side_files.push_back(path);
    return true;
  }

  void add_nodes(const std::vector<int>& roots) {
    std::vector<std::pair<int, glm::dmat4>> waiting;
    const auto wait_for = [&](const std::vector<int>& nodes, const glm::dmat4& parent) {
      std::for_each(nodes.rbegin(), nodes.rend(),
                    [&](int node) { waiting.emplace_back(node, parent); });
    };
    wait_for(roots, glm::dmat4(1));
    for (size_t visited = 0; !waiting.empty(); ++visited) {
      const tinygltf::Node& node = item_of(model_.nodes, waiting.back().first, "node");
      const glm::dmat4 to_world = waiting.back().second * transform_of(node);
      waiting.pop_back();
      if (visited == model_.nodes.size()) {
        refuse("its nodes do not form a tree");
      }
      if (node.extensions.contains("EXT_mesh_gpu_instancing")) {
        refuse("it places its meshes with EXT_mesh_gpu_instancing; export it without instancing");
      }
      if (node.mesh >= 0) {
        const tinygltf::Mesh& mesh = item_of(model_.meshes, node.mesh, "mesh");
        // Only its joints move a mesh that has a skin.
        add_mesh(mesh, node.weights.empty() ? mesh.weights : node.weights,
                 node.skin >= 0 ? glm::dmat4(1) : to_world);
      }
      wait_for(node.children, to_world);
    }
  }

  void add_mesh(const tinygltf::Mesh& mesh, const std::vector<double>& weights,
                const glm::dmat4& to_world) {
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      const Topology topology = primitive.mode == TINYGLTF_MODE_POINTS ? Topology::point_list
                                : primitive.mode < TINYGLTF_MODE_TRIANGLES
                                    ? Topology::line_list
                                    : Topology::triangle_list;
      // One draw has one topology: triangles before lines, and those before points.
      if (file_.vertices.empty() || topology > file_.topology) {
        file_.topology = topology;
        file_.vertices.clear();
        without_uv_.clear();
      }
      if (topology == file_.topology && primitive.attributes.contains("POSITION")) {
        add_primitive(primitive, vertices_of(primitive, weights, to_world),
                      glm::determinant(to_world) < 0);
      }
    }
  }

  // With its morph targets at their default weights. Empty if the primitive has none.
  Accessed attribute(const tinygltf::Primitive& primitive, const std::string& name,
                     std::span<const double> weights = {}) const {
    const auto found = primitive.attributes.find(name);
    Accessed all =
        found == primitive.attributes.end() ? Accessed{} : read_accessor(model_, found->second);
    for (size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
      if (weights[target] != 0 && primitive.targets[target].contains(name)) {
        const Accessed change = read_accessor(model_, primitive.targets[target].at(name));
        for (size_t i = 0; i < all.numbers.size(); ++i) {
          all.numbers[i] += weights[target] *
                            change.at(i / all.components)[static_cast<int>(i % all.components % 4)];
        }
      }
    }
    return all;
  }

  Mesh vertices_of(const tinygltf::Primitive& primitive, std::span<const double> morphs,
                   const glm::dmat4& to_world) {
    const Accessed positions = attribute(primitive, "POSITION", morphs);
    const Accessed normals = attribute(primitive, "NORMAL", morphs);
    const Accessed tangents = attribute(primitive, "TANGENT", morphs);
    const Accessed uvs = attribute(primitive, "TEXCOORD_0");
    const Accessed second_uvs = attribute(primitive, "TEXCOORD_1");
    const Accessed colors = attribute(primitive, "COLOR_0");
    const Accessed joints = attribute(primitive, "JOINTS_0");
    const Accessed weights = attribute(primitive, "WEIGHTS_0");
    file_.has_colors |= colors.size() > 0;
    file_.has_second_uv |= second_uvs.size() > 0;
    const glm::dmat3 turn(to_world);
    const glm::dmat3 turn_normal = glm::transpose(glm::inverse(turn));
    const double mirror = glm::determinant(turn) < 0 ? -1 : 1;
    Mesh vertices(positions.size());
    for (size_t i = 0; i < vertices.size(); ++i) {
      MeshVertex& vertex = vertices[i];
      const glm::dvec4 tangent = tangents.at(i, {0, 0, 0, 1});
      narrow_into(vertex.position, to_world * glm::dvec4(glm::dvec3(positions.at(i)), 1));
      narrow_into(vertex.normal, turn_normal * glm::dvec3(normals.at(i)));
      narrow_into(vertex.tangent, turn * glm::dvec3(tangent));
      vertex.handedness = static_cast<float>(tangent.w * mirror);
      narrow_into(vertex.uv, uvs.at(i));
      narrow_into(vertex.second_uv, second_uvs.at(i, uvs.at(i)));
      narrow_into(vertex.color, colors.at(i, glm::dvec4(1)));
      narrow_into(vertex.joints, glm::clamp(joints.at(i), 0.0, 65535.0));
      narrow_into(vertex.weights, weights.at(i, {1, 0, 0, 0}));
    }
    return vertices;
  }

  void add_primitive(const tinygltf::Primitive& primitive, const Mesh& vertices, bool mirrored) {
    std::vector<double> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.indices >= 0) {
      indices = read_accessor(model_, primitive.indices).numbers;
    }
    std::vector<size_t> corners = listed_corners(primitive.mode, indices.size());
    if (file_.vertices.size() + corners.size() > most_corners) {
      refuse("it has more than the limit of {} triangles", limits::mesh_triangles);
    }
    // A mirror would turn the triangles inside out.
    for (size_t i = 0; mirrored && file_.topology == Topology::triangle_list && i < corners.size();
         i += 3) {
      std::swap(corners[i + 1], corners[i + 2]);
    }
    const bool has_uv = primitive.attributes.contains("TEXCOORD_0");
    for (const size_t corner : corners) {
      const double index = indices[corner];
      if (index < 0 || index >= static_cast<double>(vertices.size())) {
        refuse("a primitive uses vertex {}, and has only {}", index, vertices.size());
      }
      if (!has_uv) {
        without_uv_.push_back(file_.vertices.size());
      }
      file_.vertices.push_back(vertices[static_cast<size_t>(index)]);
    }
  }

  std::filesystem::path folder_;
  tinygltf::Model model_;
  MeshFile file_;
  std::vector<size_t> without_uv_;
};

}  // namespace

bool is_gltf(std::string_view bytes) {
  return bytes.starts_with("glTF") ||
         reading::without_ends(bytes, "\xEF\xBB\xBF \t\r\n").starts_with('{');
}

Outcome<MeshFile> read_gltf(std::string_view bytes, const std::string& path) try {
  const std::string sent = reading::isolated([&] {
    const MeshFile file = GltfReader(bytes, path).read();
    Archive archive = Archive::for_writing();
    archive.write(Blob::of(file.vertices), file.bounds.centre, file.bounds.scale, file.topology,
                  file.has_colors, file.has_second_uv, file.side_files);
    return std::string(archive.written().begin(), archive.written().end());
  });
  Archive archive =
      Archive::for_reading({reinterpret_cast<const uint8_t*>(sent.data()), sent.size()});
  MeshFile file{archive.read<Blob>().as<MeshVertex>()};
  archive(file.bounds.centre, file.bounds.scale, file.topology, file.has_colors, file.has_second_uv,
          file.side_files);
  return file;
} catch (const Failure& cause) {
  return reading::in_file(path, cause);
}

}  // namespace shadestep

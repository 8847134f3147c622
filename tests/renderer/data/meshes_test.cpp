// glTF files, meshes in their own units, and vertex and index buffers as a host has them.

#include <fmt/format.h>

#include <cmath>

#include "renderer/scene/files.h"
#include "renderer/scene/mesh_file.h"
#include "renderer/scene/outside_files.h"
#include "tests/renderer/scene/pipeline.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using Floats = std::vector<float>;

template <typename T>
std::string raw(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// A unit square: each position is followed by four bytes. Then a sparse index and its position.
const std::string square = raw(Floats{0, 0, 0}) + std::string("\xFF\0\0\x33", 4) +
                           raw(Floats{1, 0, 0}) + "\1\2\3\4" + raw(Floats{0, 1, 0}) + "\1\2\3\4" +
                           raw(Floats{1, 1, 0}) + "\1\2\3\4" + raw(std::vector<uint16_t>{3, 0}) +
                           raw(Floats{1, 1, 5});

std::string gltf_with(std::string_view nodes, std::string_view primitives,
                      std::string_view buffer = R"("uri": "a%20b.bin",)",
                      std::string_view more = "") {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, {} "scenes": [{{"nodes": [0]}}], "nodes": [{}],
    "meshes": [{{"primitives": [{}]}}], "buffers": [{{{} "byteLength": 80}}], "images": [{{"uri": "absent.png"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 64, "byteStride": 16}}, {{"buffer": 0, "byteOffset": 64, "byteLength": 16}}],
    "accessors": [
      {{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
      {{"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}},
      {{"bufferView": 0, "byteOffset": 12, "componentType": 5121, "count": 4, "type": "VEC4"}},
      {{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "sparse": {{"count": 1,
        "indices": {{"bufferView": 1, "componentType": 5123}}, "values": {{"bufferView": 1, "byteOffset": 4}}}}}},
      {{"bufferView": 0, "componentType": 5126, "count": 5, "type": "VEC3"}},
      {{"bufferView": 1, "componentType": 5123, "count": 2, "type": "SCALAR"}}]}})",
      more, nodes, primitives, buffer);
}

constexpr std::string_view lone_node = R"({"mesh": 0})";
constexpr std::string_view strip = R"({"attributes": {"POSITION": 0}, "mode": 5})";

class Models {
 public:
  Models() { folder.write("a b.bin", square); }
  Outcome<MeshChoice> load(const std::string& file) const {
    return load_mesh(folder.write("a.gltf", file));
  }
  std::string positions(const std::string& file) const {
    std::string text;
    const MeshChoice choice = value_of(load(file));
    for (const MeshVertex& vertex : choice.contents->vertices) {
      const auto near = [&](size_t axis) { return std::lround(vertex.position[axis]); };
      text += fmt::format("{},{},{} ", near(0), near(1), near(2));
    }
    return text;
  }

  Scratch folder;
};

TEST_CASE("data: glTF's primitives become a list, where their nodes put them") {
  const Models models;
  CHECK(models.positions(gltf_with(lone_node, strip)) == "0,0,0 1,0,0 0,1,0 1,0,0 1,1,0 0,1,0 ");
  CHECK(
      models.positions(gltf_with(
          lone_node,
          R"({"attributes": {"POSITION": 0}, "mode": 0}, {"attributes": {"POSITION": 3}, "mode": 6}, {"attributes": {"POSITION": 0}})")) ==
      "1,0,0 0,1,0 0,0,0 0,1,0 1,1,5 0,0,0 0,0,0 1,0,0 0,1,0 ");
  CHECK(models.positions(
            gltf_with(lone_node, R"({"attributes": {"POSITION": 0}, "indices": 5, "mode": 1})")) ==
        "1,1,0 0,0,0 ");
  const char* triangle = R"({"attributes": {"POSITION": 0}})";
  CHECK(
      models.positions(gltf_with(
          R"({"translation": [10, 0, 0], "children": [1]}, {"mesh": 0, "rotation": [0, 0, 0.7071068, 0.7071068], "scale": [2, 3, 1]})",
          triangle)) == "10,0,0 10,2,0 7,0,0 ");
  CHECK(models.positions(gltf_with(
            R"({"mesh": 0, "matrix": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,4,1]})", triangle)) ==
        "0,0,4 0,1,4 -1,0,4 ");

  std::string json = gltf_with(lone_node, triangle, "");
  json.resize(round_up(json.size(), 4), ' ');
  const auto size = static_cast<uint32_t>(json.size());
  CHECK(models.positions("glTF" + raw<uint32_t>({2, size + 108, size}) + "JSON" + json +
                         raw<uint32_t>({80, 0x4E4942}) + square) == "0,0,0 1,0,0 0,1,0 ");
}

TEST_CASE("data: a glTF file that cannot be used is refused with the cause") {
  const Models models;
  for (const auto& [file, cause] :
       {std::pair(gltf_with(lone_node, strip, R"("uri": "https://example.invalid/a.bin",)"),
                  "only files on disk"),
        {gltf_with(lone_node, strip, R"("uri": "lost.bin",)"), "lost.bin"},
        {gltf_with(lone_node, strip, "",
                   R"("extensionsRequired": ["KHR_draco_mesh_compression"],)"),
         "compressed with KHR_draco"},
        {gltf_with(lone_node, strip, "", R"("extensionsRequired": ["EXT_meshopt_compression"],)"),
         "compressed with EXT_meshopt"},
        {gltf_with(R"({"mesh": 0, "scale": [null, 1, 1]})", strip), "scale of its node 0"},
        {gltf_with(R"({"children": [0]})", strip), "do not form a tree"},
        {gltf_with(lone_node, R"({"attributes": {"POSITION": 4}})"), "past the end"},
        {gltf_with(lone_node, R"({"attributes": {"POSITION": 9}})"), "accessor 9"},
        {gltf_with(lone_node, R"({"attributes": {"POSITION": 0}, "indices": 2})"),
         "uses vertex 255"},
        {"{\"asset\": ", "not valid glTF"}}) {
    check_fails(models.load(file), FailureKind::usage, cause);
  }
}

TEST_CASE("data: a glTF file's buffer may be an outside file") {
  const Models models;
  const Scratch elsewhere;
  const std::string buffer = elsewhere.write("b.bin", square);
  Scene scene;
  scene.mesh =
      value_of(models.load(gltf_with(lone_node, strip, fmt::format(R"("uri": "{}",)", buffer))));
  const std::string shader = models.folder.write("a.wgsl", "");
  CHECK(outside_files(shader, shader, scene) == std::vector{buffer});
}

TEST_CASE("data: a mesh gives a shader its own units, colours and skin, and the camera frames it") {
  const Models models;
  Scene scene = scene_of();
  scene.mesh = value_of(models.load(gltf_with(
      R"({"mesh": 0, "translation": [5000, 0, 0], "scale": [300, 300, 300]})",
      R"({"attributes": {"POSITION": 0, "COLOR_0": 1, "JOINTS_0": 2, "WEIGHTS_0": 1}, "mode": 5})")));
  const std::string wgsl = R"(
    @group(0) @binding(0) var<uniform> view_proj: mat4x4f;
    @vertex fn vs(@location(0) position: vec3f, @location(1) color: vec4f, @location(2) joints: vec4u,
                  @location(3) weights: vec4f) -> @builtin(position) vec4f {
      return view_proj * vec4f(position, 1);
    }
    @fragment fn fs() -> @location(0) vec4f { return vec4f(1); })";
  const Pipeline fitted(wgsl, scene);
  scene.mesh.own_units = true;
  const Pipeline own(wgsl, scene);
  CHECK(fitted.field("position").value[0] == doctest::Approx(-0.848528));
  CHECK(own.field("position").value == Numbers{5000, 0, 0});
  CHECK(own.field("color").value == Numbers{1, 0, 0, 0.2F});
  CHECK(own.field("joints").value == Numbers{255, 0, 0, 51});
  CHECK(own.field("weights").value == Numbers{1, 0, 0, 0.2F});
  CHECK(covered_pixels(own.run()) > 200);
  CHECK(covered_pixels(own.run()) == covered_pixels(fitted.run()));
}

TEST_CASE("data: a lone shader draws from an interleaved buffer, with indices") {
  const Scratch folder;
  folder.write("square.bin", square.substr(0, 64));
  folder.write("indices.bin", raw<uint16_t>({9, 0, 1, 2, 2, 1, 3}));
  folder.write("indices.csv", "a,b,c\n0,1,2\n2,1,3\n");
  const auto scene_with = [&](std::string_view more) {
    return value_of(parse_scene(fmt::format(R"(version = 2
      size = [8, 8]
      buffers = {{ square.file = "square.bin", raw.file = "indices.bin", listed.file = "indices.csv" }}
      attributes.position = {{ from = "square", stride = 16, format = "float32x3" }}
      attributes.color = {{ from = "square", offset = 12, stride = 16, format = "unorm8x4" }}
      {})",
                                            more),
                                folder.path("a.scene.toml")));
  };
  const std::string wgsl = R"(
    @vertex fn vs(@location(0) position: vec4f, @location(1) color: vec3f) -> @builtin(position) vec4f {
      return position;
    }
    @fragment fn fs() -> @location(0) vec4f { return vec4f(1); })";
  for (const char* indices :
       {"indices = { name = 'raw', offset = 2 }\nindex_format = 'uint16'", "indices = 'listed'"}) {
    const Pipeline pipeline(wgsl, scene_with(indices));
    CHECK(pipeline.field("position").value == Numbers{0, 0, 0, 1});
    CHECK(pipeline.field("color").value == Numbers{1, 0, 0});
    CHECK(pipeline.inputs.draw->call.vertices == 6);
    CHECK(covered_pixels(pipeline.run()) == 16);
  }
  check_fails(make_inputs(Pipeline(wgsl).plan, scene_with("indices = 'raw'")), FailureKind::usage,
              "of format uint32");
  check_fails(
      make_inputs(Pipeline(wgsl).plan, scene_with("indices = 'raw'\nindex_format = 'uint16'")),
      FailureKind::usage, "needs 10 of");
}

}  // namespace
}  // namespace shadestep::test

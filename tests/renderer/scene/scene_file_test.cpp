// Scenes, meshes and images, in and out of files.

#include <cmath>
#include <filesystem>

#include "compiler/system/files.h"
#include "renderer/image/image_file.h"
#include "renderer/scene/files.h"
#include "renderer/scene/mesh_file.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

constexpr std::string_view square_obj =
    "v 0 0 5\nv 4 0 5\nv 4 4 5\nv 0 4 5\nvt 0 0\nf 1/1 2/1 3/1 4/1\n";

std::string two_pixels() { return encode_png({2, 1, {255, 0, 0, 255, 0, 51, 255, 0}}); }

void check_refused(const std::string& toml, std::string_view words) {
  check_fails(parse_scene(toml, "a.toml"), FailureKind::usage, words);
}

TEST_CASE("a scene comes back from its file as it was saved") {
  const Scratch folder;
  Scene scene;
  scene.entry = "größe";
  scene.target = Target::msl;
  scene.partners.compute = "";
  scene.partners.vertex_file = folder.write("a \"b\".wgsl", "");
  scene.overrides = {{"12", -0.1}};
  scene.values = {{"lights[].color", {1, 0.25, 1e-30}}, {"n", {4294967295}}};
  scene.meanings = {{"u.m", Meaning::inverse_view}};
  scene.per_instance = {{"tint", true}};
  scene.feeds = {{"old", "new"}};
  scene.buffers = {{"0:1", value_of(load_buffer(folder.write("data.bin", "abcd")))},
                   {"b", {.elements = 7}}};
  scene.textures = {{"t", value_of(load_texture(folder.write("t.png", two_pixels())))},
                    {"u", {.pattern = Pattern::sky, .size = {{8, 4}}, .srgb = true}}};
  scene.samplers = {{"plain", {}},
                    {"s", {.minify = Filter::nearest, .comparison = Comparison::greater}}};
  scene.camera.yaw = -12.5;
  scene.clock.mouse_down = true;
  scene.draw.call = {6, 2, 3, 1};
  scene.draw.topology = Topology::line_strip;
  scene.dispatch = {1, 2, 3};

  const std::string path = scene_path_for(folder.path("water.wgsl"));
  CHECK(path == folder.path("water.scene.toml"));
  REQUIRE_FALSE(save_scene(scene, path).has_value());
  CHECK(value_of(load_scene_beside(folder.path("water.wgsl"))) == scene);
  CHECK(read_file(path).find("\"0:1\" = { file = \"data.bin\" }") != std::string::npos);
  CHECK(scene_text({}, path) == "version = 1\n");
  CHECK(value_of(load_scene_beside(folder.path("other.wgsl"))) == Scene{});
}

TEST_CASE("a scene may be typed loosely") {
  const Scene scene = value_of(parse_scene(
      "\xEF\xBB\xBFversion = 1\r\n[values]\r\nu.m = [[1, 2], [3, 4.5]]\r\nu.on = true\r\n",
      "a.toml"));
  CHECK(scene.values.at("u.m") == Numbers{1, 2, 3, 4.5});
  CHECK(scene.values.at("u.on") == Numbers{1});
}

TEST_CASE("a malformed scene names the file, the line and the cause") {
  check_refused("entry = \"a\"", "must begin with `version = 1`");
  check_refused("version = 3", "a.toml:1:11: the scene is of version 3");
  check_refused("version = 1\nsize = [1,", "a.toml:2:");
  check_refused("version = 1\n[camera]\nyaww = 3",
                "a.toml:3:8: unknown key 'yaww'; did you mean 'yaw'?");
  check_refused("version = 1\n[camera]\nspin = 3", "the keys here are yaw,");
  check_refused("version = 1\ntarget = \"dx\"", "'target' must be one of \"vulkan\"");
  check_refused("version = 1\nsize = [1, 2, 3]", "'size' must be a list of 2");
  check_refused("version = 1\nsize = [-1, 2]", "'size' must be a whole number");
  check_refused("version = 1\nsize = [1.5, 2]", "'size' must be a whole number");
  check_refused("version = 1\nsize = [5000, 2]", "width is 5000, but must be from 1 to 4096");
  check_refused("version = 1\ndispatch = [60000, 60000, 1]", "number of workgroups is 3600000000");
  check_refused("version = 1\n[values]\na.b = 1\n\"a.b\" = 2", "'a.b' is given twice");
  check_refused("version = 1\n[mesh]\nfile = \"absent.obj\"",
                "a.toml: cannot read absent.obj: No such file");
}

TEST_CASE("a save that fails leaves the old file, and one that works leaves nothing else") {
  const Scratch folder;
  const std::string path = folder.write("a", "old");
  std::filesystem::create_symlink(path, folder.path("link"));
  CHECK(write_atomically(folder.path("absent/a"), "new").has_value());
  CHECK(write_atomically(folder.path(), "new").has_value());
  CHECK_FALSE(write_atomically(folder.path("link"), "new").has_value());
  CHECK(read_file(path) == "new");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 2);
  check_fails(read_input_file(path, 2), FailureKind::usage, "larger than the limit");
}

TEST_CASE("an OBJ file is split into triangles, centred and given normals") {
  const Mesh mesh = value_of(read_obj(square_obj, "a.obj")).fitted();
  REQUIRE(mesh.size() == 6);
  CHECK(mesh[0].position[0] == doctest::Approx(-1.2 / std::sqrt(2)));
  CHECK(mesh[0].position[2] == 0);
  CHECK(mesh[4].normal == std::array{0.0F, 0.0F, 1.0F});
  CHECK(mesh[0].uv == std::array{0.0F, 1.0F});
  CHECK(value_of(read_obj("\xEF\xBB\xBF" + std::string(square_obj), "a.obj")).fitted() == mesh);

  check_fails(read_obj("v 0 0 0 # a, b\nv 1,5 0 0", "a.obj"), FailureKind::usage,
              "a.obj: line 2 has");
  for (const auto& [line, cause] :
       {std::pair("  v\t0,5 0 0", "'0,5'"), std::pair("v 1.2.3 0 0", "'1.2.3'"),
        std::pair("v 1e999 0 0", "'1e999'"), std::pair("v 1 2", "2 of the 3"),
        std::pair("f 1 2", "2 of the 3"), std::pair("f 1 2 x", "'x'")}) {
    check_fails(read_obj(std::string("# A\r") + line, "a.obj"), FailureKind::usage,
                std::string("line 2 has ") + cause);
  }
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  CHECK(value_of(read_obj(corners + "f 1 \\\r\n2 3 # A face", "a.obj")).fitted() ==
        value_of(read_obj(corners + "f 1 2 3", "a.obj")).fitted());
  check_fails(read_obj("hello", "a.obj"), FailureKind::usage, "a.obj: it has no faces");
  check_fails(read_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9", "a.obj"), FailureKind::usage,
              "face 1 uses");
  check_fails(read_obj("v 0 0 0\nf 1 1 1", "a.obj"), FailureKind::usage, "all in one place");
  check_fails(read_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 0 1 2", "a.obj"), FailureKind::usage,
              "line 4");
}

TEST_CASE("the built-in shapes face outwards") {
  for (const MeshShape shape :
       {MeshShape::screen, MeshShape::quad, MeshShape::cube, MeshShape::sphere}) {
    const Mesh mesh = make_mesh(shape);
    for (size_t i = 0; i < mesh.size(); i += 3) {
      const auto edge = [&](size_t to, size_t axis) {
        return mesh[i + to].position[axis % 3] - mesh[i].position[axis % 3];
      };
      float facing = 0;
      for (size_t a = 0; a < 3; ++a) {
        facing +=
            (edge(1, a + 1) * edge(2, a + 2) - edge(1, a + 2) * edge(2, a + 1)) * mesh[i].normal[a];
      }
      REQUIRE(facing > -1e-6);
    }
  }
}

TEST_CASE("images are read exactly, and a bad one is named") {
  const Texture image = value_of(decode_image(two_pixels(), "a.png"));
  CHECK(texel_at(image, 1, 0) == Texel{0, 0.2, 1, 0});
  check_fails(decode_image("text", "a.png"), FailureKind::usage, "a.png: it is not a PNG");
  check_fails(decode_image(two_pixels().substr(0, 45), "a.png"), FailureKind::usage,
              "damaged or cut short");
  check_fails(decode_image(encode_png({8193, 1, std::vector<uint8_t>(size_t{8193} * 4)}), "a.png"),
              FailureKind::usage, "8193 x 1 pixels");
}

TEST_CASE("an image that is cut short is refused in formats that have no end mark") {
  // Each is 8 x 8 and has the same three bytes in every pixel.
  const std::string rle_row("\2\2\0\x8\x88\x40\x88\x40\x88\x40\x88\x80", 12);
  std::string hdr = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 8\n";
  for (int row = 0; row < 8; ++row) {
    hdr += rle_row;
  }
  const std::string tga =
      std::string("\0\0\2\0\0\0\0\0\0\0\0\0\x8\0\x8\0\x18\0", 18) + std::string(192, '@');
  for (const std::string& whole : {hdr, tga}) {
    CHECK(texel_at(value_of(decode_image(whole, "a")), 7, 7)[0] ==
          doctest::Approx(0.25).epsilon(0.01));
    check_fails(decode_image(whole.substr(0, whole.size() - 4), "a"), FailureKind::usage,
                "cut short");
  }
}

TEST_CASE("a picture shows ranges, channels, NaN and the smallest difference") {
  const auto row = [](const std::vector<float>& reds) {
    return Texture{.format = TextureFormat::r32float, .width = 3, .texels = Blob::of(reds)};
  };
  const Texture values = row({2, 4, std::nanf("")});
  CHECK(to_picture(values, fit_range(values, default_view(values))).rgba ==
        std::vector<uint8_t>{0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 255, 255});
  CHECK(to_picture(values).not_finite == 1);
  CHECK(to_picture(values, {.channels = {true, true}, .high = 10}).rgba[4] == 102);

  const PictureDifference difference = picture_difference(values, row({2, 4.5, std::nanf("")}));
  CHECK(difference.pixels == 1);
  CHECK(difference.largest == 0.5 / 4.5);
  CHECK(picture_difference(values, row({2, 4.5, 0}), 0.6).pixels == 1);
}

}  // namespace
}  // namespace shadestep::test

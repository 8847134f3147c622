// Images, meshes and data files that change on disk.

#include <doctest/doctest.h>

#include "renderer/image/image_file.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/preview/readouts.h"

namespace shadestep::test {
namespace {

using namespace ui;

std::string red_png(uint8_t red) { return encode_png(Picture{1, 1, {red, 0, 0, 255}}); }

// With a time of change that is this much later than the file's last.
void rewrite(const Scratch& folder, const std::string& name, const std::string& bytes,
             int seconds) {
  const auto written = std::filesystem::last_write_time(folder.path(name));
  std::filesystem::last_write_time(folder.write(name, bytes),
                                   written + std::chrono::seconds(seconds));
}

TEST_CASE("input files: an image or a buffer is read again when it changes, and on Ctrl+R") {
  const Scratch folder;
  folder.write("a.png", red_png(0));
  folder.write("a.bin", {"\1\0\0\0", 4});
  folder.write("a.scene.toml",
               "version = 1\ntextures.image.file = 'a.png'\nbuffers.data.file = 'a.bin'\n");
  DrivenModel model(folder.write("a.wgsl", R"(
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage> data: u32;
@fragment fn main() -> @location(0) vec4f {
  return vec4f(textureLoad(image, vec2(0), 0).r, f32(data), 0, 1);
})"));
  const auto pixel = [&] { return pixel_text(model->get<Preview>().rendered().value(), 0, 0); };
  CHECK(pixel() == "pixel 0, 0 = 0, 1, 0, 1");
  rewrite(folder, "a.png", red_png(255), 1);
  rewrite(folder, "a.bin", {"\2\0\0\0", 4}, 1);
  model.settle();
  CHECK(pixel() == "pixel 0, 0 = 1, 2, 0, 1");
  rewrite(folder, "a.bin", {"\3\0\0\0", 4}, 0);
  model.press({.key = letter('R'), .ctrl = true});
  CHECK(pixel() == "pixel 0, 0 = 1, 3, 0, 1");
  CHECK_FALSE(model->get<Files>().inputs_unsaved());

  rewrite(folder, "a.png", "half written", 1);
  model.settle();
  CHECK(pixel() == "pixel 0, 0 = 1, 3, 0, 1");
  REQUIRE(model->get<Problems>().list().size() == 1);
  CHECK(model->get<Problems>().list()[0].message.find("a.png") != std::string::npos);
  rewrite(folder, "a.png", red_png(0), 1);
  model.settle();
  CHECK(pixel() == "pixel 0, 0 = 0, 3, 0, 1");
  CHECK(model->get<Problems>().list().empty());
}

TEST_CASE("input files: a mesh is read again when it changes") {
  const Scratch folder;
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\n";
  folder.write("a.obj", triangle);
  folder.write("a.scene.toml", "version = 1\nsize = [16, 16]\nmesh.file = 'a.obj'\n");
  DrivenModel model(folder.write("a.wgsl", R"(
@vertex fn place(@location(0) position: vec3f) -> @builtin(position) vec4f {
  return vec4f(position.xy, 0.5, 1);
}
@fragment fn white() -> @location(0) vec4f { return vec4f(1); })"));
  const auto picture = [&] { return model->get<Preview>().rendered().value().after.picture->rgba; };
  const std::vector<uint8_t> before = picture();
  rewrite(folder, "a.obj", triangle + "f 2 4 3\n", 1);
  model.settle();
  CHECK(picture() != before);
  CHECK(picture() ==
        DrivenModel(folder.path("a.wgsl"))->get<Preview>().rendered()->after.picture->rgba);
}

}  // namespace
}  // namespace shadestep::test

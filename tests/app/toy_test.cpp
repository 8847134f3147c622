// A toy from compute.toys runs with the inputs that the site would give it.

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "renderer/image/image_file.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

std::string toy_drawing(const std::string& head, const std::string& body) {
  return head + "\n@compute @workgroup_size(2, 2)\n" +
         "fn main_image(@builtin(global_invocation_id) id: uint3) {\n" + body + "}";
}

std::string toy_output(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"run", "--size", "8x4"});
  const Finished finished = run_shadestep(arguments);
  INFO(finished.err);
  CHECK(finished.status == 0);
  return finished.out;
}

TEST_CASE("a toy gets its sliders, the mouse and the picture's size") {
  const Scratch folder;
  const std::string toy = folder.write("a.wgsl", toy_drawing("", R"(
    textureStore(screen, id.xy, float4(custom.time, float(mouse.pos.x + 10 * mouse.click),
                                       SCREEN_WIDTH * mouse.zoom, time.elapsed));)"));
  CHECK(toy_output({toy, "--pixel", "7,3"}).c_str() == doctest::Contains("= 0.5, 4, 8, 1\n"));
  folder.write("a.wgsl.json", R"({"uniforms": [{"name": "time", "value": 0.25}]})");
  folder.write("a.scene.toml", "version = 1\n[clock]\nmouse_down = true");
  CHECK(toy_output({toy, "--pixel", "7,3", "-o", folder.path("a.png")}).c_str() ==
        doctest::Contains("= 0.25, 14, 8, 1\n"));
  // 0.25 in linear light is 137 in sRGB.
  CHECK(texel_at(*decode_image(read_file(folder.path("a.png")), ""), 0, 0)[0] ==
        doctest::Approx(137.0 / 255));
}

TEST_CASE("a toy's storage and passes start as zeros, and last from frame to frame") {
  const Scratch folder;
  const std::string toy = folder.write(
      "a.wgsl", toy_drawing("#storage counts array<float>\n#workgroup_count main_image 1 1 1", R"(
    let i = id.y * 2 + id.x;
    counts[i] += 1;
    let last = passLoad(3, int2(id.xy), 0);
    passStore(3, int2(id.xy), last + 2);
    textureStore(screen, id.xy, float4(counts[i], last.x, last.w, 1));)"));
  CHECK(toy_output({toy, "--pixel", "1,1"}).c_str() == doctest::Contains("= 1, 0, 0, 1\n"));
  CHECK(toy_output({toy, "--pixel", "2,1"}).c_str() == doctest::Contains("= 0, 0, 0, 0\n"));
  CHECK(toy_output({toy, "--pixel", "1,1", "--frames", "3"}).c_str() ==
        doctest::Contains("= 3, 4, 4, 1\n"));
}

TEST_CASE(
    "a toy's entry points run in order, once, or several times, and pass on what they store") {
  const Scratch folder;
  const std::string toy = folder.write("a.wgsl", toy_drawing(R"(#storage sum array<float>
#dispatch_once start
#dispatch_count add 3
#workgroup_count start 1 1 1
#workgroup_count add 1 1 1
@compute @workgroup_size(1) fn start() { sum[0] = 100; }
@compute @workgroup_size(1) fn add() {
  sum[0] += float(dispatch.id);
  passStore(1, int2(0), passLoad(1, int2(0), 0) + 1);
})",
                                                             R"(
    textureStore(screen, id.xy, float4(sum[0], passLoad(1, int2(0), 0).x, 0, 1));)"));
  CHECK(toy_output({toy, "--pixel", "1,1"}).c_str() == doctest::Contains("= 103, 3, 0, 1\n"));
  CHECK(toy_output({toy, "--pixel", "1,1", "--frames", "3"}).c_str() ==
        doctest::Contains("= 109, 9, 0, 1\n"));
}

}  // namespace
}  // namespace shadestep::test

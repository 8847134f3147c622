// Real data through the command line.

#include <doctest/doctest.h>

#include "renderer/data/texture_file.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

TEST_CASE("data: a buffer goes in as JSON, and comes out as CSV by way of NPY") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", R"(
    struct Body { at: vec2f, steps: u32 }
    @group(0) @binding(0) var<storage, read_write> bodies: array<Body>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { bodies[id.x].steps++; })");
  const std::string json =
      folder.write("a.json", R"([{"steps": 5, "at": [0.1, "NaN"]}, {"steps": 7, "at": [3, 4]}])");
  const std::string npy = "bodies=" + folder.path("a.npy");
  CHECK(run_shadestep({"run", shader, "--buffer", "bodies=" + json, "--dump", npy}).status == 0);
  CHECK(run_shadestep({"run", shader, "--buffer", npy, "--dump", "0:0=" + folder.path("a.csv")})
            .status == 0);
  CHECK(read_file(folder.path("a.csv")) == "at.x,at.y,steps\n0.1,nan,7\n3,4,9\n");
}

TEST_CASE("data: flags give vertices, indices and layers, and a saved scene keeps them") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", R"(
    @group(0) @binding(0) var layers: texture_2d_array<f32>;
    @vertex fn vs(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4f(at, 0, 1); }
    @fragment fn fs() -> @location(0) vec4f { return textureLoad(layers, vec2(0), 1, 0); })");
  const std::string out = folder.path("out.exr");
  const std::string second = folder.write("second.csv", "-250.5");
  const Finished first = run_shadestep(
      {"run", shader, "--size", "2x2", "--attribute",
       "at=" + folder.write("v.json", "[9,-1,3, 9,3,-1, 9,-1,-1]") + ",float32x2,4,12", "--indices",
       folder.write("i.txt", "2 1 0") + ",uint16", "--texture",
       "layers=" + folder.write("first.csv", "0.5") + ',' + second, "--save-scene",
       folder.path("a.scene.toml")});
  REQUIRE_MESSAGE(first.status == 0, first.err);
  const Finished again = run_shadestep({"run", shader, "-o", out});
  CHECK(again.err.empty());
  CHECK(texel_at(*decode_texture(read_file(out), out), 1, 1) == Texel{-250.5, 0, 0, 1});
  CHECK(run_shadestep({"run", shader, "-o", second}).err.find("would overwrite") !=
        std::string::npos);
  CHECK(run_shadestep({"run", shader, "-o", out, "--range", "fit"}).err.find("are for a PNG") !=
        std::string::npos);
}

}  // namespace
}  // namespace shadestep::test

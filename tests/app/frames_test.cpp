// Frames on the command line: `calls`, --call and --frames.

#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr std::string_view masking = R"(
  @fragment fn mask(@builtin(position) p: vec4f) -> @location(0) vec4f {
    if p.x > 2 { discard; }
    return vec4f(0.25, p.y, 0, 1);
  })";

constexpr std::string_view showing = R"(
  @group(0) @binding(0) var seen: texture_2d<f32>;
  @group(0) @binding(1) var<storage, read_write> ticks: u32;
  @compute @workgroup_size(1) fn tick() { ticks += 2; }
  @fragment fn show(@builtin(position) p: vec4f) -> @location(0) vec4f {
    let below = textureLoad(seen, vec2u(p.xy), 0);
    return vec4f(below.r * 2, below.g, 7, 1);
  })";

constexpr std::string_view two_files = R"(version = 2
size = [4, 4]
values.ticks = 0
[[calls]]
label = "tick"
entry = "tick"
dispatch = [1, 1, 1]
repeat = 2
[[calls]]
label = "mask"
file = "mask.wgsl"
colors = "masked"
[[calls]]
copy = "masked"
to = "seen"
[[calls]]
label = "show"
entry = "show"
)";

struct TwoFiles {
  Scratch folder;
  std::string mask = folder.write("mask.wgsl", masking);
  std::string shader = folder.write("show.wgsl", showing);
  std::string scene = folder.write("show.scene.toml", two_files);
};

std::string printed_by(const std::vector<std::string>& arguments) {
  const Finished finished =
      run_shadestep(arguments, {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
  REQUIRE_MESSAGE(finished.status == 0, finished.out, finished.err);
  return finished.out;
}

void check_prints(const std::vector<std::string>& arguments, std::string_view words) {
  const std::string out = printed_by(arguments);
  CHECK_MESSAGE(out.find(words) != std::string::npos, out);
}

TEST_CASE("calls lists each run of each call, from the scene or from its shader") {
  const TwoFiles files;
  const auto calls = nlohmann::json::parse(printed_by({"calls", files.scene, "--json"}))["calls"];
  std::string kinds;
  for (const auto& call : calls) {
    kinds += call["index"].dump() + call["kind"].get<std::string>() + " ";
  }
  CHECK(kinds == "0dispatch 1dispatch 2draw 3copy 4draw ");
  CHECK(calls[2]["label"] == "mask");
  CHECK(printed_by({"calls", files.shader}) == printed_by({"calls", files.scene}));
  CHECK(nlohmann::json::parse(printed_by({"calls", files.mask, "--json"}))["calls"].size() == 1);
}

TEST_CASE("run shows the frame's last picture, or one call's own results") {
  const TwoFiles files;
  check_prints({"run", files.scene, "--pixel", "1,2"}, "= 0.5, 2.5, 7, 1");
  check_prints({"run", files.scene, "--pixel", "1,2", "--show", "masked"}, "= 0.25, 2.5, 0, 1");
  check_prints({"run", files.scene, "--pixel", "1,2", "--call", "mask"}, "= 0.25, 2.5, 0, 1");
  check_prints({"run", files.scene, "--pixel", "1,2", "--call", "3"}, "= 0.25, 2.5, 0, 1");
  check_prints({"run", files.scene, "--call", "0"}, "ticks = 2\n");
  check_prints({"run", files.scene, "--call", "1", "--frames", "10"}, "ticks = 40\n");
  const Finished wrong = run_shadestep({"run", files.scene, "--call", "5"});
  CHECK(wrong.status == 2);
  CHECK(wrong.err.find("no call '5'") != std::string::npos);
}

TEST_CASE("the other commands take a scene and a call") {
  const TwoFiles files;
  check_prints({"compile", files.scene, "--call", "mask", "--emit", "wgsl"}, "fn mask");
  check_prints({"compile", files.scene, "--call", "1", "--emit", "wgsl"}, "ticks");
  check_prints({"steps", files.scene, "--call", "mask"}, "demote-to-helper");
  check_prints({"layout", files.scene, "--call", "tick"}, "ticks");
  check_prints({"trace", files.scene, "--call", "show", "--pixel", "1,2"},
               "below = (0.25, 2.5, 0.0, 1.0)");
  check_prints({"trace", files.scene, "--call", "1", "--invocation", "0", "--frames", "3"}, "12");
  check_prints({"export", files.scene, "--call", "mask"}, "demote-to-helper");
}

TEST_CASE("verify takes every call of a frame") {
  const TwoFiles files;
  const auto report = nlohmann::json::parse(printed_by({"verify", files.scene, "--json"}));
  CHECK(report["ok"] == true);
  REQUIRE(report["calls"].size() == 4);
  CHECK(report["calls"][2]["label"] == "mask");
  CHECK(report["calls"][2]["compared"] == true);
  check_prints({"verify", files.scene, "--call", "show"}, "ok: 1 of 1 calls");
}

constexpr std::string_view stepping = R"(
  override gain = 1u;
  @group(0) @binding(0) var<storage, read_write> total: u32;
  @group(0) @binding(1) var<uniform> k: u32;
  @group(0) @binding(2) var<storage, read_write> unseen: u32;
  @compute @workgroup_size(1) fn add() {
    for (var i = 0u; i < k; i++) { total += gain * STEP; }
  }
  @compute @workgroup_size(1) fn spin() { unseen = 0; while unseen != 1 { unseen += 2; } }
  @fragment fn show() -> @location(0) vec4f { return vec4f(f32(total)); })";

constexpr std::string_view stepping_twice = R"(version = 2
size = [2, 2]
values = { total = 0, k = 1 }
definitions.STEP = 1
[[calls]]
entry = "add"
values.k = 10
[[calls]]
entry = "add"
[[calls]]
entry = "show"
[[calls]]
label = "last"
entry = "show"
)";

void check_refused(const std::vector<std::string>& arguments, int status, std::string_view words) {
  const Finished finished = run_shadestep(arguments);
  CHECK(finished.status == status);
  CHECK_MESSAGE(finished.err.find(words) != std::string::npos, finished.err);
}

TEST_CASE("without --call, a flag is for every call of a frame, and wins over their own choices") {
  const Scratch folder;
  folder.write("a.wgsl", "#ifdef STEP\n" + std::string(stepping) + "\n#endif");
  const std::string scene = folder.write("a.scene.toml", stepping_twice);
  check_prints({"run", scene, "--pixel", "0,0"}, "= 11,");
  check_prints({"run", scene, "--pixel", "0,0", "--set", "k=4"}, "= 8,");
  check_prints({"run", scene, "--pixel", "0,0", "--override", "gain=2"}, "= 22,");
  check_prints({"run", scene, "--pixel", "0,0", "--define", "STEP=3"}, "= 33,");
  check_refused({"run", scene, "--loop-budget", "5"}, 3, "in 'add', this loop was stopped");
  check_refused({"run", scene, "--set", "q=4"}, 2, "--set q");
  check_refused({"run", scene, "--call", "last", "--set", "q=4"}, 2, "--set q");
  check_refused({"run", scene, "--override", "q=4"}, 2, "--override q");

  printed_by({"run", scene, "--set", "k=2", "--save-scene", scene});
  check_prints({"run", scene, "--pixel", "0,0"}, "= 4,");
}

TEST_CASE("a call that fails is named, even if the picture does not depend on it") {
  const Scratch folder;
  folder.write("a.wgsl", "const STEP = 1u;" + std::string(stepping));
  const auto scene_with = [&](std::string_view call) {
    return folder.write("a.scene.toml",
                        std::string(stepping_twice).append("[[calls]]\n").append(call));
  };
  check_refused({"run", scene_with("entry = 'spin'")}, 3, "in 'spin', this loop was stopped");
  const std::string scene = scene_with(R"(label = "packed"
    entry = "show"
    colors = "blocks"
    [textures]
    blocks = { format = "rgb9e5ufloat", samples = 4 })");
  check_refused({"run", scene, "--show", "blocks"}, 4, "in 'packed', the shader needs");
}

TEST_CASE("an entry point that is not there is reported at its call's line") {
  const TwoFiles files;
  for (const auto& [entry, line] : {std::pair{"tick", "4"}, std::pair{"show", "16"}}) {
    std::string scene(two_files);
    scene.insert(scene.find(std::string("entry = \"") + entry) + 9, "no_");
    check_refused({"run", files.folder.write("show.scene.toml", scene)}, 2,
                  std::string("show.scene.toml:") + line + ": no entry point is named 'no_");
  }
}

TEST_CASE("no output replaces a file that another call reads") {
  const TwoFiles files;
  check_refused({"run", files.scene, "-o", files.mask}, 2, "would overwrite");
  const Scratch data;
  const std::string bytes = data.write("bytes.bin", "12345678");
  for (const std::string& flag :
       {"--attribute=uv=" + bytes + ",float32x2", "--indices=" + bytes + ",uint16"}) {
    check_refused({"run", data.write("a.wgsl", ""), flag, "-o", bytes}, 2, "would overwrite");
  }
  const std::string image = files.folder.write("own.csv", "0.5");
  const std::string scene = files.folder.write("show.scene.toml", R"(version = 2
    [[calls]]
    entry = "show"
    textures.seen.file = "own.csv"
    [[calls]]
    file = "mask.wgsl")");
  check_refused({"run", scene, "-o", image}, 2, "would overwrite");
  check_refused({"layout", scene, "--shrink", "-o", scene}, 2, "would overwrite");
}

TEST_CASE("check takes each shader that a scene runs") {
  const TwoFiles files;
  CHECK(std::ranges::count(printed_by({"check", files.scene, "--json"}), '\n') == 2);
  files.folder.write("mask.wgsl", "fn");
  check_refused({"check", files.scene}, 1, "mask.wgsl:1:");
}

TEST_CASE("an attribute that names an array and its member is fed by what a dispatch wrote") {
  const Scratch folder;
  folder.write("a.wgsl", R"(
    struct Spark { pos: vec2f, vel: vec2f }
    @group(0) @binding(0) var<storage, read_write> sparks: array<Spark, 1>;
    @compute @workgroup_size(1) fn fly() { sparks[0] = Spark(vec2(0), vec2(7, 9)); }
    struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) vel: vec2f }
    @vertex fn vs(@location(0) a_pos: vec2f, @location(1) a_sparkVel: vec2f) -> Out {
      return Out(vec4f(a_pos, 0, 1), a_sparkVel);
    }
    @fragment fn fs(given: Out) -> @location(0) vec4f { return vec4f(given.vel, 0, 1); })");
  const std::string scene = folder.write("a.scene.toml", R"(version = 2
    size = [2, 2]
    [[calls]]
    entry = "fly"
    [[calls]]
    entry = "fs"
    values.a_pos = [-1, -1, 3, -1, -1, 3])");
  check_prints({"run", scene, "--pixel", "0,1"}, "= 7, 9, 0, 1");
}

}  // namespace
}  // namespace shadestep::test

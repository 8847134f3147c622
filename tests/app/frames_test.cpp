// Frames on the command line: `calls`, --call and --frames.

#include <doctest/doctest.h>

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

}  // namespace
}  // namespace shadestep::test

// Where a pixel or a buffer's element comes from. Each value here is worked out from the shaders.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

// Each instance is one triangle over the whole picture, at its own depth and with its own red.
constexpr std::string_view sheets_wgsl = R"(struct Sheet { depths: vec4f, red: f32, flipped: f32 }
@group(0) @binding(0) var<uniform> sheet: Sheet;
struct Corner { @builtin(position) p: vec4f, @location(0) @interpolate(flat) n: u32 }
@vertex fn place(@builtin(vertex_index) v: u32, @builtin(instance_index) n: u32) -> Corner {
  let at = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[v % 3];
  let away = select(0.0, 9.0, v >= 3 && v < 300);
  return Corner(vec4f(select(at, at.yx, sheet.flipped > 0) + away, sheet.depths[n], 1), n);
}
@fragment fn paint(c: Corner) -> @location(0) vec4f {
  if sheet.red < 0 && c.n == 0 { discard; }
  let own = abs(sheet.red) + f32(c.n);
  return vec4f(own, 0, 0, 0.5);
})";

std::string sheet_call(std::string_view label, std::string_view depths, std::string_view red,
                       std::string_view more = "", std::string_view flipped = "0") {
  return std::string("[[calls]]\nentry = \"paint\"\nlabel = \"")
      .append(label)
      .append("\"\nvalues.sheet.depths = ")
      .append(depths)
      .append("\nvalues.sheet.red = ")
      .append(red)
      .append("\nvalues.sheet.flipped = ")
      .append(flipped)
      .append("\ndraw.depth_test = \"less\"\n")
      .append(more.find("draw.call") == std::string_view::npos
                  ? "draw.call = { vertices = 3, instances = 1 }\n"
                  : "")
      .append(more)
      .append("\n");
}

struct AskedFrame {
  AskedFrame(std::string_view wgsl, const std::string& toml)
      : shader(folder.write("asked.wgsl", wgsl)),
        scene(folder.write("asked.scene.toml", "version = 2\nsize = [8, 8]\n" + toml)) {}

  Finished trace(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"trace", scene, "--timeout", "120"});
    return run_shadestep(flags, {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
  }
  nlohmann::json json(std::vector<std::string> flags) const {
    flags.emplace_back("--json");
    const Finished finished = trace(flags);
    REQUIRE_MESSAGE(finished.status == 0, finished.out, finished.err);
    return nlohmann::json::parse(finished.out);
  }
  void check_refused(const std::vector<std::string>& flags, std::string_view words) const {
    const Finished finished = trace(flags);
    CHECK(finished.status == 2);
    CHECK_MESSAGE(finished.err.find(words) != std::string::npos, finished.err);
  }

  Scratch folder;
  std::string shader;
  std::string scene;
};

// `0 clear; 0 draw written, discarded; `
std::string outline_of(const nlohmann::json& answer) {
  std::string text;
  for (const auto& touch : answer["history"]) {
    text += touch["call"].dump() + " " + touch["kind"].get<std::string>();
    const char* between = " ";
    for (const auto& fragment : touch.value("fragments", nlohmann::json::array())) {
      text += std::exchange(between, ", ") + fragment["fate"].get<std::string>();
    }
    text += "; ";
  }
  return text;
}

TEST_CASE("history: each fragment on a pixel has its fate") {
  const AskedFrame frame(
      sheets_wgsl, sheet_call("first", "[0.75, 0.5, 0.625, 0]", "1",
                              "draw.call = { vertices = 3, instances = 3 }") +
                       sheet_call("cut", "[0.25, 0, 0, 0]", "-1") +
                       sheet_call("turned", "[0.25, 0, 0, 0]", "5", "draw.cull = \"back\"", "1") +
                       sheet_call("aside", "[0.25, 0, 0, 0]", "6",
                                  "draw.scissor = { x = 4, y = 0, width = 4, height = 8 }") +
                       sheet_call("unseen", "[0.375, 0, 0, 0]", "7", "draw.write_mask = \"\"") +
                       sheet_call("glass", "[0.125, 0, 0, 0]", "8",
                                  "draw.blend = \"alpha\"\ndraw.depth_write = false") +
                       sheet_call("clipped", "[2, 0, 0, 0]", "9") +
                       sheet_call("behind", "[0.5, 0, 0, 0]", "10"));
  const auto answer = frame.json({"--pixel", "1,2", "--history"});
  REQUIRE(outline_of(answer) ==
          "0 clear; 0 draw written, written, failed the depth test; 1 draw discarded; "
          "2 draw culled; 3 draw scissored; 4 draw masked by the write mask; 5 draw blended; "
          "7 draw failed the depth test; ");
  const auto& touches = answer["history"];
  const auto& first = touches[1]["fragments"];
  CHECK(first[0]["covered_by"] == 0);
  CHECK(first[1]["color"] == nlohmann::json{2, 0, 0, 0.5});
  CHECK_FALSE(first[1].contains("covered_by"));
  CHECK(first[2]["instance"] == 2);
  CHECK(first[2]["depth"] == 0.625);
  CHECK(first[2]["against"] == 0.5);
  CHECK(touches[1]["before"] == touches[0]["after"]);
  CHECK(touches[2]["fragments"][0]["line"] == 10);
  CHECK(touches[6]["before"][0] == 2);
  CHECK(touches[6]["after"][0] == 5);
  CHECK(touches[7]["fragments"][0]["against"] == 0.375);
  CHECK(answer["writer"] == 6);

  CHECK(frame.json({"--pixel", "1,2"})["result"][0] == 8);
  CHECK(frame.json({"--pixel", "5,2", "--show", "depth"})["traced"]["label"] == "aside");
  CHECK(frame.json({"--pixel", "1,2", "--show", "depth"})["traced"]["label"] == "unseen");
  CHECK(frame.json({"--pixel", "1,2", "--show", "picture", "--call", "cut"})["result"][0] == 2);
  frame.check_refused({"--pixel", "8,0"}, "outside the 8 x 8 picture");
  frame.check_refused({"--pixel", "0,0", "--show", "nothing"}, "--show takes one of");
  frame.check_refused({"--vertex", "0", "--history"}, "--history needs --pixel");
}

TEST_CASE("history: a stencil test, and primitives far apart in a draw") {
  const AskedFrame frame(
      sheets_wgsl, sheet_call("mark", "[0.5, 0, 0, 0]", "1",
                              "draw.call = { vertices = 303, instances = 1 }\ndraw.stencil = { "
                              "comparison = \"equal\", reference = 0, "
                              "pass = \"increment-clamp\" }") +
                       sheet_call("far", "[0.75, 0, 0, 0]", "2",
                                  "draw.stencil = { comparison = \"equal\", reference = 1 }"));
  const auto answer = frame.json({"--pixel", "3,3", "--history"});
  REQUIRE(outline_of(answer) ==
          "0 clear; 0 draw written, failed the stencil test; 1 draw failed the depth test; ");
  CHECK(answer["history"][1]["fragments"][1]["primitive"] == 100);
  CHECK(answer["history"][1]["fragments"][1]["against"] == 1);
}

TEST_CASE("history: a pixel is followed through a copy and a resolve") {
  const AskedFrame frame(
      sheets_wgsl,
      sheet_call("whole", "[0.5, 0, 0, 0]", "4", "colors = \"drawn\"\ndraw.samples = 4") +
          sheet_call("half", "[0.25, 0, 0, 0]", "8", "colors = \"drawn\"\ndraw.sample_mask = 6") +
          sheet_call("none", "[0.125, 0, 0, 0]", "9", "colors = \"drawn\"\ndraw.sample_mask = 0") +
          "[[calls]]\ncopy = \"drawn\"\nto = \"shown\"\n");
  const auto answer = frame.json({"--pixel", "3,3", "--show", "shown", "--history"});
  REQUIRE(outline_of(answer) ==
          "0 clear; 0 draw written; 0 resolve; 1 draw written; 1 resolve; "
          "2 draw masked by the sample mask; 2 resolve; 3 copy; ");
  CHECK(answer["value"][0] == 6);
  CHECK(answer["writer"] == 3);
  CHECK(answer["history"][3]["fragments"][0]["samples"] == 2);
  CHECK_FALSE(answer["history"][1]["fragments"][0].contains("covered_by"));
  CHECK(answer["history"][7]["source"] == "drawn at 3, 3");
  CHECK(frame.json({"--pixel", "3,3", "--show", "shown"})["result"][0] == 8);
}

TEST_CASE("history: a fragment that fails can write the stencil, and is then the one to trace") {
  const AskedFrame frame(
      sheets_wgsl,
      sheet_call("wall", "[0.25, 0, 0, 0]", "1", "draw.stencil = { comparison = \"always\" }") +
          sheet_call("volume", "[0.5, 0, 0, 0]", "2",
                     "draw.stencil = { depth_fail = \"increment-clamp\" }"));
  const auto traced = frame.json({"--pixel", "3,3", "--show", "depth"});
  CHECK(traced["traced"]["after"] == nlohmann::json{0.25, 1});
  CHECK(traced["result"][0] == 2);
}

TEST_CASE("history: of fragments at one depth, the one that won is traced, or none") {
  const auto stacked = [](std::string_view vertices) {
    return sheet_call("stack", "[0.5, 0.25, 0.25, 0.25]", "1",
                      "draw.bias = { constant = 4096 }\ndraw.call = { instances = 4, vertices = " +
                          std::string(vertices) + " }");
  };
  CHECK(AskedFrame(sheets_wgsl, stacked("3")).json({"--pixel", "3,3"})["result"][0] == 2);
  const std::string heap = sheet_call("heap", "[0.5, 0, 0, 0]", "1",
                                      "draw.depth_write = false\n"
                                      "draw.call = { instances = 1, vertices = 510 }");
  AskedFrame(sheets_wgsl, heap).check_refused({"--pixel", "3,3"}, "the pixel has 71");
}

TEST_CASE("history: a fragment keeps the derivatives that its neighbours give it") {
  const AskedFrame frame(R"(@group(0) @binding(0) var<storage> level: array<f32, 8>;
@fragment fn flat(@builtin(position) p: vec4f) -> @location(0) vec4f {
  if fwidth(level[u32(p.x)]) > 0.5 { discard; }
  return vec4f(1);
})",
                         "values.level = [1, 1, 1, 2, 1, 1, 1, 1]\n");
  CHECK(outline_of(frame.json({"--pixel", "0,3", "--history"})) == "0 clear; 0 draw written; ");
  CHECK(outline_of(frame.json({"--pixel", "2,3", "--history"})) == "0 clear; 0 draw discarded; ");
}

TEST_CASE("history: a back face has its own stencil test") {
  const std::string stencil =
      "draw.stencil = { comparison = \"always\", back = { comparison = \"never\" } }";
  const AskedFrame frame(sheets_wgsl, sheet_call("front", "[0.5, 0, 0, 0]", "1", stencil) +
                                          sheet_call("back", "[0.25, 0, 0, 0]", "2", stencil, "1"));
  CHECK(outline_of(frame.json({"--pixel", "3,3", "--history"})) ==
        "0 clear; 0 draw written; 1 draw failed the stencil test; ");
}

TEST_CASE("history: a pixel that nothing wrote leads to the fragment that lost") {
  const AskedFrame frame(sheets_wgsl, sheet_call("cut", "[0.5, 0, 0, 0]", "-1") +
                                          sheet_call("clipped", "[2, 0, 0, 0]", "1"));
  CHECK(frame.json({"--pixel", "3,3"})["discarded_at"] == 10);
  const AskedFrame empty(sheets_wgsl, sheet_call("clipped", "[2, 0, 0, 0]", "1"));
  empty.check_refused({"--pixel", "3,3"}, "was cleared by call 0 (clipped)");
}

constexpr std::string_view cells_wgsl = R"(struct Cell { seed: u32, pair: vec2u }
@group(0) @binding(0) var<storage> past: array<Cell, 8>;
@group(0) @binding(1) var<storage, read_write> next: array<Cell, 8>;
@group(0) @binding(2) var<storage, read_write> tally: array<atomic<u32>, 2>;
@group(0) @binding(3) var screen: texture_storage_2d<r32uint, write>;
fn put(p: ptr<storage, Cell, read_write>, v: u32) { p.pair.y = v; }
@compute @workgroup_size(8) fn seed(@builtin(global_invocation_id) id: vec3u) {
  next[7 - id.x].seed = 0;
  _ = atomicCompareExchangeWeak(&tally[1], select(99u, 0u, id.x == 6), 0u);
}
@compute @workgroup_size(8) fn advance(@builtin(global_invocation_id) id: vec3u) {
  put(&next[(id.x + 1) % 8], past[id.x].pair.y + 1);
  if id.x > 4 { atomicAdd(&tally[0], 1); }
}
@compute @workgroup_size(8, 8) fn show(@builtin(global_invocation_id) id: vec3u) {
  textureStore(screen, vec2i(id.yx), vec4u(id.x / id.y));
})";

std::string cell_call(std::string_view entry, std::string_view more = "") {
  return std::string("[[calls]]\ndispatch = [1, 1, 1]\nentry = \"")
      .append(entry)
      .append("\"\n")
      .append(more)
      .append("\n");
}

constexpr std::string_view zero_cells =
    "[meanings]\n\"past[].seed\" = \"zero\"\n\"past[].pair\" = \"zero\"\n";

TEST_CASE("history: an element or a texel leads to the invocation that stored it") {
  const AskedFrame frame(cells_wgsl, std::string(zero_cells) + cell_call("seed") +
                                         cell_call("advance") + cell_call("show") +
                                         "[[calls]]\ncopy = \"next\"\nto = \"kept\"\n");
  const auto writer = [&](const std::string& path) {
    const auto answer = frame.json({"--element", path, "--history"});
    return answer["history"][answer["writer"].get<size_t>()];
  };
  const auto equal = writer("next[2].seed");
  CHECK(equal["call"] == 0);
  CHECK(equal["invocations"][0]["invocation"] == nlohmann::json{5, 0, 0});
  CHECK(equal["invocations"][0]["line"] == 8);
  const auto through_pointer = writer("next[0].pair");
  CHECK(through_pointer["invocations"][0]["invocation"][0] == 7);
  CHECK(through_pointer["invocations"][0]["line"] == 6);
  CHECK(through_pointer["after"][1] == 1);
  CHECK(writer("kept[3]")["invocations"][0]["invocation"][0] == 2);
  CHECK(writer("tally[0]")["invocation_count"] == 3);
  const auto exchanged = writer("tally[1]");
  CHECK(exchanged["invocation_count"] == 1);
  CHECK(exchanged["invocations"][0]["invocation"][0] == 6);

  const auto traced = frame.json({"--pixel", "2,6"});
  CHECK(traced["inputs"][0]["value"] == nlohmann::json{6, 2, 0});
  CHECK(traced["traced"]["after"][0] == 3);
  frame.check_refused({"--element", "next[0].pair.x"}, "no call wrote it");
  frame.check_refused({"--element", "next[8]"}, "is not one element");
  frame.check_refused({"--element", "other"}, "is in no buffer");

  const Finished hazards = frame.trace({"--hazards", "--json"});
  CHECK(hazards.status == 1);
  CHECK(nlohmann::json::parse(hazards.out)["hazards"][0]["label"] == "show");
}

TEST_CASE("history: a swapped pair leads into earlier frames") {
  const AskedFrame frame(cells_wgsl, "each_frame = true\n" + std::string(zero_cells) +
                                         cell_call("seed", "once = true") +
                                         cell_call("advance", "swap = [\"past\", \"next\"]"));
  const auto fresh = frame.json({"--element", "past[3].pair.y", "--frames", "4"})["traced"];
  CHECK(fresh["frame"] == 3);
  CHECK(fresh["after"][0] == 4);
  const auto stale = frame.json({"--element", "next[3].pair.y", "--frames", "4"});
  CHECK(stale["traced"]["frame"] == 2);
  CHECK(stale["inputs"][0]["value"][0] == 2);
  CHECK(stale["events"].back()["value"] == 3);
  const auto seeded = frame.json({"--element", "next[3].seed", "--frames", "4"})["traced"];
  CHECK(seeded["frame"] == 0);
  CHECK(seeded["label"] == "seed");
}

}  // namespace
}  // namespace shadestep::test

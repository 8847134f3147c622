// `shadestep trace`, against values worked out independently.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using nlohmann::json;

Finished run_trace(const std::string& wgsl, std::vector<std::string> flags) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"trace", scratch.write("traced.wgsl", wgsl)});
  return run_shadestep(flags, {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
}

json trace(const std::string& wgsl, std::vector<std::string> flags) {
  flags.emplace_back("--json");
  const Finished done = run_trace(wgsl, flags);
  REQUIRE_MESSAGE(!done.out.empty(), done.err);
  json report = json::parse(done.out);
  REQUIRE_MESSAGE(done.status == (report.value("hazards", json()).empty() ? 0 : 1), done.err);
  return report;
}

// Each event as [line, name, value].
json events(const json& report) {
  json rows = json::array();
  for (const json& event : report["events"]) {
    rows.push_back({event["line"], event["name"], event["value"]});
  }
  return rows;
}

TEST_CASE("a trace has every type, in order, under the source's own names") {
  const json report = trace(R"(enable f16;
struct Inner { m: mat2x2f, on: bool }
struct Outer { inner: Inner, list: array<vec2i, 2> }
@compute @workgroup_size(2, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
  let half = f16(id.x) * 0.25h;
  var outer = Outer(Inner(mat2x2f(1, 2, 3, f32(id.y)), id.x == 3), array(vec2(-1, 2), vec2i(id.xy)));
  outer.list[ id.y ].y -= 5;
  var zero: array<u32, 2>;
  let parts = modf(f32(id.x) + 0.5);
  let odd = bitcast<vec3f>(vec3(0x7fc00000u, 0x7f800000u, 0xff800000u) + id.z);
})",
                            {"--invocation", "3,1,0", "--dispatch", "2"});
  CHECK(events(report) == json::parse(R"([
    [5, "half", 0.75],
    [6, "outer", {"inner": {"m": [[1, 2], [3, 1]], "on": true}, "list": [[-1, 2], [3, 1]]}],
    [7, "outer.list[ id.y ].y", -4],
    [8, "zero", [0, 0]],
    [9, "parts", {"fract": 0.5, "whole": 3}],
    [10, "odd", ["NaN", "Inf", "-Inf"]]])"));
  CHECK(report["discarded_at"].is_null());
}

TEST_CASE("calls with pointers, loops and barriers trace alike on every target and at source") {
  const std::string wgsl = R"(var<workgroup> shared_sum: array<u32, 4>;
fn bump(p: ptr<function, u32>, by: u32) -> u32 { *p += by; return *p; }
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
  shared_sum[lane] = lane * 10;
  workgroupBarrier();
  var total = 0u;
  for (var i = 1u; i < 3; i++) { _ = bump(&total, shared_sum[i]); }
})";
  const json expected = json::parse(R"([[4, "shared_sum[lane]", 20], [6, "total", 0], [7, "i", 1],
    [2, "*p", 10], [7, "i", 2], [2, "*p", 30], [7, "i", 3]])");
  for (const char* target : {"vulkan", "glsl", "hlsl", "msl"}) {
    CHECK(events(trace(wgsl, {"--invocation", "2", "--target", target})) == expected);
  }
  CHECK(events(trace(wgsl, {"--invocation", "2", "--until", "source"})) == expected);
}

const std::string discarding =
    R"(@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let x = p.x * 2;
  if p.x < 1 { discard; }
  let slope = dpdxFine(x + p.y * p.x);
  return vec4(slope);
})";

TEST_CASE("a discarded pixel is traced past its discard, unless the step kills it") {
  const json whole = trace(discarding, {"--pixel", "0,2", "--size", "4x4"});
  CHECK(events(whole) == json::parse(R"([[2, "x", 1], [4, "slope", 4.5]])"));
  CHECK(whole["discarded_at"] == 3);

  const json killed = trace(discarding, {"--pixel", "0,2", "--size", "4x4", "--until", "source"});
  CHECK(events(killed) == json::parse(R"([[2, "x", 1]])"));
  CHECK(killed["discarded_at"] == 3);

  const json demoted =
      trace(discarding, {"--pixel", "0,2", "--size", "4x4", "--until", "demote-to-helper"});
  CHECK(demoted["events"][1]["value"] == true);
  CHECK(demoted["discarded_at"] == 3);
}

TEST_CASE("a derivative shows its quad") {
  const json lanes = trace(discarding, {"--pixel", "1,3", "--size", "4x4"})["quads"][0]["lanes"];
  CHECK(lanes == json::parse(R"([
    {"pixel": [0, 2], "state": "discarded", "exact": false, "value": 2.25},
    {"pixel": [1, 2], "state": "live", "exact": false, "value": 6.75},
    {"pixel": [0, 3], "state": "discarded", "exact": false, "value": 2.75},
    {"pixel": [1, 3], "state": "live", "exact": true, "value": 8.25}])"));
}

// Three triangles over the lower left half: the nearest is discarded, so the middle one is seen.
const std::string layers =
    R"(@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  let corner = array(vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1))[i % 3];
  return vec4(corner, array(0.75, 0.25, 0.5)[i / 3], 1);
}
@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
  if p.z < 0.3 { discard; }
  return vec4(fwidth(p.x) * p.z);
})";

TEST_CASE("every fragment on a pixel is listed by depth, with the one that is seen") {
  const json report = trace(layers, {"--pixel", "1,6", "--size", "8x8", "--draw", "9"});
  REQUIRE(report["recordings"].size() == 3);
  CHECK(report["recordings"][0]["discarded_at"] == 6);
  CHECK(report["recordings"][1]["seen"] == true);
  CHECK(report["result"] == json::parse("[0.5, 0.5, 0.5, 0.5]"));
  CHECK(trace(layers, {"--pixel", "2,3", "--size", "8x8", "--draw",
                       "9"})["quads"][0]["lanes"][1]["state"] == "helper");
}

TEST_CASE("a pixel's quad is known in a shader that takes no derivative") {
  std::string flat = layers;
  flat.replace(flat.find("fwidth"), 6, "abs");
  const json lanes = trace(flat, {"--pixel", "2,3", "--size", "8x8", "--draw", "3"})["lanes"];
  CHECK(lanes[1]["pixel"] == json::parse("[3, 2]"));
  CHECK(lanes[1]["state"] == "helper");
  CHECK(lanes[2]["state"] == "live");
}

TEST_CASE("a vertex is traced") {
  const json report = trace(layers, {"--vertex", "4", "--draw", "9"});
  CHECK(events(report) == json::parse(R"([[2, "corner", [1, -1]]])"));
  CHECK(report["result"] == json::parse("[1, -1, 0.25, 1]"));
}

TEST_CASE("a pick that runs nothing says why") {
  const auto refusal = [](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--size", "8x8", "--draw", "9"});
    const Finished done = run_trace(layers, flags);
    CHECK(done.status == 2);
    return done.err;
  };
  CHECK(refusal({"--pixel", "7,0"}).find("nothing covers pixel 7, 0") != std::string::npos);
  CHECK(refusal({"--pixel", "8,0"}).find("outside the 8 x 8 picture") != std::string::npos);
  CHECK(refusal({"--vertex", "9"}).find("vertex 9 is out of range") != std::string::npos);
  CHECK(refusal({"--invocation", "0"}).find("no compute shader") != std::string::npos);
  CHECK(refusal({"--pixel", "1"}).find("--pixel takes X,Y") != std::string::npos);
}

TEST_CASE("hazards are found with their line, count and an invocation") {
  const json report = trace(R"(@group(0) @binding(0) var<storage, read_write> out: array<f32, 8>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  let root = sqrt(5.5 - f32(i));
  let share = 12 / (i % 4);
  out[i + 1] = root * f32(share);
})",
                            {"--hazards", "--dispatch", "1"});
  const json& hazards = report["hazards"];
  REQUIRE(hazards.size() == 3);
  CHECK(json{hazards[0]["kind"], hazards[0]["line"], hazards[0]["count"]} ==
        json{"undefined argument", 3, 2});
  CHECK(json{hazards[1]["kind"], hazards[1]["line"], hazards[1]["count"]} ==
        json{"integer division by zero", 4, 2});
  CHECK(json{hazards[2]["line"], hazards[2]["count"], hazards[2]["invocation"]} ==
        json{5, 1, {7, 0, 0}});
}

TEST_CASE("hazards are looked for in both stages, and a stopped loop is no all-clear") {
  const json both =
      trace(R"(@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(sqrt(-1 - f32(i)));
}
@fragment fn fs() -> @location(0) vec4f { return vec4f(1); })",
            {"--hazards", "--size", "4x4"});
  REQUIRE(both["hazards"].size() == 1);
  CHECK(json{both["hazards"][0]["stage"], both["hazards"][0]["line"]} == json{"vertex", 2});

  const std::string late = R"(@group(0) @binding(0) var<storage, read_write> out: u32;
@compute @workgroup_size(1) fn main() { for (var i = 0u; i <= 200; i++) { out += 1000 / (200 - i); } })";
  CHECK(trace(late, {"--hazards"})["hazards"].size() == 1);
  const Finished stopped = run_trace(late, {"--hazards", "--loop-budget", "100"});
  CHECK(stopped.status == 3);
  CHECK(stopped.out.empty());
}

TEST_CASE("a line of a joined file names that file") {
  const Scratch scratch;
  const std::string shared =
      scratch.write("shared.wgsl", "fn half(x: u32) -> u32 { let h = x / 2; return h; }");
  const json events = trace("@compute @workgroup_size(1) fn main() { let y = half(8); }",
                            {"--invocation", "0", "--prepend", shared})["events"];
  CHECK(events == json{{{"line", 1}, {"name", "h"}, {"value", 4}, {"file", shared}},
                       {{"line", 1}, {"name", "y"}, {"value", 4}}});
}

}  // namespace
}  // namespace shadestep::test

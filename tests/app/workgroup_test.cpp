// `shadestep trace --workgroup`, against values worked out on the host.

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using nlohmann::json;

Finished ask_workgroup(const std::string& wgsl, std::vector<std::string> flags) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"trace", scratch.write("group.wgsl", wgsl), "--workgroup"});
  return run_shadestep(flags, {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
}

json workgroup_json(const std::string& wgsl, std::vector<std::string> flags = {}, int status = 0) {
  flags.emplace_back("--json");
  const Finished done = ask_workgroup(wgsl, flags);
  REQUIRE_MESSAGE(done.status == status, done.err);
  return json::parse(done.out);
}

json column_of(const json& rows, const char* key) {
  json column = json::array();
  for (const json& row : rows) {
    column.push_back(row[key]);
  }
  return column;
}

json cell_named(const json& snapshot, const std::string& name) {
  for (const json& cell : snapshot["cells"]) {
    if (cell["name"] == name) {
      return cell;
    }
  }
  FAIL("there is no cell ", name);
  return {};
}

std::vector<uint32_t> scattered(size_t count, uint32_t seed) {
  std::vector<uint32_t> numbers(count);
  std::ranges::generate(numbers, [&] { return (seed = seed * 1664525 + 1013904223) >> 28U; });
  return numbers;
}

std::string setting(std::string_view name, const std::vector<uint32_t>& numbers) {
  return fmt::format("{}={}", name, fmt::join(numbers, ","));
}

const std::string scan_wgsl = R"(@group(0) @binding(0) var<storage> src: array<u32, 96>;
@group(0) @binding(1) var<storage, read_write> dst: array<u32, 96>;
var<workgroup> tile: array<u32, 32>;
@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) i: u32, @builtin(global_invocation_id) id: vec3u) {
  tile[i] = src[id.x];
  workgroupBarrier();
  for (var d = 1u; d < 32; d *= 2) {
    var v = tile[i];
    if i >= d {
      v += tile[i - d];
    }
    workgroupBarrier();
    tile[i] = v;
    workgroupBarrier();
  }
  dst[id.x] = tile[i];
})";

// The third workgroup's tile before the first round, and after each.
std::vector<std::vector<uint32_t>> scan_rounds(const std::vector<uint32_t>& numbers) {
  std::vector<std::vector<uint32_t>> rounds{{numbers.begin() + 64, numbers.end()}};
  for (size_t d = 1; d < 32; d *= 2) {
    std::vector<uint32_t> next = rounds.back();
    for (size_t i = d; i < 32; ++i) {
      next[i] += rounds.back()[i - d];
    }
    rounds.push_back(next);
  }
  return rounds;
}

TEST_CASE("workgroup: a prefix sum has the host's values at each barrier, and each writer") {
  const std::vector<uint32_t> numbers = scattered(96, 1);
  const auto rounds = scan_rounds(numbers);
  const std::vector<std::string> flags{"--set", setting("src", numbers), "--dispatch",
                                       "3",     "--invocation",          "70"};
  const json report = workgroup_json(scan_wgsl, flags);
  REQUIRE(report["memory"].size() == 12);
  CHECK(report["workgroup"] == json({2, 0, 0}));
  CHECK(column_of(report["memory"], "line").dump().starts_with("[7,13,15,13,15,"));
  for (size_t phase = 0; phase < 12; ++phase) {
    CAPTURE(phase);
    const json& cells = report["memory"][phase]["cells"];
    const size_t round = phase / 2;
    CHECK(column_of(cells, "value") == json(rounds[round]));
    for (uint32_t i = 0; i < 32; ++i) {
      CHECK(cells[i]["writer"] == json({{"invocation", {64 + i, 0, 0}},
                                        {"local_index", i},
                                        {"line", round == 0 ? 6 : 14}}));
      CHECK(cells[i]["changed"] ==
            (phase == 0 || (phase % 2 == 0 && rounds[round][i] != rounds[round - 1][i])));
    }
  }
  CHECK(workgroup_json(scan_wgsl, flags) == report);
}

TEST_CASE("workgroup: a variable is of the same iteration, in those invocations that are there") {
  const std::vector<uint32_t> numbers = scattered(96, 2);
  const auto rounds = scan_rounds(numbers);
  // Invocation 9 comes to line 11 for the third time where d is 4.
  std::vector<std::string> flags{"--set",        setting("src", numbers),
                                 "--dispatch",   "3",
                                 "--invocation", "73",
                                 "--across",     "v",
                                 "--at",         "11:3"};
  const json report = workgroup_json(scan_wgsl, flags);
  json expected = rounds[3];
  std::fill_n(expected.begin(), 4, nullptr);
  CHECK(column_of(report["invocations"], "value") == expected);
  CHECK(report["moment"] == "line 11, iteration 3");
  CHECK(report["notes"].empty());
}

TEST_CASE("workgroup: a tiled matrix product has the host's tiles and partial sums") {
  const std::string wgsl = R"(@group(0) @binding(0) var<storage> a: array<f32, 144>;
@group(0) @binding(1) var<storage> b: array<f32, 144>;
@group(0) @binding(2) var<storage, read_write> c: array<f32, 144>;
var<workgroup> left: array<array<f32, 4>, 4>;
var<workgroup> right: array<array<f32, 4>, 4>;
@compute @workgroup_size(4, 4)
fn main(@builtin(local_invocation_id) l: vec3u, @builtin(global_invocation_id) g: vec3u,
        @builtin(num_workgroups) tiles: vec3u) {
  var sum = 0.0;
  for (var t = 0u; t < tiles.x; t++) {
    left[l.y][l.x] = a[g.y * 12 + t * 4 + l.x];
    right[l.x][l.y] = b[(t * 4 + l.x) * 12 + g.x - l.x + l.y];
    workgroupBarrier();
    for (var k = 0; k < 4; k++) {
      sum += left[l.y][k] * right[k][l.x];
    }
    workgroupBarrier();
  }
  c[g.y * 12 + g.x] = sum;
})";
  const std::vector<uint32_t> a = scattered(144, 3);
  const std::vector<uint32_t> b = scattered(144, 4);
  std::vector<std::string> flags{"--set",      setting("a", a), "--set",        setting("b", b),
                                 "--dispatch", "3,3",           "--invocation", "9,6"};
  const json memory = workgroup_json(wgsl, flags)["memory"];
  REQUIRE(memory.size() == 7);
  flags.insert(flags.end(), {"--across", "sum", "--at", "15:7"});
  const json sums = workgroup_json(wgsl, flags);
  CHECK(sums["moment"] == "line 15, iteration 2, iteration 3");
  for (size_t cell = 0; cell < 16; ++cell) {
    const size_t x = cell % 4;
    const size_t y = cell / 4;
    for (size_t t = 0; t < 3; ++t) {
      CHECK(cell_named(memory[2 * t], fmt::format("left[{}][{}]", y, x))["value"] ==
            a[(4 + y) * 12 + t * 4 + x]);
      const json right = cell_named(memory[2 * t], fmt::format("right[{}][{}]", y, x));
      CHECK(right["value"] == b[(t * 4 + y) * 12 + 8 + x]);
      CHECK(right["writer"]["invocation"] == json({8 + y, 4 + x, 0}));
    }
    uint32_t sum = 0;
    for (uint32_t k = 0; k < 7; ++k) {
      sum += a[(4 + y) * 12 + k] * b[k * 12 + 8 + x];
    }
    CHECK(sums["invocations"][cell]["value"] == sum);
  }
}

TEST_CASE("workgroup: a reduction through pointers and overrides is the same at any step") {
  const std::string wgsl = R"(@group(0) @binding(0) var<storage, read_write> data: array<u32, 16>;
override size = 16u;
var<workgroup> partial: array<u32, size + 2>;
fn add(to: ptr<workgroup, u32>, more: u32) { *to += more; }
@compute @workgroup_size(size) fn main(@builtin(local_invocation_index) i: u32) {
  let own = &partial[i];
  *own = data[i];
  for (var half = size / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if i < half { add(own, partial[i + half]); }
  }
  data[i] = workgroupUniformLoad(&partial[0]);
})";
  const std::vector<uint32_t> numbers = scattered(16, 5);
  for (const std::string until : {"", "source", "robustness", "glslang"}) {
    CAPTURE(until);
    std::vector<std::string> flags{"--set", setting("data", numbers), "--target", "glsl"};
    if (!until.empty()) {
      flags.insert(flags.end(), {"--until", until});
    }
    // The pass that clears the memory adds writes and a barrier.
    const size_t first = until == "glslang" ? 1 : 0;
    const json memory = workgroup_json(wgsl, flags)["memory"];
    REQUIRE(memory.size() == first + 6);
    json expected = numbers;
    expected.insert(expected.end(), 2, first == 0 ? json() : json(0));
    for (size_t half = 8, phase = first; phase < first + 5; ++phase, half /= 2) {
      CHECK(column_of(memory[phase]["cells"], "value") == expected);
      for (size_t i = 0; i < half; ++i) {
        expected[i] = expected[i].get<uint32_t>() + expected[i + half].get<uint32_t>();
      }
    }
    CHECK(memory[first + 4]["function"] == "workgroupUniformLoad");
    CHECK(memory.back()["cells"][0]["value"] ==
          std::accumulate(numbers.begin(), numbers.end(), 0U));
    CHECK(memory.back()["cells"][7]["writer"]["line"] == 4);
    CHECK(memory.back()["cells"][8]["writer"]["line"] == 7);
  }
}

TEST_CASE("workgroup: structs, vectors, matrices and atomics are cells of their own") {
  const std::string wgsl = R"(struct Body { at: vec3f, alive: bool, marks: array<i32, 20> }
struct Tally { bins: array<atomic<u32>, 3>, least: atomic<i32>, owner: atomic<u32> }
var<workgroup> bodies: array<Body, 2>;
var<workgroup> tally: Tally;
var<workgroup> turn: mat2x2f;
var<workgroup> loose: array<vec4u, 2>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 3 {
    var body = Body(vec3f(1, 2, 3), true, array<i32, 20>());
    body.marks[19] = -7;
    bodies[1] = body;
    turn[1] = vec2f(0.5, 2);
    loose[i].y = 9;
    atomicStore(&tally.owner, 40);
  }
  workgroupBarrier();
  if i == 5 { bodies[1].at[i - 3] += 0.25; }
  if i < 5 && atomicAdd(&tally.bins[i % 2], i + 1) > 100 { return; }
  atomicMin(&tally.least, (i32(i) - 4) * (i32(i) - 4) - 9);
  _ = atomicCompareExchangeWeak(&tally.owner, 41, i);
})";
  const json end = workgroup_json(wgsl, {"--barrier", "end"})["memory"].at(0);
  const json at = cell_named(end, "bodies[1].at");
  CHECK(at["value"] == json({1, 2, 3.25}));
  CHECK(at["before"] == json({1, 2, 3}));
  CHECK(column_of(at["component_writers"], "local_index") == json({3, 3, 5}));
  CHECK(cell_named(end, "bodies[1].alive")["value"] == true);
  CHECK(cell_named(end, "bodies[1].marks[19]")["value"] == -7);
  CHECK(cell_named(end, "bodies[0].at")["writer"].is_null());
  CHECK(cell_named(end, "turn[1]")["value"] == json({0.5, 2}));
  CHECK(cell_named(end, "loose[1]")["value"] == json({nullptr, 9, nullptr, nullptr}));
  CHECK(cell_named(end, "tally.bins[0]")["value"] == 9);
  CHECK(cell_named(end, "tally.bins[0]")["writes"] == 3);
  CHECK(cell_named(end, "tally.bins[1]")["value"] == 6);
  CHECK(cell_named(end, "tally.bins[2]")["value"].is_null());
  CHECK(cell_named(end, "tally.least")["value"] == -9);
  CHECK(cell_named(end, "tally.least")["writer"]["local_index"] == 4);
  CHECK(cell_named(end, "tally.owner")["value"] == 40);
  CHECK(cell_named(end, "tally.owner")["writer"]["line"] == 14);

  const std::string text = ask_workgroup(wgsl, {}).out;
  for (const char* part : {"at barrier 1 of 1: workgroupBarrier, line 16", "(_, 9, _, _)",
                           "bodies[0].marks[0] to bodies[0].marks[19]  not written",
                           "invocation 3 at line 11 (xy), invocation 5 at line 17 (z)"}) {
    CHECK_MESSAGE(text.find(part) != std::string::npos, text);
  }
}

TEST_CASE("workgroup: a moment in a call is told by its call site and the loops around it") {
  const std::string wgsl = R"(var<private> calls = 0u;
fn bump(total: ptr<function, vec2u>, by: u32) {
  calls++;
  (*total).y += by;
}
@compute @workgroup_size(6) fn main(@builtin(local_invocation_index) i: u32) {
  var total = vec2u(i, 0);
  if i % 2 == 0 { bump(&total, 100); }
  var n = 0u;
  loop {
    if n == 1 && i == 4 { continue; }
    bump(&total, 1);
    continuing {
      n++;
      break if n >= i;
    }
  }
})";
  const auto values = [&](const std::string& name, const std::string& at) {
    const json report = workgroup_json(wgsl, {"--invocation", "3", "--across", name, "--at", at});
    CHECK(report["notes"].empty());
    return column_of(report["invocations"], "value");
  };
  CHECK(values("total", "4:2") == json::parse("[null, null, [2, 102], [3, 2], null, [5, 2]]"));
  CHECK(values("calls", "4:2") == json::parse("[null, null, 3, 2, null, 2]"));
  CHECK(values("n", "4:3") == json::parse("[null, null, null, 2, 2, 2]"));
  CHECK(values("total", "15:2") == json::parse("[null, null, [2, 102], [3, 2], [4, 101], [5, 2]]"));
}

TEST_CASE("workgroup: a subgroup has the invocations that the shader's own sum counts") {
  const std::string wgsl = R"(enable subgroups;
@compute @workgroup_size(32) fn main(@builtin(local_invocation_index) i: u32) {
  let sum = subgroupAdd(i);
})";
  const json members =
      workgroup_json(wgsl, {"--invocation", "21", "--across", "sum", "--subgroup"})["invocations"];
  const std::vector<uint32_t> indices = column_of(members, "local_index");
  CHECK(std::ranges::count(indices, 21U) == 1);
  for (const json& member : members) {
    CHECK(member["value"] == std::accumulate(indices.begin(), indices.end(), 0U));
  }
}

TEST_CASE("workgroup: past the bound it keeps whole barriers, and says so") {
  const std::string wgsl = R"(var<workgroup> tile: array<u32, 256>;
@compute @workgroup_size(256) fn main(@builtin(local_invocation_index) i: u32) {
  for (var n = 0u; n < 2100; n++) { tile[i] = n + i; workgroupBarrier(); }
})";
  const json last = workgroup_json(wgsl, {"--barrier", "2048"});
  CHECK(last["barriers"] == 2048);
  CHECK(last["memory"][0]["cells"][255]["value"] == 2047 + 255);
  CHECK(last["notes"][0] ==
        "The workgroup writes or comes to a barrier 1075200 times, and only 1048576 can be "
        "recorded, so nothing is shown after barrier 2048.");
  CHECK(ask_workgroup(wgsl, {"--barrier", "end"}).status == 4);
}

TEST_CASE("workgroup: an atomic starts at zero even before the pass that clears it") {
  const json report = workgroup_json(R"(var<workgroup> total: atomic<u32>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  for (var n = 0; n < 3000; n++) { atomicAdd(&total, i); }
})",
                                     {"--until", "source"});
  CHECK(report["memory"][0]["cells"][0]["value"] == 28 * 3000);
  CHECK(report["notes"].size() == 1);
}

TEST_CASE("workgroup: two writers of one cell are both named") {
  const json cell = workgroup_json(R"(var<workgroup> flag: u32;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  if i % 2 == 1 { flag = i; }
})")["memory"][0]["cells"][0];
  CHECK(cell["value"] == cell["writer"]["local_index"]);
  CHECK(cell["races_with"]["local_index"] == 4 - cell["value"].get<int>());
}

TEST_CASE("workgroup: a race is placed among the barriers") {
  const auto race = [](const std::string& wgsl, const std::string& dispatch = "1") {
    return workgroup_json(wgsl, {"--races", "--dispatch", dispatch}, 1)["races"].at(0);
  };
  std::string loose = scan_wgsl;
  loose.erase(loose.rfind("workgroupBarrier();"), 19);
  const json in_loop = race(loose);
  CHECK(in_loop["among"] == "one workgroup");
  CHECK(column_of(in_loop["accesses"], "line") == json({11, 14}));
  for (const json& access : in_loop["accesses"]) {
    CHECK(access["barrier_before"] == json({{"barrier", 2}, {"line", 13}}));
    CHECK(access["barrier_after"] == json({{"barrier", 3}, {"line", 13}}));
  }

  const std::string shifted = R"(@group(0) @binding(0) var<storage, read_write> heat: array<u32, 8>;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) {
  let right = heat[id.x + 1];
  workgroupBarrier();
  heat[id.x] = right + 1;
})";
  const json wrong_barrier = race(shifted);
  CHECK(wrong_barrier["between"] == json::parse(R"([{"barrier": 1, "line": 4}])"));
  std::string across = shifted;
  across.replace(across.find("workgroupBarrier"), 9, "storage");
  across.replace(across.find("id.x + 1"), 8, "(id.x + 1) % 8");
  const json apart = race(across, "2");
  CHECK(apart["among"] == "two workgroups");
  CHECK(apart["accesses"][0]["barrier_before"].is_null());
  CHECK(apart["accesses"][1]["barrier_before"]["line"] == 4);

  const Finished drawn = ask_workgroup(R"(@group(0) @binding(0) var<storage, read_write> last: f32;
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { last = p.x; return p; })",
                                       {"--races", "--size", "4x4"});
  CHECK_MESSAGE(drawn.out.find("have no barriers") != std::string::npos, drawn.out, drawn.err);
  CHECK(workgroup_json(scan_wgsl, {"--races", "--dispatch", "3"})["races"].empty());
}

TEST_CASE("workgroup: what cannot be asked is refused") {
  const auto refusal = [](const std::string& wgsl, const std::vector<std::string>& flags,
                          const char* words) {
    const Finished done = ask_workgroup(wgsl, flags);
    CHECK(done.status == 2);
    CHECK_MESSAGE(done.err.find(words) != std::string::npos, done.err);
  };
  refusal(scan_wgsl, {"--barrier", "12"}, "the workgroup passes 11");
  refusal(scan_wgsl, {"--barrier", "0"}, "a number from 1, or end");
  refusal(scan_wgsl, {"--dispatch", "3", "--invocation", "96"}, "is outside the dispatch");
  refusal(scan_wgsl, {"--across", "v", "--at", "6"}, "these can: i, id");
  refusal(scan_wgsl, {"--across", "v", "--at", "11"}, "never stops on line 11");
  refusal(scan_wgsl, {"--across", "v", "--at", "9:6"}, "fewer than 6 times");
  refusal(scan_wgsl, {"--subgroup"}, "--subgroup needs --across");
  refusal("@fragment fn main() -> @location(0) vec4f { return vec4f(); }", {},
          "only a compute shader has workgroups");
}

}  // namespace
}  // namespace shadestep::test

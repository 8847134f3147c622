// The check for races follows WGSL's memory model, and names both sides and the mend.

#include <fmt/format.h>

#include "renderer/trace/recorder.h"
#include "renderer/trace/travel.h"
#include "tests/renderer/races/raced.h"

namespace shadestep::test {
namespace {

// The body begins on line 2. Workgroups have 16 invocations.
Pipeline kernel(std::string_view globals, std::string_view body, uint32_t workgroups = 1) {
  return Pipeline(
      fmt::format("@compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32, "
                  "@builtin(global_invocation_id) id: vec3u) {{\n{}\n}}\n"
                  "@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;\n"
                  "var<workgroup> tile: array<u32, 16>;\n{}",
                  body, globals),
      fmt::format("dispatch = [{}, 1, 1]", workgroups));
}

// A line for each race, and for each thing left unchecked.
std::string told(const hazards::Hazards& races) {
  std::string text;
  for (const hazards::Hazard& race : races.found) {
    text += fmt::format("{}{} | {}\n", race.severity == Severity::warning ? "warning: " : "",
                        race.message, race.advice);
  }
  for (const std::string& part : races.unchecked) {
    text += part + "\n";
  }
  return text;
}

std::string told(const Pipeline& pipeline) { return told(races_of(pipeline)); }

std::string scan_with(std::string_view first, std::string_view second) {
  return fmt::format(R"(tile[i] = i; workgroupBarrier();
    for (var d = 1u; d < 16; d *= 2) {{
      let v = tile[i] + select(0, tile[i - min(d, i)], i >= d);
      {}
      tile[i] = v;
      {}
    }})",
                     first, second);
}

constexpr std::string_view wait = "workgroupBarrier();";

TEST_CASE("races: a scan needs both of its barriers, and the advice says which is missing") {
  CHECK(told(kernel("", scan_with(wait, wait))).empty());
  CHECK(told(kernel("", scan_with("", wait))) ==
        "invocation 1 reads `tile[0]` at line 4, and invocation 0 writes it at line 6, with no "
        "barrier between | put `workgroupBarrier()` after line 4 and before line 6\n");
  CHECK(
      told(kernel("", scan_with(wait, ""))) ==
      "invocation 1 reads `tile[0]` at line 4, and invocation 0 writes it at line 6, with no "
      "barrier between | put `workgroupBarrier()` at the end of the loop that begins at line 3\n");
}

TEST_CASE("races: the debugger finds both sides in their own laps") {
  const Pipeline pipeline = kernel("", scan_with(wait, ""));
  const hazards::Hazard race = races_of(pipeline).found.at(0);
  CHECK(race.place == "tile[0]");
  CHECK(race.count == 15);
  CHECK(race.first.laps == 3);
  CHECK(race.race->other.laps == 2);
  const trace::DebugTarget target{shared_runner(), pipeline.plan, pipeline.inputs, Stage::compute};
  const trace::Recorder recorder = value_of(trace::Recorder::make(target));
  for (const hazards::Occurrence& side : {race.first, race.race->other}) {
    const trace::EventLog log = value_of(recorder.record(target, side.here)).recordings.at(0);
    const size_t stop = find_in_lap(log, side.node.span(), side.laps).value();
    CHECK(log.span(log.stops()[stop]).contains(side.node.span().begin));
  }
}

TEST_CASE("races: a reduction and an update in place get their own advice") {
  CHECK(
      told(kernel("", R"(tile[i] = i; workgroupBarrier();
    for (var s = 8u; s > 0; s /= 2) {
      if i < s { tile[i] += tile[i + s]; }
    })")) ==
      "invocation 0 reads `tile[4]` at line 4, and invocation 4 writes it at line 4, with no "
      "barrier between | put `workgroupBarrier()` at the end of the loop that begins at line 3\n");
  CHECK(
      told(kernel("", R"(tile[i] = i; workgroupBarrier();
    for (var s = 8u; s > 0; s /= 2) {
      if i < s { tile[i] += tile[i + s]; }
      if s > 4 { workgroupBarrier(); }
    })"))
          .ends_with("| put `workgroupBarrier()` at the end of the loop that begins at line 3\n"));
  CHECK(told(kernel("", "tile[i] += tile[i ^ 1];"))
            .ends_with("| split line 2: read into a `let`, call `workgroupBarrier()`, and then "
                       "write\n"));
  CHECK(told(kernel("", "tile[i % 4] += 1;")) ==
        "invocation 0 reads `tile[0]` at line 2, and invocation 4 writes it at line 2, with no "
        "barrier between | no barrier can mend it, since several invocations write it at once: "
        "update it with an atomic, or combine the values by a reduction\n");
}

TEST_CASE("races: the advice follows calls, where they all lead to one place") {
  constexpr std::string_view helpers =
      "fn put(i: u32) { tile[i] = i; } fn at(i: u32) -> u32 { return tile[i]; }";
  CHECK(told(kernel(helpers, "put(i);\nout[i] = at(i) + at(15 - i);"))
            .ends_with("| put `workgroupBarrier()` after line 2 and before line 3\n"));
  CHECK(told(kernel(helpers, "put(i);\nout[i] = at(i);\nout[i] += at(15 - i);"))
            .ends_with("between the two, where every invocation reaches it\n"));
}

TEST_CASE("races: a barrier orders only its own memory, and only its own workgroup") {
  const auto swap = [](std::string_view barrier, std::string_view partner) {
    return told(kernel(
        "", fmt::format("let v = out[id.x ^ {}];\n{}\nout[id.x] = v + i;", partner, barrier), 2));
  };
  CHECK(swap("storageBarrier();", "1").empty());
  CHECK(swap(wait, "1") ==
        "invocation 0 reads `out[1]` at line 2, and invocation 1 writes it at line 4, with no "
        "`storageBarrier()` between | the `workgroupBarrier` at line 3 orders other memory: put "
        "`storageBarrier()` beside it\n");
  CHECK(swap("storageBarrier();", "16") ==
        "invocation 0 reads `out[16]` at line 2, and invocation 16 writes it at line 4, in another "
        "workgroup | no barrier can mend it, since they are in different workgroups: write to a "
        "second buffer, or read it in a later call\n");
}

TEST_CASE("races: workgroupUniformLoad orders workgroup memory on both of its sides") {
  CHECK(told(kernel("", R"(if i == 3 { tile[0] = 7; }
    tile[15 - i] = workgroupUniformLoad(&tile[0]);
    out[i] = workgroupUniformLoad(&tile)[i] + tile[i];)"))
            .empty());
}

TEST_CASE("races: atomics, and accesses that do not happen, race with nothing") {
  CHECK(told(kernel("var<workgroup> total: atomic<u32>;", R"(atomicAdd(&total, i);
    out[id.x + 56] = atomicLoad(&total);
    tile[i] = i;
    if (i > 99 && tile[0] > 0) || i < 99 || tile[1] > 0 { out[i * 100] = 1; })"))
            .empty());
}

TEST_CASE("races: a vector is one place, and a struct's members are not") {
  constexpr std::string_view globals = R"(
    struct Cell { mass: f32, charge: f32, at: vec2f, history: array<f32, 12> }
    var<workgroup> cells: array<Cell, 8>;
    fn set_to(p: ptr<workgroup, f32>, v: f32) { *p = v; })";
  CHECK(told(kernel(globals, R"(if i < 8 { set_to(&cells[i].mass, 1); }
    else { set_to(&cells[i - 8].charge, 2); })"))
            .empty());
  CHECK(told(kernel(globals, "cells[i / 2].at[i % 2] = 1;"))
            .starts_with("invocation 0 writes `cells[0].at.x` at line 2, and invocation 1 writes "
                         "`cells[0].at.y` at line 2, with no barrier between; a write to one "
                         "component of a vector may touch the others"));
  CHECK(told(kernel(globals, R"(if i == 0 { let all = cells[2]; out[0] = u32(all.mass); }
    if i == 9 { set_to(&cells[2].history[i], 1); })"))
            .starts_with("invocation 0 reads `cells[2]` at line 2, and invocation 9 writes "
                         "`cells[2].history[9]` at line 10"));
}

TEST_CASE("races: columns of a matrix, halves of a word and views of a buffer are told apart") {
  CHECK(told(kernel("var<workgroup> m: mat4x2f;", "if i < 4 { m[i] = vec2(f32(i)); }")).empty());
  constexpr std::string_view raw =
      "@group(0) @binding(1) var<storage, read_write> raw: buffer<64>;";
  CHECK(told(kernel(raw, "*bufferView<u32>(&raw, 4 * i) = i;")).empty());
  CHECK(told(kernel(raw, R"(if i == 0 { *bufferView<vec4f>(&raw, 16) = vec4f(1); }
    if i == 1 { out[0] = *bufferView<u32>(&raw, 24); })"))
            .starts_with("invocation 1 reads `raw[byte 24]` at line 3, and invocation 0 writes"));
  if (value_of(shared_runner().device()).features["shaderFloat16"]) {
    const auto halves = [](std::string_view index) {
      return told(Pipeline(fmt::format(R"(enable f16;
        @group(0) @binding(0) var<storage, read_write> h: array<f16, 4>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {{
          h[{}] = f16(i); }})",
                                       index),
                           "dispatch = [1, 1, 1]"));
    };
    CHECK(halves("i").empty());
    CHECK(halves("i | 1").starts_with("invocation 0 writes `h[1]`"));
  }
}

TEST_CASE("races: two bindings of one buffer race only where they overlap") {
  const auto bound_at = [](uint64_t offset) {
    Pipeline pipeline = kernel("@group(0) @binding(1) var<storage> old: array<vec2u, 8>;",
                               "out[i] = old[i / 2].y;");
    Job call = bind_inputs(pipeline.plan, pipeline.inputs);
    call.dispatch()->bindings.at(1).resource = 0;
    call.dispatch()->bindings.at(1).offset = offset;
    pipeline.inputs.call = std::make_shared<const Job>(call);
    return told(pipeline);
  };
  CHECK(bound_at(64).empty());
  CHECK(bound_at(0).starts_with(
      "invocation 0 reads `old[0].y` at line 2, and invocation 1 writes `out[1]` at line 2"));
}

TEST_CASE("races: writes of the same value are a warning, which hides no error") {
  CHECK(told(kernel("", "tile[0] = 5;\nout[i] = tile[0];"))
            .starts_with("warning: invocation 0 writes `tile[0]` at line 2, and invocation 1 "
                         "writes the same value to it at line 2"));
  const hazards::Hazards races = races_of(kernel("", R"(tile[0] = 5; workgroupBarrier();
    tile[0] = u32(i == 11);)"));
  REQUIRE(races.found.size() == 2);
  CHECK(races.found[0].severity == Severity::warning);
  CHECK(races.found[1].severity == Severity::error);
  CHECK(races.found[1].race->other.here[0] == 11);
}

TEST_CASE("races: one that takes its address from another is left out, unless that is allowed") {
  const auto compact = [](std::string_view comment) {
    return races_of(kernel("var<workgroup> next: u32;",
                           fmt::format("let slot = next; {0}\nnext = slot + 0; {0}\nout[slot] = i;",
                                       comment)))
        .found;
  };
  const auto places = [](const std::vector<hazards::Hazard>& races) {
    return races.size() == 1 ? races[0].place : "";
  };
  CHECK(places(compact("")) == "next");
  CHECK(places(compact("// shadestep: allow(data race)")) == "out[0]");
}

TEST_CASE("races: texels need textureBarrier") {
  const auto shift = [](std::string_view barrier) {
    return told(kernel("@group(0) @binding(1) var image: texture_storage_2d<r32uint, read_write>;",
                       fmt::format("textureStore(image, vec2(i, 2), vec4(i));\n{}\n"
                                   "out[i] = textureLoad(image, vec2(i32(i) - 1, 2)).x;",
                                   barrier)));
  };
  CHECK(shift("textureBarrier();").empty());
  CHECK(
      shift("storageBarrier();")
          .starts_with("invocation 1 reads `image[0, 2]` at line 4, and invocation 0 writes it at "
                       "line 2, with no `textureBarrier()` between"));
}

// Triangles that cover a part of the picture, so that their edges have helpers.
Pipeline fragments(std::string_view body, uint32_t layers = 1) {
  return Pipeline(
      fmt::format(R"(@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {{
    let pixel = u32(at.y) * 32 + u32(at.x); {}
    return vec4(dpdx(at.x)); }}
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
      return vec4(f32(i & 1) * 2 - 1, 1 - f32(i & 2), 0.5, 1); }}
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 1024>;)",
                  body),
      fmt::format("draw.call = {{ vertices = 3, instances = {} }}", layers));
}

TEST_CASE("races: fragments race, but helpers and discarded ones do not") {
  CHECK(told(fragments("out[pixel] += 1;")).empty());
  CHECK(told(fragments("if at.x + at.y > 32.5 { out[0] = pixel; }")).empty());
  CHECK(told(fragments("if pixel != 33 { discard; } out[0] += pixel;")).empty());
  CHECK(told(fragments("out[0] = pixel;"))
            .starts_with("pixel 0, 0 writes `out[0]` at line 2, and pixel 1, 0 writes it at line 2 "
                         "| no barrier can mend it, since nothing orders two fragments"));
  CHECK(told(fragments("out[pixel] += 1;", 2))
            .starts_with("pixel 0, 0 reads `out[0]` at line 2, and another fragment of that pixel "
                         "writes it"));
}

TEST_CASE("races: past its bound the check takes a part, and says which") {
  const Pipeline late = kernel("", "tile[i] = i; if id.x >= 80 { _ = tile[0]; }", 8);
  CHECK(races_of(late).found.size() == 1);
  CHECK(told(races_of(late, shared_runner(), {.shadow_bytes = 5 * 64 + 20})) ==
        "races in `tile` were sought only in the first 5 of 8 workgroups, since the check takes at "
        "most 340 bytes of shadow memory\n");
  const hazards::Hazards part =
      races_of(kernel("", "out[id.x % 64] = id.x;", 8), shared_runner(), {.shadow_bytes = 40});
  CHECK(part.found.at(0).count == 20);
  CHECK(part.unchecked.at(0).starts_with("races in `out` were sought only in the first 40 of 256"));
}

TEST_CASE("races: a log that overflows still names each race, the same on every run and driver") {
  const Pipeline pipeline = kernel("", R"(tile[i] = out[0];
    _ = tile[i ^ 1];
    if id.x == 4000 { out[0] = 1; })",
                                   256);
  for (const RunnerOptions& driver : each_driver()) {
    Runner runner(driver);
    for (int round = 0; round < 2; ++round) {
      const hazards::Hazards races = races_of(pipeline, runner, {.log_bytes = 8192});
      REQUIRE(races.found.size() == 2);
      CHECK(races.found[0].message ==
            "invocation 0 reads `out[0]` at line 2, and invocation 4000 "
            "writes it at line 4, in another workgroup");
      CHECK(races.found[1].place == "tile[1]");
      CHECK(races.unchecked.at(0).starts_with("invocations race on 4,097 places"));
    }
  }
}

}  // namespace
}  // namespace shadestep::test

// Hazards as commands report them: the guesses behind them, silencing, unwritten parts and limits.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using nlohmann::json;

// With a scene beside it, if one is given.
Finished on_shader(const std::string& command, std::string_view wgsl,
                   std::vector<std::string> flags = {}, const std::string& scene = "") {
  const Scratch scratch;
  std::string path = scratch.write("a.wgsl", wgsl);
  path = scene.empty() ? path : scratch.write("a.scene.toml", "version = 2\n" + scene);
  flags.insert(flags.begin(), {command, path});
  return run_shadestep(flags, {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
}

// Of each hazard of that kind, these keys.
json found_in(std::string_view wgsl, const std::string& kind, const std::vector<std::string>& keys,
              std::vector<std::string> flags = {}, const std::string& scene = "") {
  flags.insert(flags.end(), {"--hazards", "--json"});
  const Finished done = on_shader("trace", wgsl, flags, scene);
  REQUIRE_MESSAGE(!done.out.empty(), done.err);
  const json report = json::parse(done.out);
  json rows = json::array();
  for (const json& hazard : report["hazards"]) {
    if (hazard["kind"] == kind) {
      rows.push_back(json::array());
      for (const std::string& key : keys) {
        rows.back().push_back(hazard.at(key));
      }
    }
  }
  return rows;
}

json guesses_behind(std::string_view wgsl, std::vector<std::string> flags = {},
                    const std::string& scene = "") {
  return found_in(wgsl, "integer division by zero", {"guessed"}, std::move(flags), scene)
      .at(0)
      .at(0);
}

json unwritten_in(std::string_view wgsl, std::vector<std::string> flags = {},
                  const std::string& scene = "") {
  json places = json::array();
  for (const json& row : found_in(wgsl, "not written", {"place"}, std::move(flags), scene)) {
    places.push_back(row[0]);
  }
  return places;
}

json names(const std::vector<std::string>& list) { return list; }

std::string kernel_with(std::string_view globals, std::string_view body) {
  return fmt::format(
      "{}\n@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) "
      "{{\n{}\n}}",
      globals, body);
}

constexpr std::string_view three_settings = R"(struct Settings { a: u32, b: u32, c: u32 }
@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 8>;
var<workgroup> passed_on: u32;
fn nothing(v: u32) -> u32 { return v - v; }
fn fetch(into: ptr<function, u32>, all: Settings) { *into = all.b; })";

TEST_CASE("findings: a hazard names only the guesses that its place depends on") {
  const auto behind = [](std::string_view body, std::vector<std::string> flags = {}) {
    return guesses_behind(kernel_with(three_settings, body), std::move(flags));
  };
  CHECK(behind("out[id.x] = (nothing(settings.a) + 1) / nothing(id.x);") == names({}));
  CHECK(behind("var v = settings.a; v = 0; fetch(&v, settings); out[id.x] = 1 / nothing(v);") ==
        names({"settings.b"}));
  CHECK(behind("out[id.x] = 1 / nothing(settings.a + settings.b);", {"--set", "settings.a=3"}) ==
        names({"settings.b"}));
  CHECK(behind("if settings.c > 99 { return; } out[id.x] = 1 / id.x;") == names({"settings.c"}));
  CHECK(behind("var sum = 0u; for (var i = 0u; i < settings.c; i++) { sum += i; }"
               "out[id.x] = (sum + 1) / id.x;") == names({}));
  CHECK(behind("var x = 0u; var y = 0u; for (var i = 0; i < 2; i++) { x = y; y = settings.a; }"
               "out[id.x] = 1 / nothing(x);") == names({"settings.a"}));
  CHECK(behind("out[id.x] = 1 / passed_on; workgroupBarrier();"
               "if id.x == 0 { passed_on = settings.b; }") == names({"settings.b"}));
}

TEST_CASE("findings: guesses are followed through the vertex stage and through earlier calls") {
  CHECK(guesses_behind(R"(struct Settings { a: u32, b: u32 }
    @group(0) @binding(0) var<uniform> settings: Settings;
    struct Corner {
      @builtin(position) at: vec4f,
      @location(0) @interpolate(flat) a: u32,
      @location(1) @interpolate(flat) b: u32,
    }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Corner {
      return Corner(vec4(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1), settings.a, settings.b);
    }
    @fragment fn fs(c: Corner) -> @location(0) vec4f { return vec4(f32(c.a / (c.b - c.b))); })",
                       {"--size", "4x4", "--draw", "3"}) == names({"settings.b"}));

  constexpr std::string_view two_calls = R"(
    @group(0) @binding(0) var<uniform> seed: u32;
    @group(0) @binding(1) var<storage, read_write> middle: u32;
    @group(0) @binding(2) var<storage, read_write> out: u32;
    @compute @workgroup_size(1) fn first() { middle = seed - seed; }
    @compute @workgroup_size(1) fn second() { out = 1 / middle; })";
  const std::string calls = "[[calls]]\nentry = 'first'\n[[calls]]\nentry = 'second'\nrepeat = 2";
  CHECK(found_in(two_calls, "integer division by zero", {"call", "guessed"}, {}, calls) ==
        json::parse(R"([[1, ["seed"]], [2, ["seed"]]])"));
  CHECK(guesses_behind(two_calls, {}, "values.seed = 4\n" + calls) == names({}));
}

TEST_CASE("findings: a comment silences the kinds that it names, on its own line") {
  const auto status_with = [](std::string_view comment) {
    return on_shader("trace",
                     kernel_with(three_settings, fmt::format("out[id.x] = 1 / id.x; {}", comment)),
                     {"--hazards"})
        .status;
  };
  CHECK(status_with("// shadestep: allow, since it is never shown") == 0);
  CHECK(status_with("/* shadestep: allow(precision, integer division by zero) */") == 0);
  CHECK(status_with("// shadestep: allow(precision) integer division by zero)") == 1);
  CHECK(status_with("\n// shadestep: allow") == 1);
}

TEST_CASE("findings: run and export report a hazard, and run says when it did not look") {
  const std::string wgsl = kernel_with(three_settings, "out[id.x] = 1 / id.x; // <b>");
  const Finished ran = on_shader("run", wgsl, {"--hazards", "--json"});
  CHECK(ran.status == 0);
  CHECK(ran.err.find("a.wgsl:8:13: error: integer division by zero") != std::string::npos);
  CHECK(json::parse(ran.out)["hazards"].size() == 1);
  CHECK(on_shader("run", wgsl, {"--no-hazards"}).err.find("Hazards: not looked for") !=
        std::string::npos);
  const std::string long_frame = "[[calls]]\nrepeat = 101";
  CHECK(json::parse(on_shader("run", wgsl, {"--json"}, long_frame).out)["unchecked"].size() == 1);
  const std::string page = on_shader("export", wgsl, {"--until", "fold-constants"}).out;
  CHECK(page.find("Hazards: 1 error") != std::string::npos);
  CHECK(page.find("// <b>") == std::string::npos);
}

TEST_CASE("findings: a dispatch that is too small leaves a part unwritten") {
  constexpr std::string_view painter = R"(
    @group(0) @binding(0) var canvas: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(4, 4) fn main(@builtin(global_invocation_id) id: vec3u) {
      textureStore(canvas, min(id.xy, textureDimensions(canvas) - 1), vec4f());
    })";
  const json found = found_in(painter, "not written", {"line", "severity", "place", "message"},
                              {"--size", "10x10", "--dispatch", "2,2"});
  CHECK(found ==
        json::parse(R"([[4, "warning", "canvas[8, 0]", "not written: the dispatch of )"
                    R"(2 x 2 workgroups never writes 36 of the 100 texels of `canvas`, )"
                    R"(since it reaches only x from 0 to 7 and y from 0 to 7 of 10 x 10"]])"));
  CHECK(unwritten_in(painter, {"--size", "10x10", "--dispatch", "3,3"}).empty());
  const Finished guessed = on_shader("trace", painter, {"--size", "10x10", "--hazards"});
  CHECK(guessed.status == 0);
  CHECK(guessed.out.find("not checked: whether the real dispatch") != std::string::npos);

  const std::string mover = kernel_with(
      "struct Body { mass: f32, at: vec3f }\n"
      "@group(0) @binding(0) var<storage, read_write> bodies: array<Body, 20>;",
      "if id.x < 20 { let body = &bodies[id.x]; body.at.y *= 1; }");
  CHECK(unwritten_in(mover, {"--dispatch", "2"}) == names({"bodies[16].at"}));
  CHECK(unwritten_in(mover).empty());
}

TEST_CASE("findings: an output that is meant to be written in part is no hazard") {
  constexpr std::string_view globals = R"(
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 256>;
    @group(0) @binding(1) var<storage, read_write> next: atomic<u32>;
    @group(0) @binding(2) var<uniform> amount: u32;
    @group(0) @binding(3) var<storage, read_write> open_ended: array<u32>;
    fn same(i: u32) -> u32 { return i; })";
  const auto with = [&](std::string_view body, const std::string& scene = "dispatch = [2, 1, 1]") {
    return unwritten_in(kernel_with(globals, body), {}, scene);
  };
  CHECK(with("if id.x < 12 { out[id.x] = 1; }") == names({"out[12]"}));
  CHECK(with("out[same(id.x)] = 1;") == names({"out[16]"}));
  CHECK(with("out[atomicAdd(&next, 1)] = id.x;").empty());
  CHECK(with("out[(id.x * id.x * 37 + id.x) % 256] = 1;").empty());
  CHECK(with("open_ended[id.x] = 1;").empty());
  CHECK(with("if id.x < amount { out[id.x] = 1; }", "dispatch = [2, 1, 1]\nvalues.amount = 12")
            .empty());
  CHECK(with("out[amount + id.x] = 1;",
             "[[calls]]\ndispatch = [16, 1, 1]\nvalues.amount = 0\n"
             "[[calls]]\ndispatch = [16, 1, 1]\nvalues.amount = 128")
            .empty());
}

TEST_CASE("findings: each of WebGPU's default limits is passed just after its value") {
  const auto lines_past = [](const std::string& wgsl) {
    return found_in(wgsl, "WebGPU limit", {"line"}, {"--size", "4x4"});
  };
  const auto kernel = [](int past) {
    std::string buffers;
    std::string uses;
    for (int i = 0; i < 8 + past; ++i) {
      buffers += fmt::format("@group(0) @binding({0}) var<storage> b{0}: u32; ", i);
      uses += fmt::format("_ = b{};", i);
    }
    return fmt::format(R"({}
      @group(1) @binding({}) var<uniform> table: array<vec4f, {}>;
      var<workgroup> tile: array<u32, {}>;
      @compute @workgroup_size(1, 1, {}) fn main() {{ {} _ = table[0]; _ = tile[0]; }})",
                       buffers, 999 + past, 4096 + past, 4096 + past, 64 + past, uses);
  };
  CHECK(lines_past(kernel(0)).empty());
  CHECK(lines_past(kernel(1)) == json::parse("[[1], [2], [3], [4]]"));

  const auto fragment = [](int inputs) {
    std::string parameters;
    for (int i = 0; i < inputs; ++i) {
      parameters += fmt::format(", @location({0}) v{0}: f32", i);
    }
    return fmt::format(
        "@fragment fn main(@builtin(front_facing) f: bool{}) -> @location(0) f32 {{ return 1; }}",
        parameters);
  };
  CHECK(lines_past(fragment(15)).empty());
  CHECK(lines_past(fragment(16)).size() == 1);
}

}  // namespace
}  // namespace shadestep::test

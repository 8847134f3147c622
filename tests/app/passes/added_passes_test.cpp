// The passes that run only if they are added, and `std140` on hlsl, as a user runs them.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "compiler/check/check.h"
#include "tests/app/text/text_compilers.h"

namespace shadestep::test {
namespace {

TEST_CASE("bound-loops: a loop that ends does what it did") {
  constexpr std::string_view wgsl = R"(
    @group(0) @binding(0) var<storage, read_write> data: array<u32, 3>;
    fn root(square: u32) -> u32 {
      var n = 0u;
      loop { if n * n >= square { return n; } n++; }
    }
    @compute @workgroup_size(1) fn main() {
      var n = data[0];
      while n != 1u {
        data[1]++;
        if n % 2u == 0u { n /= 2u; continue; }
        n = 3u * n + 1u;
      }
      data[2] = root(data[2]);
    })";
  for (const char* target : {"vulkan", "glsl", "msl"}) {
    CHECK(run_on_buffer(wgsl, {27, 0, 144}, {"--with", "bound-loops", "--target", target}) ==
          Words{27, 111, 12});
  }
}

TEST_CASE("bound-loops: without it, clang drops an endless loop and the clamp after it") {
  const Source source("endless.wgsl", R"(
    struct Data { index: u32, values: array<u32, 4>, secret: u32 }
    @group(0) @binding(0) var<storage, read_write> data: Data;
    @compute @workgroup_size(1) fn main() {
      let i = data.index;
      while i >= 4u {}
      data.values[i] = 7u;
    })");
  const Checked checked = check(source);
  const Words before{4, 0, 0, 0, 0, 99};
  const std::vector<Words> after = run_msl(
      {{*text_of(checked.program, {.target = Target::msl}), before},
       {*text_of(checked.program, {.target = Target::msl, .with = {"bound-loops"}}), before}},
      /*sanitised=*/false);
  CHECK(after[0] == Words{4, 0, 0, 0, 0, 7});
  CHECK(after[1] == Words{4, 0, 0, 0, 7, 99});
}

// Both stages use one texture, each with its own sampler, and the fragment stage has a loop, whose
// guard needs a binding too.
constexpr std::string_view two_stages_sample = R"(
  @group(0) @binding(0) var wood: texture_2d<f32>;
  @group(0) @binding(2) var nearest: sampler;
  @group(1) @binding(0) var soft: sampler;
  @group(1) @binding(1) var ids: texture_2d<u32>;
  struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f }
  fn look(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {
    return textureSampleLevel(t, s, uv, 0.0);
  }
  @vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {
    let uv = vec2f(vec2(i & 1u, i >> 1u));
    return Corner(vec4f(uv * 3.0 - 1.0, 0.0, 1.0), uv + look(wood, nearest, uv + 0.3).xy);
  }
  @fragment fn shade(in: Corner) -> @location(0) vec4f {
    var sum = vec4f(textureLoad(ids, vec2u(in.at.xy), 0)) / 999.0;
    for (var i = 0.0; i < 2.0; i += 1.0) { sum += look(wood, soft, in.uv + i / 7.0) / 2.0; }
    return sum;
  })";

TEST_CASE("combine-samplers: two stages get bindings of their own, and draw the same picture") {
  const Scratch scratch;
  const std::string shader = scratch.write("a.wgsl", two_stages_sample);
  const Finished verified = run_shadestep({"verify", shader, "--with", "combine-samplers",
                                           "--target", "glsl", "--size", "32x32", "--json"},
                                          {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
  REQUIRE_MESSAGE(verified.status == 0, verified.out, verified.err);
  CHECK(nlohmann::json::parse(verified.out)["compared"] == true);
  CHECK(verified.out.find("combine-samplers") != std::string::npos);

  const auto steps_of = [&](const char* entry, const char* target) {
    return nlohmann::json::parse(run_shadestep({"steps", shader, "--with", "combine-samplers",
                                                "--target", target, "--entry", entry, "--json"})
                                     .out);
  };
  CHECK(steps_of("corner", "glsl")["samplers"] == nlohmann::json::parse(R"([
    {"name": "wood_nearest", "group": 0, "binding": 3,
     "texture": {"group": 0, "binding": 0}, "sampler": {"group": 0, "binding": 2}}])"));
  const nlohmann::json fragment = steps_of("shade", "glsl");
  CHECK(fragment["samplers"] == nlohmann::json::parse(R"([
    {"name": "wood_soft", "group": 0, "binding": 4,
     "texture": {"group": 0, "binding": 0}, "sampler": {"group": 1, "binding": 0}},
    {"name": "ids_unsampled", "group": 0, "binding": 5,
     "texture": {"group": 1, "binding": 1}, "sampler": null}])"));
  const std::string glsl = fragment["output"]["text"];
  CHECK(glsl.find("binding = 4) uniform sampler2D wood_soft;") != std::string::npos);
  CHECK(glsl.find("textureLod(wood_soft, uv, 0.0)") != std::string::npos);
  CHECK(glsl.find("texture2D") == std::string::npos);
  CHECK_FALSE(
      glslang_error(steps_of("shade", "hlsl")["output"]["text"], Target::hlsl, Stage::fragment));
  CHECK(msl_errors({steps_of("shade", "msl")["output"]["text"].get<std::string>()}).empty());
}

TEST_CASE("combine-samplers: what its steps can say is refused where it is misused") {
  const Scratch scratch;
  const auto error = [&](std::string_view more, std::string_view statement) {
    return run_shadestep({"compile", scratch.write("a.wgsl", fmt::format(R"(
      enable shadestep_intrinsics;
      @group(0) @binding(0) @__combined var both: texture_2d<f32>;
      @group(0) @binding(1) var plain: texture_2d<f32>;
      @group(0) @binding(2) var lone: sampler;
      {}
      @fragment fn main() {{ {} }})",
                                                                         more, statement))})
        .err;
  };
  const auto says = [](const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
  };
  CHECK(error("", "_ = textureSample(both, __sampler_of(both), vec2f());").empty());
  CHECK(says(error("", "_ = textureSample(both, lone, vec2f());"), "only its own sampler"));
  CHECK(says(error("", "_ = textureSample(plain, __sampler_of(both), vec2f());"),
             "its own combined"));
  CHECK(says(error("fn f(t: texture_2d<f32>) {}", "f(both);"), "only a texture builtin"));
  CHECK(says(error("@group(0) @binding(3) @__combined var s: sampler;", ""), "cannot be combined"));
}

TEST_CASE("std140: on hlsl the result is the same without it, but the text cannot be written") {
  constexpr std::string_view wgsl = R"(
    struct Tight { turn: mat2x2f, weights: array<f32, 4> }
    @group(0) @binding(0) var<storage, read_write> data: array<f32, 8>;
    @group(0) @binding(1) var<uniform> tight: Tight;
    @compute @workgroup_size(1) fn main() { data[0] = tight.turn[1].x; data[1] = tight.weights[1]; })";
  const Words words{0x3f800000, 0x3f800001, 0x3f800002, 0x3f800003,
                    0x3f800004, 0x3f800005, 0x3f800006, 0x3f800007};
  const Words after = run_on_buffer(wgsl, words, {"--target", "hlsl", "--skip", "std140"});
  CHECK(Words(after.begin(), after.begin() + 2) == Words{words[2], words[5]});

  const Scratch scratch;
  const Finished refused = run_shadestep(
      {"compile", scratch.write("a.wgsl", wgsl), "--target", "hlsl", "--skip", "std140"});
  CHECK(refused.status == 4);
  CHECK_MESSAGE(refused.err.find("(name: weights)") != std::string::npos, refused.err);
}

}  // namespace
}  // namespace shadestep::test

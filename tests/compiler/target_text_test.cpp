// The text that each target ends in: where its lines come from, and where GLSL's own compiler puts
// the members of a buffer.

#include "compiler/text/target_text.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <string>

#include "compiler/check/check.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/text/bare_text.h"
#include "compiler/text/glslang.h"
#include "tests/support/reflected_buffers.h"

namespace shadestep::test {
namespace {

template <typename T>
T value_of(Outcome<T> outcome) {
  if (!outcome) {
    FAIL(outcome.failure().message());
  }
  return *std::move(outcome);
}

SpirvModule last_step(const Source& source, const LoweringOptions& options) {
  const Checked checked = check(source);
  if (!checked.valid) {
    FAIL(checked.diagnostics.front().message);
  }
  const Lowering lowering = lower(checked.program, options);
  REQUIRE_FALSE(lowering.failure.has_value());
  return value_of(
      write_spirv(lowering.steps.back().program, lowering.options, {.source = &source}));
}

// The line of WGSL that the first line with these words came from.
uint32_t wgsl_line(const Source& source, const TargetText& output, std::string_view words) {
  INFO(std::string(words), " in\n", output.text);
  const std::string_view text = output.text;
  REQUIRE(text.find(words) != std::string_view::npos);
  const Node origin = output.lines.at(std::ranges::count(text.substr(0, text.find(words)), '\n'));
  REQUIRE(static_cast<bool>(origin));
  return source.place(origin.span().begin).line;
}

TEST_CASE("each line of a target's text leads back to its WGSL") {
  const Source source("lines.wgsl", R"(struct Params {
      strength: f32,
    }
    @group(0) @binding(0) var<uniform> params: Params;
    @fragment fn main(@location(0) x: f32) -> @location(0) vec4f {
      var sum = 0.0;
      for (var i = 0; i < 4; i++) {
        sum += exp2(x + f32(i));
      }
      if sum > params.strength {
        sum = sqrt(sum);
      }
      return vec4(floor(sum));
    })");
  for (const Target target : {Target::vulkan, Target::glsl, Target::hlsl, Target::msl}) {
    // It keeps the nodes of the lines alive.
    const SpirvModule module = last_step(source, {.target = target});
    const TargetText text = value_of(target_text(module, target));
    CHECK(value_of(bare_text(module, target)) == text.text);
    const bool assembly = target == Target::vulkan;
    CHECK(text.lines.size() == std::ranges::count(text.text, '\n'));
    CHECK(wgsl_line(source, text, "strength") == 2);
    CHECK(wgsl_line(source, text, assembly ? " Exp2 " : "exp2(") == 8);
    CHECK(wgsl_line(source, text, assembly ? "OpFOrdGreaterThan" : "if (") == 10);
    CHECK(wgsl_line(source, text, assembly ? " Sqrt " : "sqrt(") == 11);
    CHECK(wgsl_line(source, text, assembly ? " Floor " : "floor(") == 13);
  }
}

TEST_CASE("glslang puts every member at its WGSL offset, with no offset in the GLSL") {
  const Source source("layout.wgsl", R"(enable f16;
    struct Inner { @size(12) a: f32, b: f32 }
    struct Small { a: u32 }
    struct Params {
      first: f16, @align(4) second: f16, small: Small, turn: mat2x2f, @align(64) inner: Inner,
      view: mat3x3f, tint: mat2x3h, last: vec3f,
    }
    struct Data { @size(4096) head: u32, small: Small, both: Inner, @align(32) rest: array<Inner> }
    struct Style { @size(8) gain: f32, bias: f32 }
    @group(0) @binding(0) var<uniform> params: Params;
    @group(0) @binding(1) var<storage, read_write> data: Data;
    var<immediate> style: Style;
    @compute @workgroup_size(1) fn main() { data.rest[0].b = params.last.x * style.bias; })");
  const SpirvModule ours = last_step(source, {.target = Target::glsl});
  CHECK(value_of(target_text(ours, Target::glsl)).text.find("offset") == std::string::npos);

  std::map<std::string, uint32_t> offsets;
  for (const ReflectedBuffer& buffer :
       value_of(reflect_buffers(value_of(recompile_with_glslang(ours)).words))) {
    for (const ReflectedMember& member : buffer.members) {
      offsets[member.path] = member.offset;
    }
  }
  const std::map<std::string, uint32_t> expected{
      {"second", 4},    {"small_a", 8},      {"turn_0", 16},  {"turn_1", 24}, {"inner.b", 76},
      {"view", 80},     {"tint_0", 128},     {"tint_1", 136}, {"last", 144},  {"small.a", 4096},
      {"both.b", 4112}, {"rest[0].b", 4140}, {"bias", 8}};
  for (const auto& member : expected) {
    CAPTURE(member.first);
    CHECK(offsets[member.first] == member.second);
  }
}

TEST_CASE("HLSL gathers and compares with its own methods") {
  const Source source("gather.wgsl", R"(
    @group(0) @binding(0) var depths: texture_depth_cube;
    @group(0) @binding(1) var ids: texture_2d<u32>;
    @group(0) @binding(2) var less: sampler_comparison;
    @group(0) @binding(3) var plain: sampler;
    @fragment fn main(@location(0) at: vec3f) -> @location(0) vec4f {
      return textureGatherCompare(depths, less, at, 0.5) + textureSample(depths, plain, at) +
             vec4f(textureGather(2, ids, plain, at.xy, vec2(1, 0)));
    })");
  const std::string text =
      value_of(target_text(last_step(source, {.target = Target::hlsl}), Target::hlsl)).text;
  INFO(text);
  for (const std::string_view call :
       {"depths.GatherCmp(less, at, 0.5f)", "depths.Sample(plain, at)",
        "ids.GatherBlue(plain, at.xy, int2(1, 0))"}) {
    CHECK(text.find(call) != std::string::npos);
  }
}

}  // namespace
}  // namespace shadestep::test

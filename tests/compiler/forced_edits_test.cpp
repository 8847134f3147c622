// What each language forces: that it is listed, with the right lines of the text and of the WGSL.

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <ranges>
#include <sstream>

#include "compiler/check/check.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/text/edit_source.h"

namespace shadestep::test {
namespace {

constexpr std::string_view forcing_shader = R"(struct Light {
  colour: vec3f,
  power: f32,
  @size(32) range: f32,
  direction: vec3f,
}
struct Params { turn: mat4x4f, light: Light,
  power: vec2f,
  float: f32 }
struct Particle { position: vec3f, mass: f32, hits: atomic<u32> }
struct Grid { count: u32,
  items: array<Particle> }
@group(0) @binding(0) var<uniform> params: Params;
@group(2) @binding(5) var<storage, read_write> grid: Grid;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;
var<private> seed: u32;
fn fmod(x: f32,
  sum: ptr<function, f32>) -> f32 {
  seed += 1u;
  *sum += x % params.power.x;
  return grid.items[seed].mass;
}
@fragment fn main(@location(3) uv: vec2f,
  @builtin(position) at: vec4f)
  -> @location(0) vec4f {
  var größe = params.float;
  grid.items[seed].position = params.light.colour * fmod(uv.x, &größe);
  atomicAdd(&grid.items[seed].hits, grid.count);
  let turned = params.turn * at;
  return textureSample(albedo, linear, uv) + turned;
})";

struct Explained {
  Lowering lowering;
  SpirvModule module;
  TargetText text;

  Explained(const Program& program, const LoweringOptions& options)
      : lowering(lower(program, options)) {
    REQUIRE_FALSE(lowering.failure.has_value());
    module = *write_spirv(lowering.steps.back().program, lowering.options);
    text = *target_text(module, options.target);
  }

  std::string_view line(uint32_t index) const {
    const auto found = *std::ranges::next(std::views::split(text.text, '\n').begin(), index);
    return {found.begin(), found.end()};
  }
};

struct ExpectedEdit {
  std::string_view topic;
  std::string_view why;                 // Its beginning.
  std::vector<std::string_view> lines;  // A part of each.
  uint32_t wgsl_line = 0;
};

void check_forced(const LoweringOptions& options, const std::vector<ExpectedEdit>& all) {
  const Source source("forcing.wgsl", std::string(forcing_shader));
  const Checked checked = check(source);
  REQUIRE(checked.valid);
  const Explained explained(checked.program, options);
  std::string listed;
  for (const ForcedEdit& edit : explained.text.edits) {
    listed += edit.topic + ": " + edit.why + "\n";
  }
  for (const ExpectedEdit& expected : all) {
    CAPTURE(std::string(expected.why));
    const auto matches = [&](const ForcedEdit& edit) { return edit.why.starts_with(expected.why); };
    REQUIRE_MESSAGE(std::ranges::count_if(explained.text.edits, matches) == 1, listed);
    const ForcedEdit& edit = *std::ranges::find_if(explained.text.edits, matches);
    CHECK(edit.topic == expected.topic);
    CHECK(source.place(source_span(edit).begin).line == expected.wgsl_line);
    REQUIRE(edit.lines.size() == expected.lines.size());
    for (size_t i = 0; i < edit.lines.size(); ++i) {
      const std::string line(explained.line(edit.lines[i]));
      CHECK_MESSAGE(line.find(expected.lines[i]) != std::string::npos, line);
    }
  }
}

TEST_CASE("forced edits: HLSL's addresses, offsets, semantics and registers") {
  check_forced(
      {.target = Target::hlsl},
      {{"register", "`register(b0, space0)` is `@group(0) @binding(0)`", {"cbuffer params_"}, 13},
       {"register", "`register(u5, space2)` is `@group(2) @binding(5)`", {"Buffer grid"}, 14},
       {"register", "`register(s1, space1)`", {"SamplerState linear_1"}, 16},
       {"packoffset", "`packoffset(c8)` holds `power` at byte 128", {"float2 params_power"}, 8},
       {"packoffset", "`packoffset(c8.z)` holds `float` at byte 136", {"float params_float"}, 9},
       {"padding",
        "`pad` fills the gap after `range`",
        {"pad;", "pad_1", "pad_2", "uint4 pad_3"},
        4},
       {"matrix", "`row_major`", {"params_turn"}, 7},
       {"matrix", "`mul`", {"turned = mul(at, params_turn)"}, 30},
       {"byte address", "`ByteAddressBuffer`", {"RWByteAddressBuffer grid"}, 14},
       {"byte address",
        "`grid.Load` reads `grid.items[…].mass` at byte 28, plus 32",
        {"return"},
        22},
       {"byte address",
        "`grid.Store3` writes `grid.items[…].position` at byte 16,",
        {"asuint"},
        28},
       {"byte address", "`grid.Load` reads `grid.count` at byte 0.", {"Load(0)"}, 29},
       {"byte address",
        "`grid.InterlockedAdd` updates `grid.items[…].hits` at byte 32",
        {"Add"},
        29},
       {"semantic", "`TEXCOORD3` is `@location(3)`", {"float2 in_uv :"}, 24},
       {"semantic", "`SV_Position` is `@builtin(position)`", {"gl_FragCoord :"}, 25},
       {"semantic", "`SV_Target0` is `@location(0)`", {"out_value :"}, 24},
       {"static", "`static` gives each invocation its own `seed`", {"uint seed"}, 17},
       {"pointer", "`sum` was a pointer", {"inout float sum"}, 19},
       {"entry point", "`frag_main` is `main`", {"void frag_main()", "Output main("}, 24},
       {"name", "`linear_1` was `linear`: HLSL reserves", {"SamplerState"}, 16},
       {"name", "`fmod_1` was `fmod`", {"float fmod_1(float x"}, 18},
       {"name", "`gr_e` was `größe`: HLSL's names are ASCII", {"float gr_e ="}, 27}});
}

TEST_CASE("forced edits: MSL's packed vectors, slots and parameters") {
  check_forced(
      {.target = Target::msl},
      {{"packed", "`packed_float3` keeps `colour`, at byte 0, to WGSL's 12", {"3 colour;"}, 2},
       {"packed", "`packed_float3` keeps `position`", {"3 position;"}, 10},
       {"padding", "`_m3_pad` moves `direction` to byte 48", {"char _m3_pad[16]"}, 5},
       {"array", "`[1]` stands for the length of `items`", {"items[1];"}, 12},
       {"slot",
        "`[[buffer(1)]]` is where the host must put `params`",
        {"params [[buffer(1)]]"},
        13},
       {"slot",
        "`[[texture(0)]]` is where the host must put `albedo`",
        {"albedo [[texture(0)]]"},
        15},
       {"slot",
        "`[[sampler(0)]]` is where the host must put `linear`",
        {"linear [[sampler(0)]]"},
        16},
       {"parameter", "`seed` is passed to `fmod`.", {"thread uint& seed", "= fmod_1("}, 17},
       {"variable", "`seed` is declared in the entry point", {"uint seed = 0u;"}, 17},
       {"attribute", "`[[user(locn3)]]` is `@location(3)`", {"in_uv"}, 24},
       {"attribute", "`[[position]]` is `@builtin(position)`", {"fragment main0_out"}, 25},
       {"name", "`main0` was `main`", {"main0("}, 24},
       {"name", "`float_1` was `float`: MSL reserves", {"float float_1;"}, 9}});
}

TEST_CASE("forced edits: GLSL's blocks and layouts") {
  check_forced(
      {.target = Target::glsl},
      {{"block", "`params_block` lists the members of `params`", {"uniform", "} params;"}, 13},
       {"layout",
        "`layout(set = 0, binding = 0, std140)` is `@group(0) @binding(0)`",
        {"params_"},
        13},
       {"layout", "`layout(set = 2, binding = 5, std430)`", {"buffer grid_block"}, 14},
       {"layout", "`layout(location = 3)` is `@location(3)`", {"in vec2 in_uv"}, 24},
       {"builtin", "`gl_FragCoord` is `@builtin(position)`", {"at = gl_FragCoord"}, 25},
       {"sampler", "`sampler2D` pairs", {"sampler2D(albedo, linear)"}, 31},
       {"entry point", "`void main()`", {"void main()"}, 24}});
  check_forced({.target = Target::glsl, .with = {"combine-samplers"}},
               {{"layout",
                 "`layout(set = 0, binding = 1)` is `@group(0) @binding(1)`. It is a texture and",
                 {"uniform sampler2D albedo_linear;"},
                 15}});
}

TEST_CASE("forced edits: in every example, each reason quotes the line that it points at") {
  size_t compared = 0;
  for (const auto& file : std::filesystem::directory_iterator("assets/examples")) {
    if (file.path().extension() != ".wgsl") {
      continue;
    }
    std::ostringstream wgsl;
    wgsl << std::ifstream(file.path()).rdbuf();
    const Source source(file.path(), wgsl.str());
    const Checked checked = check(source);
    for (const Function entry : checked.program.entry_points()) {
      for (const Target target : {Target::glsl, Target::hlsl, Target::msl}) {
        const Explained explained(
            checked.program, {.target = target, .entry = std::string(checked.program.name(entry))});
        for (const ForcedEdit& edit : explained.text.edits) {
          const std::string_view quote = quote_of(edit);
          REQUIRE(!quote.empty());
          const std::string line(explained.line(edit.lines.front()));
          CHECK_MESSAGE(line.find(quote) != std::string::npos, edit.why, " at ", line);
          ++compared;
        }
      }
    }
  }
  CHECK(compared > 300);
}

}  // namespace
}  // namespace shadestep::test

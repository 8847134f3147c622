// The text means what the WGSL does. GLSL runs through glslang, and MSL as C++. HLSL only compiles.

#include <doctest/doctest.h>

#include "compiler/check/check.h"
#include "compiler/text/reserved_words.h"
#include "tests/app/text/text_compilers.h"

namespace shadestep::test {
namespace {

std::string with_buffer(std::string_view declarations, std::string_view body) {
  return fmt::format(
      "@group(0) @binding(0) var<storage, read_write> w: array<u32>;\n{}\n"
      "@compute @workgroup_size(1) fn main() {{\n{}\n}}",
      declarations, body);
}

bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

void check_compiles(const std::string& text, Target target, Stage stage = Stage::compute) {
  if (target == Target::msl) {
    const auto errors = msl_errors({text});
    CHECK((errors.empty() ? "" : errors.begin()->second) == "");
  } else {
    CHECK(glslang_error(text, target, stage).value_or("") == "");
  }
}

void check_writes(const std::string& wgsl, const Words& before, const Words& after) {
  CHECK(run_on_buffer(wgsl, before, {"--target", "glsl"}) == after);
  CHECK(run_on_buffer(wgsl, before, {"--target", "hlsl"}) == after);
  CHECK(run_msl({{text_of(wgsl, Target::msl), before}}).front() == after);
  check_compiles(text_of(wgsl, Target::hlsl), Target::hlsl);
}

TEST_CASE("text: `continue` in a switch with one body continues the loop") {
  check_writes(with_buffer("", R"(
    for (var i = 0u; i < 3; i++) {
      switch i { default { w[0]++; if i == 1 { continue; } } }
      w[1]++;
    }
    for (var i = 0; i < 4; i++) {
      switch i { case 0, 7, default { switch i { default { if i == 0 { continue; } if i == 1 { break; } w[2]++; } } } }
      w[3]++;
    }
    var n = 0;
    loop {
      switch n { default { if n == 1 { break; } continue; } }
      w[4]++;
      continuing { n++; break if n == 5; }
    })"),
               Words(5), {3, 2, 2, 3, 1});
}

TEST_CASE("text: signed arithmetic wraps") {
  constexpr uint32_t lowest = 0x80000000;
  const std::string wgsl = with_buffer("", R"(
    let high = i32(w[0]);
    let low = i32(w[1]);
    w[0] = u32(high + 1 < high);
    w[1] = u32(low - 1 > low);
    w[2] = u32(high * 2 / 2);
    w[3] = u32(-low);
    w[4] = u32(abs(low) < 0);
    w[5] = u32(low << 1);
    w[6] = u32(dot(vec2(high), vec2(1, 3)));
    w[7] = u32((abs(-vec2(low, 1)) * 3 + high).x);
    var n = high;
    n++;
    w[8] = u32(n);)");
  check_writes(wgsl, {lowest - 1, lowest, 0, 0, 0, 0, 0, 0, 0},
               {1, 1, ~0U, lowest, 1, 0, ~3U, ~0U, lowest});
  CHECK(has(text_of(wgsl, Target::hlsl), "int(uint(high) + 1u) < high"));
}

TEST_CASE("text: a name of the user's stays apart from the language's and from SPIRV-Cross's") {
  check_writes(with_buffer(R"(
    struct Light { power: u32 }
    struct float2 { Light: Light, other: Light, length: u32, int: u32, é: u32, è: u32 }
    fn fmod(x: f32, y: f32) -> f32 { return x - y * floor(x / y); }
    fn extract_bits(a: u32, b: u32, c: u32) -> u32 { return 77; }
    fn bitfieldExtract(a: u32, b: i32, c: i32) -> u32 { return 88; }
    fn main0(spvUnsafeArray: u32, gl_Position: u32) -> u32 { return array(spvUnsafeArray, gl_Position)[w[5] + 1]; })",
                           R"(
    let uint = f32(w[0]) - 7.5;
    w[0] = u32(10 * fmod(uint, 2));
    w[1] = u32(-10 * (uint % 2));
    w[2] = extract_bits(w[0], 0, 2) + bitfieldExtract(w[0], 0, 2) + extractBits(w[0], 0, 2);
    var a__b = float2(Light(1), Light(2), 3, 4, 5, 6);
    var a_b = a__b.Light.power + a__b.other.power + a__b.length + a__b.int + a__b.é * a__b.è;
    let Zq0Z = a_b + 1;
    w[3] = Zq0Z;
    w[4] = main0(8, 9);)"),
               Words(6), {5, 15, 166, 41, 9, 0});
}

TEST_CASE("text: names that clash with nothing are kept") {
  const std::string wgsl = R"(
    struct Params { color: vec4f, level: f32, x: f32 }
    @group(0) @binding(0) var<uniform> params: Params;
    @fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let location = at.x * params.x;
      let params_level = location * params.level;
      return params.color * params_level * params.level;
    })";
  const std::string msl = text_of(wgsl, Target::msl);
  CHECK(has(msl, " shade("));
  CHECK(has(msl, "(params.color * params_level) * params.level"));
  CHECK(has(text_of(wgsl, Target::glsl), "float location = "));
  // HLSL's own name for `params.level` gives way.
  CHECK(has(text_of(wgsl, Target::hlsl), "(params_color * params_level) * params_level_1"));
}

TEST_CASE("text: every word that any language reserves can name a function, a type or a member") {
  std::string declarations;
  std::string body;
  size_t count = 0;
  std::unordered_set<std::string> words;
  for (const ReservedWords* language : {&glsl_words(), &hlsl_words(), &msl_words()}) {
    words.insert(language->keywords.begin(), language->keywords.end());
    words.insert(language->library.begin(), language->library.end());
  }
  for (const std::string& word : words) {
    if (word == "main" || !check(Source("word", fmt::format("fn {}() {{}}", word))).valid) {
      continue;
    }
    if (++count % 2 == 0) {
      declarations += fmt::format("struct {0} {{ {0}: u32 }}\n", word);
      body += fmt::format("{{ var v: {0}; w[0] = v.{0}; }}\n", word);
    } else {
      declarations += fmt::format("fn {0}({0}: f32) -> f32 {{ return {0}; }}\n", word);
      body += fmt::format("_ = {}(1);\n", word);
    }
  }
  REQUIRE(count > 1000);
  const std::string wgsl =
      fmt::format("var<workgroup> w: vec2u;\n{}@compute @workgroup_size(1) fn main() {{\n{}}}",
                  declarations, body);
  for (const Target target : {Target::glsl, Target::hlsl, Target::msl}) {
    check_compiles(text_of(wgsl, target), target);
  }
}

TEST_CASE("text: a function can use a workgroup variable through atomics alone") {
  check_writes(
      with_buffer(R"(
    var<workgroup> total: atomic<u32>;
    var<workgroup> totals: array<atomic<i32>, 2>;
    fn put(n: u32) { atomicStore(&total, n); atomicStore(&totals[1], 3); }
    fn add() { atomicAdd(&total, 2); atomicSub(&totals[1], i32(w[0])); })",
                  "put(5); add(); w[0] = atomicLoad(&total); w[1] = u32(atomicLoad(&totals[1]));"),
      {1, 0}, {7, 2});
}

TEST_CASE("text: an array in workgroup memory is a value like any other") {
  check_writes(with_buffer(R"(
    alias Pair = array<u32, 2>;
    struct Holder { pair: Pair, turn: mat2x2f }
    var<workgroup> pair: Pair;
    var<workgroup> grid: array<Pair, 3>;
    var<workgroup> holder: Holder;
    fn read() -> Pair { return workgroupUniformLoad(&pair); }
    fn sum(p: Pair) -> u32 { return p[0] + p[1]; })",
                           R"(
    pair = Pair(1, 2);
    grid = array(read(), Pair(3, 4), pair);
    holder.pair = grid[1];
    let before = grid;
    for (; w[0] < 2; grid[w[0]] = holder.pair) { w[0]++; }
    var copy = Holder(holder.pair, holder.turn);
    holder = copy;
    w[1] = sum(before[2]) + 10 * sum(grid[2]) + 100 * sum(holder.pair);)"),
               Words(2), {2, 773});
}

TEST_CASE("text: workgroupUniformLoad reads between its two barriers") {
  const std::string wgsl = with_buffer(R"(
    var<workgroup> flag: u32;
    fn read() -> u32 { return workgroupUniformLoad(&flag); })",
                                       "w[0] = read();");
  for (const Target target : {Target::glsl, Target::hlsl, Target::msl}) {
    const std::string text = text_of(wgsl, target);
    CHECK(has(text, " = flag;"));
    CHECK_FALSE(has(text, "return flag;"));
  }
}

TEST_CASE("text: functions of f16 compile, and HLSL can quantize") {
  const std::string wgsl = "enable f16;" + with_buffer("", R"(
    let h = vec4(f16(w[0]));
    let v = vec4f(normalize(atan2(sinh(h), cosh(h)) + tanh(h)));
    w[0] = u32(quantizeToF16(v).w + quantizeToF16(v.xyz).z + quantizeToF16(v.xy).y + quantizeToF16(v.x));)");
  for (const Target target : {Target::glsl, Target::hlsl, Target::msl}) {
    check_compiles(text_of(wgsl, target), target);
  }
  CHECK(run_on_buffer(with_buffer("", "w[0] = u32(quantizeToF16(vec3f(0, 0, f32(w[0]))).z);"),
                      {4097}, {"--target", "hlsl"}) == Words{4096});
}

TEST_CASE("text: a loop's update can be anything, though it takes several statements there") {
  std::vector<std::string> msl;
  const Flags updates{"n += arrayLength(&w)",
                      "n += atomicAdd(&d.total, 1)",
                      "atomicStore(&d.total, n)",
                      "n += atomicCompareExchangeWeak(&d.total, n, 1).old_value",
                      "n += textureDimensions(t).x",
                      "n += textureNumLevels(t)",
                      "n += u32(frexp(f32(n)).exp)",
                      "n += u32(modf(f32(n)).whole)",
                      "pair = d.pair",
                      "d.pair = pair",
                      "pair = array(n, n)",
                      "pair = swapped(pair)",
                      "d.turn = d.turn * d.turn",
                      "n += swapped(pair)[n]",
                      "turn = d.turn",
                      "turn[n][n] = 1",
                      "inner = Inner(pair, n)",
                      "d.inner = inner",
                      "inner = d.inner",
                      "tile = pair",
                      "pair = tile"};
  for (const std::string& update : updates) {
    CAPTURE(update);
    const std::string wgsl =
        with_buffer(R"(
      struct Inner { pair: array<u32, 2>, n: u32 }
      struct Data { total: atomic<u32>, pair: array<u32, 2>, turn: mat2x2f, inner: Inner }
      @group(0) @binding(1) var<storage, read_write> d: Data;
      @group(0) @binding(2) var t: texture_2d<f32>;
      var<workgroup> tile: array<u32, 2>;
      fn swapped(p: array<u32, 2>) -> array<u32, 2> { return array(p[1], p[0]); })",
                    "var pair = array(1u, 2u); var turn: mat2x2f; var inner: Inner;"
                    "for (var n = 0u; n < 9; " +
                        update + ") { n++; if n == 2 { continue; } w[0] += pair[0]; }");
    for (const Target target : {Target::glsl, Target::hlsl}) {
      check_compiles(text_of(wgsl, target), target);
    }
    msl.push_back(text_of(wgsl, Target::msl));
  }
  for (const auto& error : msl_errors(msl)) {
    FAIL_CHECK(updates[error.first], ": ", error.second);
  }
}

TEST_CASE("text: vectors of bool can lie in a struct and in workgroup memory") {
  check_writes(with_buffer(R"(
    struct Flags { pair: vec2<bool>, row: array<bool, 2> }
    var<workgroup> pairs: array<vec2<bool>, 2>;)",
                           R"(
    pairs = array(vec2(w[0] == 1), vec2(false));
    var flags = Flags(pairs[0], array(false, w[0] == 1));
    w[1] = u32(flags.pair.y) + 2 * u32(flags.row[w[0]]);)"),
               {1, 0}, {1, 3});
}

TEST_CASE("text: HLSL declares num_workgroups beside a buffer whose length is used") {
  const std::string text = text_of(R"(
    @group(0) @binding(0) var<storage, read_write> w: array<u32>;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) n: vec3u) { w[n.y] = arrayLength(&w); })",
                                   Target::hlsl);
  CHECK(has(text, "cbuffer SPIRV_Cross_NumWorkgroups"));
  CHECK(has(text, "w.GetDimensions("));
  check_compiles(text, Target::hlsl);
}

TEST_CASE("text: GLSL counts the first instance once, whichever instance the host draws from") {
  const std::string text = text_of(R"(
    @vertex fn main(@builtin(instance_index) i: u32) -> @builtin(position) vec4f { return vec4(f32(i)); })",
                                   Target::glsl);
  CHECK(has(text, "i_from_zero = uint(gl_InstanceIndex) - uint(gl_BaseInstanceARB);"));
  CHECK(has(text, "i = i_from_zero + push_constants.first_instance;"));
  check_compiles(text, Target::glsl, Stage::vertex);
}

TEST_CASE("text: the stand-in compilers do find mistakes") {
  CHECK(glslang_error("void main() { missing = 1; }", Target::hlsl, Stage::compute).has_value());
  const auto errors = msl_errors({"", "float f(metal::float3 v) { return v.xw.x; }", "",
                                  "metal::int2 f(metal::float2 v) { return v; }"});
  CHECK(errors.size() == 2);
  CHECK(errors.contains(1));
  CHECK(errors.contains(3));
}

}  // namespace
}  // namespace shadestep::test

// In these shaders, a line that ends in `//! kind: words` has a hazard of that kind, whose message
// has those words. No other line has one.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

#include "renderer/hazards/values.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

// Eight invocations, in which `x` goes from -3 to 4.
std::string kernel_with(std::string_view body, std::string_view globals = "") {
  return fmt::format(R"({}
    @group(0) @binding(0) var<storage, read_write> out: array<array<f32, 40>, 8>;
    @group(0) @binding(1) var<storage> table: array<f32, 6>;
    @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {{
      let x = f32(i) - 3;
      let o = &out[i];
      {}
    }})",
                     globals, body);
}

std::vector<hazards::Hazard> check_marked_lines(const std::string& wgsl,
                                                Stage stage = Stage::compute,
                                                const std::string& toml = "dispatch = [1, 1, 1]") {
  const Pipeline pipeline(wgsl, toml);
  const hazards::Hazards all = value_of(hazards::find_value_hazards(
      {shared_runner(), pipeline.plan, pipeline.inputs, stage, {}, DiscardMode::kill, 60}));
  CHECK_FALSE(all.fault);
  CHECK(all.unchecked.empty());
  std::istringstream lines(wgsl);
  uint32_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::string found;
    for (const hazards::Hazard& hazard : all.found) {
      if (pipeline.plan.chosen().shader.source->place(hazard.first.node.span().begin).line ==
          number) {
        found += fmt::format("{}{}: {}\n", hazard.severity == Severity::error ? "" : "warning of ",
                             hazard_name(hazard.kind), hazard.message);
      }
    }
    INFO(line, "\nhas: ", found);
    const size_t mark = line.find("//! ");
    const size_t colon = line.find(": ", mark);
    CHECK(std::ranges::count(found, '\n') == (mark == std::string::npos ? 0 : 1));
    if (mark != std::string::npos) {
      CHECK(found.starts_with(line.substr(mark + 4, colon - mark - 3)));
      CHECK(found.find(line.substr(colon + 2)) != std::string::npos);
    }
  }
  return all.found;
}

TEST_CASE("value hazards: arguments outside a builtin's domain") {
  const auto found = check_marked_lines(kernel_with(R"(
    o[0] = pow(x, 2.0);                      //! undefined argument: `pow` is given the base -3.0
    o[1] = pow(abs(x), abs(x));              //! undefined argument: the base 0.0 and the exponent 0.0
    o[2] = normalize(vec2(x, 0)).y;          //! undefined argument: (0.0, 0.0), which has no direction
    o[3] = max(sqrt(2 - x), 0);              //! undefined argument: -1.0
    o[4] = inverseSqrt(x * x);               //! undefined argument: 0.0
    o[5] = log(x) + 1;                       //! undefined argument: -3.0
    o[6] = saturate(log2(x + 3));            //! undefined argument: 0.0
    o[7] = asin(x / 3);                      //! undefined argument: 1.33
    o[8] = acos(x / 2);                      //! undefined argument: -1.5
    o[9] = acosh(x + 3.5);                   //! undefined argument: 0.5
    o[10] = atanh(x / 4);                    //! undefined argument: 1.0
    o[11] = atan2(x, x);                     //! undefined argument: the origin
    o[12] = smoothstep(x, 1, 0.5);           //! undefined argument: the edges 1.0 and 1.0
    o[13] = clamp(9, x, 2);                  //! undefined argument: the low bound 3.0 and the high bound 2.0
    o[14] = ldexp(1e-30, i32(i) * 20);       //! undefined argument: the exponent 140
    o[15] = quantizeToF16(x * 2e4);          //! undefined argument: 80000.0
    o[16] = f32(pack2x16float(vec2(1, x * 2e4)));  //! undefined argument: (1.0, 80000.0)
    o[17] = tanh(x * 25);                    //! undefined argument: 100.0
    o[18] = frexp(bitcast<f32>(i)).fract;    //! undefined argument: subnormal
    o[19] = pow(abs(x), 2.0) + sqrt(x + 3) + acos(x / 4) + acosh(x + 4) + atan2(x, 1);
    o[20] = clamp(-9, x, 2) + f32(clamp(i, 5 - i, 2u)) + smoothstep(9, x, 5);
    o[21] = ldexp(0.25, 121 + i32(i));
    o[22] = f32((1u << (i + 30)) + extractBits(i, i * 9, i * 9) + u32(x * 1e20));)"));
  CHECK(found.at(0).count == 3);
  CHECK(found.at(3).first.here == std::array{6U, 0U, 0U});
}

TEST_CASE("value hazards: arithmetic and indices") {
  check_marked_lines(kernel_with(R"(
    o[0] = saturate(x / x);                  //! NaN or Inf: `x / x` divides 0.0 by 0.0
    o[1] = (5 % x) * 2 + 1;                  //! NaN or Inf: divides 5.0 by 0.0
    o[2] = sin(exp(x * 30) * 0);             //! NaN or Inf: `exp(x * 30)` gives Inf
    o[3] = x * 1e38 - x * 2e37;              //! NaN or Inf: gives Inf
    o[4] = f32(12 / (i % 4));                //! integer division by zero: divides 12 by 0
    o[5] = f32(7 % i32(x));                  //! integer division by zero: WGSL gives 0
    o[6] = table[i];                         //! index out of bounds: the index 6, and the length is 6
    o[7] = vec3(1.0, 2, 3)[i32(x) / 2];      //! index out of bounds: the index -1
    var own: array<f32, 7>;
    own[i] = 1;                              //! index out of bounds: the index 7
    o[8] = rest[900];                        //! index out of bounds: the index 900
    o[9] = table[u32(sqrt(x)) + 9 * u32(x < 0)];  //! undefined argument: sqrt
    let amount = u32(table[i + 9]);          //! index out of bounds: the index 9
    atomicAdd(&tally[i], amount);            //! index out of bounds: the index 4
    o[10] = min(x, bitcast<f32>(0x7f7fffff + i / 7));  //! warning of NaN or Inf: gives Inf
    o[11] = f32(bitcast<u32>(bitcast<f32>(0x7fc00000 + i)));
    o[12] = f32(i < 6 && table[i] > 0) + f32(i >= 6 || table[i] > 0) + own[0];)",
                                 "@group(0) @binding(2) var<storage> rest: array<f32>;"
                                 "var<workgroup> tally: array<atomic<u32>, 4>;"),
                     Stage::compute, "dispatch = [1, 1, 1]\nbuffers.rest.elements = 4");
}

TEST_CASE("value hazards: a value that is thrown away is none") {
  check_marked_lines(kernel_with(R"(
    o[0] = select(0, sqrt(x), x >= 0);
    o[1] = select(vec2f(), log(vec2(x, -x)), vec2(x, -x) > vec2f()).y;
    let unused = pow(x, 3.0);
    o[2] = sqrt(vec3(x, 1, 4)).z;
    var later = 1 / x;
    if x == 0 { later = 0; }
    o[3] = later;
    o[4] = table[i] * f32(i < 6) + mix(table[i], 0, f32(i >= 6));
    o[5] = f32(sqrt(x) < 1 && x >= 0) + f32(any(vec2(x < 0, sqrt(x) < 1)));
    o[6] = pair(x).sound;
    let level = graded(table[i]);
    var sum = 0.0;
    for (var k = 0.0; k < table[i]; k += 1) { sum += k; }
    if i < 6 { o[7] = level + sum; }
    var list: array<f32, 3>;
    list[1] = log(x);
    put(&list[2], sqrt(x));
    kept = inverseSqrt(x);
    o[8] = list[0] + select(0, list[2] + kept, x > 0);
    o[9] = f32(select(0, 12 / i, i != 0));)",
                                 R"(
    struct Pair { sound: f32, doubtful: f32 }
    var<private> kept: f32;
    fn pair(x: f32) -> Pair { return Pair(x, sqrt(x)); }
    fn put(into: ptr<function, f32>, value: f32) { *into = value; }
    fn graded(value: f32) -> f32 { if value > 0.5 { return 1; } return 0; })"));
}

TEST_CASE("value hazards: a value is followed wherever it goes") {
  check_marked_lines(kernel_with(R"(
    o[0] = select(0, sqrt(x), x >= -1);      //! undefined argument: -1.0
    o[1] = mix(x, pow(x, 2.2), step(0, x));  //! undefined argument: pow
    o[2] = pair(x).doubtful;
    o[3] = graded(table[i]);                 //! index out of bounds: the index 6
    var list: array<f32, 3>;
    put(&list[i % 3], log(x));               //! undefined argument: -2.0
    o[4] = list[1];
    var large: array<vec2f, 50>;
    large[i].x = log2(x);                    //! undefined argument: log2
    o[5] = large[i].x;
    var steps = 0.0;
    while steps < 3 {
      if acos(x) < 1 { break; }              //! undefined argument: acos
      steps += 1;
    }
    o[6] = steps;
    if asin(x) > 0 { o[7] = 1; }             //! undefined argument: asin
    set_if(acosh(x) > 1);                    //! undefined argument: acosh
    o[8] = kept;
    o[9] = (mat2x2(vec2(1, inverseSqrt(x)), vec2f(1)) * vec2(x)).y;  //! undefined argument: inverseSqrt
    switch u32(table[i + 1]) {               //! index out of bounds: the index 6
      case 0: { steps = 1; }
      default: {}
    }
    o[10] = steps;)",
                                 R"(
    struct Pair { sound: f32, doubtful: f32 }
    var<private> kept: f32;
    fn pair(x: f32) -> Pair { return Pair(x, sqrt(x)); }  //! undefined argument: -3.0
    fn put(into: ptr<function, f32>, value: f32) { *into = value; }
    fn set_if(is_wanted: bool) { if !is_wanted { return; } kept = 1; }
    fn graded(value: f32) -> f32 { if value > 0.5 { return 1; } return 0; })"));
}

TEST_CASE("value hazards: the example is an iteration whose value is used") {
  const auto found = check_marked_lines(kernel_with(R"(
    for (var k = -9.0; k < 0; k += 1) {
      o[0] += select(0, sqrt(k), k == -5 && i > 2);  //! undefined argument: -5.0
    })"));
  CHECK(found.at(0).count == 5);
  CHECK(found.at(0).first.here[0] == 3);
  CHECK(found.at(0).first.laps == 1 + 5);
}

TEST_CASE("value hazards: a value is followed through workgroup memory") {
  check_marked_lines(
      kernel_with(R"(
    halo[i] = vec2(table[i], 0);
    halo[i].y = table[7 - i];                //! index out of bounds: the index 7
    if i == 0 { one = sqrt(x); }             //! undefined argument: -3.0
    let common_value = workgroupUniformLoad(&one);
    if i == 5 { o[0] = halo[i].x + halo[0].y + common_value; })",
                  "var<workgroup> halo: array<vec2f, 100>; var<workgroup> one: f32;"));
}

TEST_CASE("value hazards: texel addresses") {
  check_marked_lines(kernel_with(R"(
    let size = textureDimensions(flat);
    let at = vec2i(i32(i) - 1, 0);
    o[0] = textureLoad(flat, at, 0).r;       //! texel out of bounds: the texel at (-1, 0)
    o[1] = textureLoad(flat, size - min(i, 1), 0).r;  //! texel out of bounds: the texel at
    o[2] = textureLoad(flat, vec2(0), i * 20).r;      //! texel out of bounds: mip level 20
    o[3] = f32(textureDimensions(flat, i * 20).x);    //! texel out of bounds: mip level 20
    o[4] = textureLoad(layers, vec2(0), at.x, 0).r;   //! texel out of bounds: layer -1
    o[5] = textureLoad(several, vec2(0), i).r;        //! texel out of bounds: sample 4
    o[6] = select(vec4f(), textureLoad(flat, at, 0), at.x >= 0).r;
    if at.x >= 0 { o[7] = textureLoad(flat, at, 0).r; }
    o[8] = textureLoad(flat, max(at, vec2(0)), 0).r + textureLoad(flat, at, 0).g * f32(i);
    let dropped = textureLoad(flat, at, 0);
    textureStore(image, at, dropped);        //! warning of texel out of bounds: nothing is stored)",
                                 R"(
    @group(1) @binding(0) var flat: texture_2d<f32>;
    @group(1) @binding(1) var layers: texture_2d_array<f32>;
    @group(1) @binding(2) var several: texture_multisampled_2d<f32>;
    @group(1) @binding(3) var image: texture_storage_2d<rgba8unorm, write>;)"));
}

TEST_CASE("value hazards: precision") {
  check_marked_lines(kernel_with(R"(
    o[0] = sin(f32(i) * 1e6);                //! warning of precision: the angle 1000000.0
    o[1] = cos(x * 300) + select(tan(x * 1e7), 0, x != 0);
    o[2] = 1.7e9 + x;                        //! warning of precision: and -3.0
    o[3] = (vec2(0, -0.74) + x * 1e-9).y;    //! warning of precision: whole range
    o[4] = (1e4 + x) + (x * x + 1e-12) + (1 + exp(-9 * x * x));)"));
}

TEST_CASE("value hazards: a discarded fragment matters only to its neighbours") {
  check_marked_lines(R"(
    @group(0) @binding(0) var<storage, read_write> seen: array<f32, 2>;
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let inside = 9 - p.x;
      let early = sqrt(inside);
      seen[0] = log(inside);                 //! undefined argument: -0.5
      if inside < 0 { discard; }
      seen[1] = log(inside);
      if acos(p.y) > 9 { discard; }          //! undefined argument: 1.5
      let across = dpdx(log2(inside));       //! undefined argument: -0.5
      let down = dpdy(inverseSqrt(inside));
      return vec4(early, sqrt(inside), across, down);
    })",
                     Stage::fragment, "");
}

TEST_CASE(
    "value hazards: a helper off the triangle has none, nor has an output that nothing takes") {
  const std::string wgsl = R"(
    struct Corner { @builtin(position) at: vec4f, @location(0) share: f32, @location(1) spare: vec2f }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Corner {
      let at = vec2f(vec2(i & 1, i >> 1));
      return Corner(vec4(at * 1.3 - 0.7, 0, 1), 1.001 - at.x - at.y, normalize(at));
    }
    @fragment fn fs(corner: Corner) -> @location(0) vec4f { return vec4(sqrt(corner.share)); })";
  check_marked_lines(wgsl, Stage::vertex, "draw.call = { vertices = 3 }");
  check_marked_lines(wgsl, Stage::fragment, "draw.call = { vertices = 3 }");
}

TEST_CASE("value hazards: a NaN in an input is named where it is read") {
  check_marked_lines(kernel_with(R"(
    let body = bodies[i % 2];
    o[0] = body.mass * 2;                    //! NaN or Inf: `body.mass` is NaN
    o[1] = f32(bitcast<u32>(bodies[1].mass) >> 24) + body.size;)",
                                 "struct Body { size: f32, mass: f32 }"
                                 "@group(0) @binding(2) var<storage> bodies: array<Body, 2>;"),
                     Stage::compute, "dispatch = [1, 1, 1]\nvalues.\"bodies[1].mass\" = nan");
}

std::string across_lanes(std::string_view inputs, std::string_view body) {
  return fmt::format(R"(enable subgroups;
    diagnostic(off, subgroup_uniformity);
    @group(0) @binding(0) var<storage, read_write> out: array<array<f32, 12>, 128>;
    var<workgroup> parts: array<f32, 4>;
    var<workgroup> all_parts: array<f32, 32>;
    @compute @workgroup_size(128)
    fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_invocation_id) lane: u32,
            @builtin(subgroup_id) group: u32, {}) {{
      let x = f32(i);
      {}
    }})",
                     inputs, body);
}

TEST_CASE("value hazards: lanes that are absent or not active") {
  check_marked_lines(across_lanes("@builtin(subgroup_size) size: u32", R"(
    let o = &out[i];
    o[0] = subgroupShuffleUp(x, 1);          //! subgroup lane: reads lane -1
    o[1] = subgroupShuffle(x, lane + 1);     //! subgroup lane: lanes on this device
    o[2] = subgroupShuffleXor(x, lane & 1);  //! subgroup lane: all must give the same
    if lane != 1 {
      o[3] = subgroupBroadcast(x, 1);        //! subgroup lane: lane 1, which is not active
      o[4] = quadSwapX(x);                   //! subgroup lane: lane 1, which is not active
      o[5] = subgroupBroadcastFirst(x) + subgroupShuffle(x, 2);
    }
    var sum = x;
    for (var step = size / 2; step > 0; step /= 2) { sum += subgroupShuffleDown(sum, step); }
    if lane == 0 { o[6] = sum; }
    var scan = x;
    for (var step = 1u; step < size; step *= 2) {
      let before = subgroupShuffleUp(scan, step);
      if lane >= step { scan += before; }
    }
    o[7] = scan + quadSwapDiagonal(x);
    let total = subgroupAdd(sqrt(f32(lane) - 1));  //! undefined argument: -1.0
    if lane == 2 { o[8] = total; }
    o[9] = subgroupExclusiveAdd(log(f32(size - 1 - lane)));)"));
}

TEST_CASE("value hazards: a fixed size of subgroup is found, whatever this device's is") {
  check_marked_lines(across_lanes("", R"(
    let sum = subgroupAdd(x);
    if i % 32 == 0 { out[i][0] = sum; }      //! warning of subgroup size: has 32 lanes
    if subgroupElect() { all_parts[i >> 3] = sum; }  //! warning of subgroup size: has 8 lanes
    if i == 0 { out[0][1] = sum; }           //! warning of subgroup size: one subgroup holds all
    if lane == 63 { out[i][2] = sum; }       //! warning of subgroup size: a lane 63
    _ = parts[group];                        //! warning of subgroup size: at least 32 lanes
    _ = group * 16 + lane;                   //! warning of subgroup size: has 16 lanes
    _ = sum / 32;                            //! warning of subgroup size: has 32 lanes
    _ = subgroupBallot(x > 3).x;             //! warning of subgroup size: at most 32
    for (var step = 16u; step > 0; step /= 2) {
      _ = subgroupShuffleXor(x, step);       //! warning of subgroup size: has 32 lanes
    }
    if lane == 0 { all_parts[group] = sum; }
    out[(i % 16) * 8 + i / 16][3] = sum + subgroupShuffleXor(x, 2);
    if i % 32 == 0 { out[i / 32][4] = x; })"));
  check_marked_lines(across_lanes("@builtin(subgroup_size) size: u32", R"(
    let sum = subgroupAdd(x);
    if size == 32 && i % 32 == 0 { parts[i / 32] = sum; })"));
}

TEST_CASE("value hazards: more suspects than one word has marks") {
  std::string body;
  for (int i = 0; i < 40; ++i) {
    body += i % 3 == 0
                ? fmt::format("o[{0}] = sqrt(x - {0}); //! undefined argument: -{1}.0\n", i, i + 3)
                : fmt::format("o[{0}] = select(log(x - {0}), 0, x <= {0});\n", i);
  }
  check_marked_lines(kernel_with(body));
}

}  // namespace
}  // namespace shadestep::test

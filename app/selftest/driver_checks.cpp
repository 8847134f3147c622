// What drivers are known to get wrong. Each check first does the same work in a way that avoids the
// fault, and that must be right everywhere. Only a wrong result of the second way, on the driver
// that is known for it, is excused.

#include "app/selftest/small_shader.h"

namespace shadestep::selftest {
namespace {

void excusing_old_lavapipe(const TestedDevice& device, std::string_view fault,
                           const std::function<void()>& check) try {
  check();
} catch (WrongResult& wrong) {
  const bool is_old_lavapipe = device.info.loop_limit.has_value();
  wrong.known_fault = is_old_lavapipe ? fault : "";
  throw;
}

constexpr std::string_view small_black_picture = R"(size = [16, 16]
  values.ramp = [3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48]
  draw.background = [0, 0, 0, 1]
)";

// The slope is 3 only if the pixel's neighbour has loaded its own element.
constexpr std::string_view slope_of_a_load = R"(
  @group(0) @binding(0) var<storage> ramp: array<f32, 16>;
  fn slope(p: vec4f) -> vec4f { return vec4(dpdxFine(ramp[u32(p.x) % 16]), 0, 0, 1); }
)";

void check_demote(const TestedDevice& device) {
  const std::string wgsl = std::string(slope_of_a_load) + R"(
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      if (u32(p.x) + u32(p.y)) % 2 == 0 { discard; }
      return slope(p);
    })";
  const auto check = [&](const LoweringOptions& lowering, DiscardMode discard) {
    const SmallShader shader(device, wgsl, small_black_picture, lowering);
    expect_red(shader.run({.discard = discard}).outputs.at(0).texture,
               [](uint32_t x, uint32_t y) { return (x + y) % 2 * 3; });
  };
  check({}, DiscardMode::kill);
  excusing_old_lavapipe(device, "a pixel that lavapipe before 26 has demoted loads 0",
                        [&] { check({.skip = {"demote-to-helper"}}, DiscardMode::demote); });
}

void check_edge_helpers(const TestedDevice& device) {
  const std::string fragment = std::string(slope_of_a_load) + R"(
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f { return slope(p); })";
  const auto check = [&](const std::string& wgsl, std::string_view call, uint32_t columns) {
    const SmallShader shader(device, wgsl, fmt::format("{}{}", small_black_picture, call));
    expect_red(shader.run().outputs.at(0).texture,
               [&](uint32_t x, uint32_t /*y*/) { return x < columns ? 3 : 0; });
  };
  check(fragment, "", 16);
  // Its right edge runs through the middle of a column of quads.
  constexpr const char* triangle = R"(
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4(array(vec2(-8.0, 0), vec2(-0.125, -8), vec2(-0.125, 8))[i], 0.5, 1);
    })";
  excusing_old_lavapipe(device, "on lavapipe before 26, a helper outside a triangle loads 0",
                        [&] { check(fragment + triangle, "draw.call.vertices = 3", 7); });
}

// A loop that is cut must at least be reported, so wrong sums are never excused.
void check_long_loops(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
    fn work(n: u32) -> u32 {
      var sum = 0u;
      for (var i = 0u; i < n; i++) { sum += i; }
      return sum;
    }
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      let n = vec4u(vec4u(0, 1, 2, 3) == vec4(i)) * out[i];
      out[i] = work(n.x) + work(n.y) + work(n.z) + work(n.w);
    })";
  const auto run = [&](uint32_t turns) {
    const SmallShader shader(device, wgsl,
                             fmt::format("dispatch = [1, 1, 1]\nvalues.out = {}", turns));
    return shader.run().result.buffers.at(0).as<uint32_t>();
  };
  expect_words("out", run(100), std::vector(4, 100U * 99 / 2));
  std::vector<uint32_t> sums;
  excusing_old_lavapipe(device, "lavapipe before 26 ends loops after 65,535 iterations in all",
                        [&] { sums = run(20000); });
  expect_words("out", sums, std::vector(4, 20000U * 19999 / 2));
}

void check_scissors(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0.5, 1);
    }
    @fragment fn fs() -> @location(0) vec4f { return vec4(1); })";
  const auto check = [&](uint32_t samples) {
    const SmallShader shader(device, wgsl,
                             fmt::format(R"(size = [32, 32]
      [draw]
      call.vertices = 3
      background = [0, 0, 0, 1]
      samples = {}
      scissor = {{ x = 3, y = 5, width = 20, height = 10 }})",
                                         samples));
    expect_red(shader.run().outputs.at(0).texture,
               [](uint32_t x, uint32_t y) { return x >= 3 && x < 23 && y >= 5 && y < 15 ? 1 : 0; });
  };
  check(1);
  excusing_old_lavapipe(device, "lavapipe before 26 lets samples through from beside a scissor",
                        [&] { check(4); });
}

}  // namespace

std::vector<DeviceCheck> driver_checks() {
  return {{"driver", "demote", check_demote},
          {"driver", "helpers at an edge", check_edge_helpers},
          {"driver", "long loops", check_long_loops},
          {"driver", "multisampled scissor", check_scissors}};
}

}  // namespace shadestep::selftest

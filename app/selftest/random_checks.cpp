// Random programs at the end of each target's pipeline, against what the host makes of them.

#include <random>

#include "app/selftest/integer_program.h"
#include "app/selftest/small_shader.h"

namespace shadestep::selftest {
namespace {

constexpr uint32_t programs_for_a_target = 6;

// Four for each of 64 invocations. Half are those at which arithmetic has its special cases.
std::vector<uint32_t> random_words(uint32_t seed) {
  constexpr std::array edges{0U, 1U, 31U, 32U, 0x7FFF'FFFFU, 0x8000'0000U, 0xFFFF'FFF9U, ~0U};
  std::mt19937 random(seed);
  std::vector<uint32_t> words(256);
  for (uint32_t& word : words) {
    word = random() % 2 == 0 ? edges.at(random() % edges.size()) : static_cast<uint32_t>(random());
  }
  return words;
}

void check_program(const TestedDevice& device, uint32_t seed, Target target) {
  const IntegerProgram program = integer_program(seed);
  const std::string wgsl = program.wgsl + R"(
    @group(0) @binding(0) var<storage, read_write> words: array<vec4u, 64>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
      words[i] = work(words[i]);
    })";
  SmallShader shader(device, wgsl, "dispatch = [1, 1, 1]", {.target = target});
  const Blob given = Blob::of(random_words(seed));
  shader.inputs.buffers.at(0).bytes = given;
  std::vector<uint32_t> expected;
  for (const FourWords& each : given.as<FourWords>()) {
    const FourWords made = program.work(each);
    expected.insert(expected.end(), made.begin(), made.end());
  }
  expect_words("words", shader.run().result.buffers.at(0).as<uint32_t>(), expected);
}

}  // namespace

std::vector<DeviceCheck> random_checks() {
  std::vector<DeviceCheck> checks;
  for (const Target target : {Target::vulkan, Target::glsl, Target::hlsl, Target::msl}) {
    for (uint32_t i = 0; i < programs_for_a_target; ++i) {
      const auto seed = static_cast<uint32_t>(checks.size() + 1);
      checks.push_back({"random", fmt::format("program {} for {}", seed, spelling(target)),
                        [=](const TestedDevice& device) { check_program(device, seed, target); }});
    }
  }
  return checks;
}

}  // namespace shadestep::selftest

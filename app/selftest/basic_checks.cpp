// What differs most between kinds of GPU: shared memory, subgroups, 16-bit floats, and which way is
// up.

#include "app/selftest/small_shader.h"

namespace shadestep::selftest {
namespace {

void check_workgroup_memory(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 1024>;
    var<workgroup> sum: atomic<u32>;
    var<workgroup> cells: array<u32, 128>;
    @compute @workgroup_size(128)
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
      cells[i] += id.x;
      atomicAdd(&sum, i);
      workgroupBarrier();
      out[id.x] = cells[127 - i] * 10000 + atomicLoad(&sum);
    })";
  std::vector<uint32_t> expected(1024);
  for (uint32_t id = 0; id < expected.size(); ++id) {
    expected[id] = (id ^ 127U) * 10000 + 127 * 128 / 2;
  }
  const StepRun run = SmallShader(device, wgsl, "dispatch = [8, 1, 1]").run();
  expect_words("out", run.result.buffers.at(0).as<uint32_t>(), expected);
}

void check_subgroups(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(enable subgroups;
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 128>;
    @compute @workgroup_size(128)
    fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_size) size: u32,
            @builtin(subgroup_invocation_id) lane: u32) {
      let facts = vec4(subgroupAdd(1u) == size, subgroupExclusiveAdd(1u) == lane,
                       subgroupShuffleXor(lane, 1) == (lane ^ 1), subgroupMax(lane) == size - 1);
      out[i] = dot(vec4u(facts), vec4(1000, 100, 10, 1));
    })";
  const StepRun run = SmallShader(device, wgsl, "dispatch = [1, 1, 1]").run();
  expect_words("out", run.result.buffers.at(0).as<uint32_t>(), std::vector(128, 1111U));
}

void check_halves(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(enable f16;
    @group(0) @binding(0) var<storage, read_write> out: vec4h;
    @compute @workgroup_size(1) fn main() { out = out.wzyx * out.x + 0.5; })";
  const StepRun run =
      SmallShader(device, wgsl, "dispatch = [1, 1, 1]\nvalues.out = [2, -1, 0.25, 3]").run();
  // The bits of 6.5 and 1, then of -1.5 and 4.5.
  expect_words("out", run.result.buffers.at(0).as<uint32_t>(),
               std::array{0x3C00'4680U, 0x4480'BE00U});
}

// The second instance is farther away, and drawn later, over the whole picture.
void check_coordinates(const TestedDevice& device) {
  constexpr std::string_view wgsl = R"(
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32)
        -> @builtin(position) vec4f {
      let corner = vec2f(f32(i & 1), f32(i >> 1));
      return select(vec4(corner, 0.25, 1), vec4(corner * 2 - 1, 0.75, 1), n == 1);
    }
    @fragment fn fs(@builtin(position) p: vec4f, @builtin(front_facing) is_front: bool)
        -> @location(0) vec4f {
      return vec4(p.z + floor(p.y) + select(100.0, 0.0, is_front), 0, 0, 1);
    })";
  constexpr std::string_view scene = R"(size = [16, 16]
    draw = { call = { vertices = 4, instances = 2 }, topology = "triangle-strip" })";
  expect_red(SmallShader(device, wgsl, scene).run().outputs.at(0).texture,
             [](uint32_t x, uint32_t y) { return y + (x >= 8 && y < 8 ? 0.25 : 0.75); });
}

}  // namespace

std::vector<DeviceCheck> basic_checks() {
  return {{"basics", "workgroup memory", check_workgroup_memory},
          {"basics", "subgroups", check_subgroups},
          {"basics", "f16", check_halves},
          {"basics", "coordinates and depth", check_coordinates}};
}

}  // namespace shadestep::selftest

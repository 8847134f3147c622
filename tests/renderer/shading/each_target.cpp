#include "tests/renderer/shading/each_target.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "tests/renderer/device/planned.h"

namespace shadestep::test {

void on_each_target(std::string_view wgsl, const Scene& scene, const Textures& textures,
                    const std::function<void(const StepRun&)>& check) {
  std::vector<PlanRequest> requests;
  for (const Target target : {Target::vulkan, Target::glsl, Target::hlsl, Target::msl}) {
    requests.push_back(request_for(wgsl, target));
  }
  if (!textures.empty()) {
    requests.emplace_back(request_for(wgsl, Target::glsl)).options.with = {"combine-samplers"};
  }
  for (const PlanRequest& request : requests) {
    const Target target = request.options.target;
    Planned shader = planned(request, scene);
    REQUIRE_FALSE(shader.plan.failure.has_value());
    for (TextureInput& input : shader.inputs.textures) {
      input.texture = textures.at(input.name);
    }
    const auto check_step = [&](size_t step) {
      INFO(std::string(spelling(target)), " after ", std::string(shader.plan.steps[step].name),
           request.options.with.empty() ? "" : ", with combined samplers");
      check(value_of(run_step(shared_runner(), shader.plan, shader.inputs, step, {}, 60)));
    };
    if (target == Target::vulkan) {
      check_step(0);
    }
    check_step(shader.plan.steps.size() - 1);
  }
}

Texel patterned_texel(const Texture& shape, int x, int y, int plane, int level) {
  Texel texel{};
  for (int channel = 0; channel < 4; ++channel) {
    const int seed = 1 + x + 11 * y + 59 * plane + 101 * level + 307 * channel;
    texel.at(channel) = seed * seed % 1009 % 128;
  }
  return texel_layout(shape.format).depth ? splat(texel[0] / 128) : texel;
}

Texture patterned(Texture shape) {
  std::vector<uint8_t> bytes(level_offset(shape, shape.levels));
  uint8_t* next = bytes.data();
  for (uint32_t level = 0; level < shape.levels; ++level) {
    const auto [width, height, depth] = level_extent(shape, level);
    for (uint32_t i = 0; i < width * height * depth * shape.layers * shape.samples; ++i) {
      encode_texel(
          shape.format,
          patterned_texel(shape, static_cast<int>(i % width), static_cast<int>(i / width % height),
                          static_cast<int>(i / width / height), static_cast<int>(level)),
          next);
      next += texel_layout(shape.format).bytes;
    }
  }
  shape.texels = Blob(std::move(bytes));
  return shape;
}

void check_probes(std::string_view declarations, const Textures& textures,
                  const ByName<Sampler>& samplers, const std::vector<Probe>& probes) {
  std::string values;
  for (const Probe& probe : probes) {
    values += fmt::format("vec4f({}),\n", probe.expression);
  }
  const std::string wgsl = fmt::format(R"({}
    @group(1) @binding(0) var<storage, read_write> probed: array<vec4f, {}>;
    @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {{
      let d = at.xy - 0.5;
      let values = array({});
      if all(d == vec2(0)) {{ probed = values; }}
      return vec4f(1);
    }})",
                                       declarations, probes.size(), values);
  Scene scene;
  scene.samplers = samplers;
  scene.size = {2, 2};
  on_each_target(wgsl, scene, textures, [&](const StepRun& run) {
    const auto probed = run.result.buffers[0].as<std::array<float, 4>>();
    for (size_t i = 0; i < probes.size(); ++i) {
      INFO(probes[i].expression);
      const auto [r, g, b, a] = probed.at(i);
      check_near({r, g, b, a}, probes[i].expected, 1e-3);
    }
  });
}

void check_near(const Texel& actual, const Texel& expected, double tolerance) {
  const bool near = std::ranges::equal(actual, expected, [&](double a, double b) {
    return std::abs(a - b) <= tolerance * std::max(1.0, std::abs(b));
  });
  CHECK_MESSAGE(near, fmt::format("{} should be {}", actual, expected));
}

}  // namespace shadestep::test

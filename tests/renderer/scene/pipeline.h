// A plan and its inputs from a few lines of WGSL and of TOML.

#pragma once

#include <algorithm>
#include <string>

#include "renderer/inputs/rows.h"
#include "renderer/plan/run.h"
#include "renderer/scene/scene_file.h"
#include "tests/renderer/device/on_device.h"

namespace shadestep::test {

inline Shader shader_of(std::string_view wgsl, const std::string& name = "test.wgsl") {
  const auto source = std::make_shared<const Source>(name, wgsl);
  const Checked checked = check(*source);
  if (!checked.valid) {
    FAIL(checked.diagnostics.front().message);
  }
  return {source, checked.program};
}

// The picture is 32 x 32 unless the text says otherwise.
inline Scene scene_of(const std::string& toml = "") {
  Scene scene = value_of(parse_scene("version = 1\n" + toml, "test.scene.toml"));
  scene.size = scene.size == Scene{}.size ? std::array{32U, 32U} : scene.size;
  return scene;
}

struct Pipeline {
  Plan plan;
  Inputs inputs;

  Pipeline(std::string_view wgsl, const Scene& scene)
      : plan(value_of(
            make_plan({shader_of(wgsl),
                       {.target = scene.target.value_or(Target::vulkan), .entry = scene.entry}},
                      scene))),
        inputs(value_of(make_inputs(plan, scene))) {}
  explicit Pipeline(std::string_view wgsl, const std::string& toml = "")
      : Pipeline(wgsl, scene_of(toml)) {}

  size_t step(std::string_view name) const {
    const auto found = std::ranges::find(plan.steps, name, &Step::name);
    REQUIRE(found != plan.steps.end());
    return static_cast<size_t>(found - plan.steps.begin());
  }
  StepRun run(size_t index, const JobOptions& options = {}) const {
    return value_of(run_step(shared_runner(), plan, inputs, index, options, 60));
  }
  StepRun run() const { return run(plan.steps.size() - 1); }

  InputField field(std::string_view path) const {
    std::vector<InputField> all = inputs.overrides;
    for (const BufferInput& buffer : inputs.buffers) {
      all.insert(all.end(), buffer.fields.begin(), buffer.fields.end());
    }
    if (inputs.draw) {
      all.insert(all.end(), inputs.draw->attributes.begin(), inputs.draw->attributes.end());
    }
    const auto found = std::ranges::find(all, path, &InputField::path);
    REQUIRE_MESSAGE(found != all.end(), path);
    return *found;
  }
};

// How many pixels of the first output are not the background.
inline uint32_t covered_pixels(const StepRun& run) {
  const Texture& picture = run.outputs.at(0).texture;
  uint32_t covered = 0;
  for (uint32_t i = 0; i < picture.width * picture.height; ++i) {
    const double red = texel_at(picture, i % picture.width, i / picture.width)[0];
    covered += red == static_cast<float>(DrawState{}.background[0]) ? 0 : 1;
  }
  return covered;
}

}  // namespace shadestep::test

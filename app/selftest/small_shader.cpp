#include "app/selftest/small_shader.h"

#include <cmath>

#include "compiler/source/needed.h"
#include "renderer/project/lowered.h"
#include "renderer/scene/scene_file.h"

namespace shadestep::selftest {

SmallShader::SmallShader(const TestedDevice& tested, std::string_view wgsl,
                         std::string_view scene_toml, const LoweringOptions& options)
    : device(tested) {
  const Scene scene =
      needed(parse_scene(fmt::format("version = 2\n{}", scene_toml), "check.scene.toml"));
  const std::shared_ptr<const CheckedText> text = check_text(Source("check.wgsl", wgsl));
  needed(first_error(*text));
  plan = needed(lower_text(text, options, scene, *device.runner))->plan;
  needed(plan.failure);
  inputs = needed(make_inputs(plan, scene));
}

StepRun SmallShader::run(const JobOptions& options) const {
  StepRun done = needed(
      run_step(*device.runner, plan, inputs, plan.steps.size() - 1, options, device.timeout));
  if (done.fault) {
    throw WrongResult{done.fault->message()};
  }
  return done;
}

trace::DebugTarget SmallShader::to_debug(Stage stage) const {
  return {*device.runner, plan, inputs, stage, std::nullopt, DiscardMode::kill, device.timeout};
}

void expect_words(std::string_view what, std::span<const uint32_t> found,
                  std::span<const uint32_t> expected) {
  expect_equal(fmt::format("the length of {}", what), found.size(), expected.size());
  size_t wrong = 0;
  size_t first = 0;
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i] != expected[i] && wrong++ == 0) {
      first = i;
    }
  }
  if (wrong > 0) {
    throw WrongResult{fmt::format("{}[{}] is {}, and should be {}; {} of {} are wrong", what, first,
                                  found[first], expected[first], wrong, found.size())};
  }
}

void expect_pixels(const Texture& picture,
                   const std::function<bool(uint32_t, uint32_t)>& is_right) {
  const uint32_t pixels = picture.width * picture.height;
  uint32_t wrong = 0;
  std::string first;
  for (uint32_t i = 0; i < pixels; ++i) {
    const uint32_t x = i % picture.width;
    const uint32_t y = i / picture.width;
    if (!is_right(x, y) && wrong++ == 0) {
      first = fmt::format("{}, {} is ({:.4g})", x, y, fmt::join(texel_at(picture, x, y), ", "));
    }
  }
  if (wrong > 0) {
    throw WrongResult{fmt::format("{} of {} pixels are wrong; {}", wrong, pixels, first)};
  }
}

void expect_red(const Texture& picture, const std::function<double(uint32_t, uint32_t)>& red) {
  expect_pixels(picture, [&](uint32_t x, uint32_t y) {
    return std::abs(texel_at(picture, x, y)[0] - red(x, y)) < 1e-3;
  });
}

}  // namespace shadestep::selftest

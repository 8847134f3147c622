// A few lines of WGSL with a few of a scene, ready to run, and ways to judge what it gave.

#pragma once

#include <span>

#include "app/selftest/device_check.h"
#include "renderer/plan/run.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::selftest {

// Its methods throw a Failure, and a WrongResult where a loop was stopped.
struct SmallShader {
  SmallShader(const TestedDevice& tested, std::string_view wgsl, std::string_view scene_toml,
              const LoweringOptions& options = {});

  // Its target's last step.
  StepRun run(const JobOptions& options = {}) const;
  trace::DebugTarget to_debug(Stage stage) const;

  const TestedDevice& device;
  Plan plan;
  Inputs inputs;
};

// These name the first that is wrong, and count the rest.
void expect_words(std::string_view what, std::span<const uint32_t> found,
                  std::span<const uint32_t> expected);
void expect_pixels(const Texture& picture, const std::function<bool(uint32_t, uint32_t)>& is_right);
void expect_red(const Texture& picture, const std::function<double(uint32_t, uint32_t)>& red);

}  // namespace shadestep::selftest

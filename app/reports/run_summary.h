// What `run` prints.

#pragma once

#include <span>
#include <string>

#include "renderer/plan/run.h"

namespace shadestep {

struct PixelValue {
  uint32_t x = 0;
  uint32_t y = 0;
  std::string value;
};

// What ran, and the first rows of each buffer that it could write.
std::string run_text(const Plan& plan, const Inputs& inputs, const StepRun& run,
                     std::span<const PixelValue> pixels);
// Every input, with its value and why it was guessed.
std::string inputs_text(const Inputs& inputs);
// Both, as one line.
std::string run_json(const Plan& plan, const Inputs& inputs, const StepRun& run,
                     std::span<const PixelValue> pixels);

}  // namespace shadestep

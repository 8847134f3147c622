// What `run` prints.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer/findings/frame_search.h"
#include "renderer/plan/run.h"

namespace shadestep {

struct PixelValue {
  uint32_t x = 0;
  uint32_t y = 0;
  std::string value;
};

struct RunBuffer {
  std::string name;
  std::string key;  // For --dump.
  Type type;        // None if no shader declares it.
  Blob bytes;
  bool written = false;
};

// One call, a lone shader, or a whole frame, once it has run.
struct RunReport {
  std::string what;            // `vs and fs`, or `4 calls`.
  const Plan* plan = nullptr;  // The selected call's, if there is one.
  std::string step;
  double milliseconds = 0;
  std::string blank;
  std::vector<Output> outputs;
  std::vector<RunBuffer> buffers;
  // With the label of each one's call, in a whole frame.
  std::vector<std::pair<std::string, std::shared_ptr<const Inputs>>> inputs;
  std::vector<PixelValue> pixels;
  std::string arguments;             // The buffer that a called function took them from,
  std::vector<std::string> results;  // and those that hold what it gave.
  findings::FrameHazards hazards;
};

// What ran, and the first rows of each buffer that it could write.
std::string run_text(const RunReport& run);
// Every input, with its value and why it was guessed.
std::string inputs_text(const RunReport& run);
// Both, as one line.
std::string run_json(const RunReport& run);

}  // namespace shadestep

// Makes a recording of a frame that has run, and finds the frame's calls and lines in it.

#pragma once

#include <optional>
#include <vector>

#include "renderer/frame/frame.h"
#include "renderer/recording/recording.h"

namespace shadestep {

// All that a recording needs to be read back from the device.
std::vector<Look> looks_to_record(const Frame& frame);

struct FrameRun {
  const Frame& frame;
  const Scene& scene;                  // The selected call's.
  std::vector<ResourceContents> seen;  // One for each of looks_to_record.
  DeviceInfo device;
  DiscardMode discard = DiscardMode::kill;
  std::optional<uint32_t> call;  // The selected one,
  std::optional<size_t> step;    // and the step that it stood at, if not after its last pass.
};

// Its selection has the call and the step.
Recording make_recording(const FrameRun& run);

// The recording's call that stands for one of a frame's: the one with its label, in the same order.
std::optional<uint32_t> recorded_call_for(const Recording& recording, const Frame& frame,
                                          uint32_t call);

// The line of the shader's recorded source that stands for the one at this offset of
// Shader::source. None if linking has left it out or changed it.
std::optional<uint32_t> recorded_line(const Shader& shader, uint32_t offset);

}  // namespace shadestep

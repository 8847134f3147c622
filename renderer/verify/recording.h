// A run saved to a file, with its inputs, its results and its driver, so that another machine can
// run the same and compare.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer/plan/run.h"

namespace shadestep {

constexpr uint64_t recording_bytes_limit = uint64_t{2} << 30U;

// So that a shader that needed linking can run where its project is not.
struct RecordedLink {
  LinkOptions options;
  std::string wgsl;
  uint64_t own_checksum = 0;  // Of the shader's own file.
  uint32_t files = 0;

  // Whether `linked` is the same shader, which failed with some of its files not found.
  bool stands_in_for(const Linked& linked, const LinkOptions& chosen) const;
};

struct Recording {
  DeviceInfo device;
  LoweringOptions options;  // Of the chosen entry point, with `until` as the step that ran.
  DiscardMode discard = DiscardMode::kill;
  uint32_t own_buffers = 0;  // The job's later buffers are the guards'.
  Job job;
  Result result;
  std::optional<RecordedLink> link;
};

// The bytes of the file.
std::string record(const Plan& plan, const Inputs& inputs, const StepRun& run, DiscardMode discard,
                   const DeviceInfo& device);

bool is_recording(std::string_view bytes);
Outcome<Recording> read_recording(std::string_view bytes, std::string_view file_name);

}  // namespace shadestep

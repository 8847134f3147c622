// Everything that a run wrote, under the names that the shader gives it.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "renderer/plan/run.h"

namespace shadestep {

// A buffer, a storage texture, a colour or depth.
struct Written {
  std::string place;  // Its binding or location, by which two runs' outputs are paired.
  std::string name;
  Type type;  // Of a buffer, if it is known.
  Blob bytes;
  std::optional<Texture> texture;  // In place of `bytes`.
  bool attachment = false;         // A colour or depth. These all have the same pixels.
};

// The job need not come from the plan, which only lends names and types. Buffers from `own_buffers`
// on are left out: they are the guards'.
std::vector<Written> collect_written(const Plan& plan, const Inputs& inputs, const Job& job,
                                     const Result& result, size_t own_buffers);
std::vector<Written> collect_written(const Plan& plan, const Inputs& inputs, const StepRun& run);

// The one among `others` that is in the same place, if there is one.
const Written* counterpart(const Written& written, const std::vector<Written>& others);

// Whether the run drew something that shows, or left a buffer or texture other than it found it.
bool shows_output(const Plan& plan, const Job& job, const Result& result, size_t own_buffers);

// A run that can be repeated.
using Trial = std::function<Outcome<std::vector<Written>>()>;

}  // namespace shadestep

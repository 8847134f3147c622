// A recording as something to compare with: a job that can run, and what it gave.

#pragma once

#include <vector>

#include "renderer/recording/recording.h"
#include "renderer/verify/written.h"

namespace shadestep {

struct RecordedRun {
  const Recording& recording;
  Job job;
  Result result;
  // Those that the shader under test runs in: one call, or a lone shader's two.
  std::vector<uint32_t> our_calls;
  // Whether it is a lone shader's run, with a result for all that is written.
  bool is_lone_shader = false;

  // No later buffer has a result.
  size_t own_buffers() const;
  // What a run of it left in the resources that have a result. The plan and the inputs are those of
  // the shader under test.
  std::vector<Written> written(const Plan& plan, const Inputs& inputs, const Result& left) const;
};

// `plan` is the shader under test. With no `call`, that is a lone shader.
Outcome<RecordedRun> recorded_run(const Recording& recording, const Plan& plan,
                                  std::optional<uint32_t> call, const DeviceInfo& device);

}  // namespace shadestep

// Runs a step again and again on the same inputs, as it is or with its code changed.

#pragma once

#include "renderer/verify/recorded_run.h"
#include "renderer/verify/written.h"

namespace shadestep {

struct Replay {
  using Transform = decltype(JobOptions::transform);

  Runner& runner;
  const Plan& plan;
  const Inputs& inputs;
  size_t step = 0;
  DiscardMode discard = DiscardMode::kill;
  double timeout_seconds = default_timeout_seconds;
  // Its job gives the inputs, and `inputs` only lend names and types.
  const RecordedRun* recording = nullptr;

  Outcome<StepJob> job(const Transform& transform = {}) const;
  // It fails if a loop is stopped.
  Outcome<Result> run(const StepJob& job) const;
  // Adds a buffer that each of the plan's stages can reach, and returns its index.
  uint32_t bind_buffer(Job& job, BindingPoint point, BindingKind kind, Blob bytes) const;
  // How many of a job's buffers are the user's.
  size_t own_buffers() const;
  std::vector<Written> written(const Job& job, const Result& result) const;
  // Makes the job, runs it, and gives what it wrote.
  Outcome<std::vector<Written>> trial() const;
};

}  // namespace shadestep

// Compares a shader's last step with something else: a second device, a second shader, or a
// recording. Each gives one more verdict, named `against`, in which "before" is the other side.

#pragma once

#include "renderer/verify/recording.h"
#include "renderer/verify/verify.h"

namespace shadestep {

// Our side of the comparison.
struct Subject {
  Runner& runner;
  const PlanRequest& request;
  const Plan& plan;
  const Inputs& inputs;
  const VerifyOptions& options;
};

StepVerdict against_device(const Subject& subject, Runner& other);
// It gets our inputs wherever it has the same kind of resource at the same binding.
StepVerdict against_shader(const Subject& subject, const Shader& other);
// Our shader runs with the recording's inputs and options, whatever the subject's are.
StepVerdict against_recording(const Subject& subject, const Recording& recording);

}  // namespace shadestep

// Compares a shader's last step with something else: a second device, a second shader, or a
// recording. Each adds a verdict named `against`, in which "before" is the other side, and decides
// whether anything was compared.

#pragma once

#include "renderer/recording/recording.h"
#include "renderer/verify/verify.h"

namespace shadestep {

struct OurSide {
  Runner& runner;
  const PlanRequest& request;
  const Plan& plan;
  const Inputs& inputs;
  const VerifyOptions& options;
};

void verify_against(const OurSide& subject, Runner& other, Verification& verification);
// It gets our inputs wherever it has the same kind of resource at the same binding.
void verify_against(const OurSide& subject, const Shader& other, Verification& verification);
// Our shader runs with the recording's inputs and options, whatever the subject's are.
// The subject takes the place of that call of the recording, or else of the selected one.
void verify_against(const OurSide& subject, const Recording& recording,
                    std::optional<uint32_t> call, Verification& verification);

}  // namespace shadestep

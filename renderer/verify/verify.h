// Runs every step on the same inputs, compares each with the one before, and finds out why the
// output changed where it did.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "renderer/verify/known_races.h"
#include "renderer/verify/precision.h"

namespace shadestep {

enum class Verdict : uint8_t { same, changed, failed };
Spellings spellings(Verdict);

enum class Cause : uint8_t {
  pass,
  race,       // A data race reaches what changed, or one binary varies from run to run.
  undefined,  // The shader does something that only a later pass gives a meaning.
};
Spellings spellings(Cause);

struct StepVerdict {
  std::string name;
  Verdict result = Verdict::same;
  // For a changed step.
  Differences differences;
  Cause cause = Cause::pass;
  bool expected = true;
  std::string why;  // A sentence.
  // Why a failed step did not run.
  std::optional<Failure> failure;
  // Between two devices.
  std::optional<Precision> precision;
};

struct Verification {
  // For Plan::steps_that_run, and then one for a foreign binary or for the pass that failed.
  std::vector<StepVerdict> steps;
  // Until then steps are missing, and a change's cause and `expected` are not final.
  bool complete = false;
  // How many further binaries ran, each without one pass, to settle the cause of a change.
  size_t cross_checks = 0;
  // How many pipelines it took to check for races, and to find out whether a shader with no output
  // stores anything.
  uint32_t probes = 0;
  std::vector<KnownRace> races;  // Whether or not they change anything on this device.
  // Why no step drew or stored anything, so that all were bound to be the same.
  std::string no_output;
  // Why the last step drew nothing, where it was meant to. Its stores may still have been compared.
  std::string blank;

  bool compared() const;
  bool ok() const;
  // What was left out, and any race, each in a sentence. Empty if there is neither.
  std::string caveat() const;
};

struct VerifyOptions {
  DiscardMode discard = DiscardMode::kill;
  double tolerance = default_tolerance;
  double timeout_seconds = default_timeout_seconds;
  // Another compiler's binaries, which run as a last step named `spirv`.
  std::map<Stage, StageCode> foreign;
  // Called before each run on the device with the verdicts so far. Returning false stops the work.
  std::function<bool(const Verification&)> progress;
  // Whether two devices may also differ by all that WGSL and Vulkan allow.
  bool allows_precision = true;
};

// `plan` was made from `request`, and `inputs` from `plan`.
Verification verify(Runner& runner, const PlanRequest& request, const Plan& plan,
                    const Inputs& inputs, const VerifyOptions& options = {});

}  // namespace shadestep

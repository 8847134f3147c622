// One shader's `discard` three ways, and the pixels where the way can matter. Each way has every
// other pass of the target, so that nothing else differs.

#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "renderer/verify/verify.h"

namespace shadestep {

// A `discard`, or a call that takes a derivative.
struct DiscardSite {
  Span span;  // In the fragment stage's source.
  uint32_t line = 0;
  uint64_t pixels = 0;
};

// Measured by an instrumented shader in which nothing is killed, so it is the same on any driver.
// Where fragments overlap, each counts, so a pixel can be both discarded and at risk.
struct DiscardMap {
  uint32_t width = 0;
  uint32_t height = 0;
  // For each pixel, top row first: 0, or 1 + an index into `sites`.
  std::vector<uint32_t> discarded_at;
  // The first derivative or implicit-level sample that it took after a neighbour in its 2x2 quad
  // had discarded.
  std::vector<uint32_t> at_risk_at;
  std::vector<DiscardSite> sites;
  uint64_t discarded = 0;
  uint64_t at_risk = 0;

  std::set<uint32_t> at_risk_lines() const;
  // What the counts mean, in a sentence or two.
  std::string conclusion() const;
};

struct DiscardWay {
  std::string title;
  std::optional<Failure> failure;  // Why it did not run. The rest is then empty.
  std::vector<Output> outputs;
  Differences from_reference;  // From the way that our pass takes.
  Differences stores;          // What reached buffers and storage textures: from their inputs.
};

struct DiscardLab {
  enum Way : uint8_t { killed, demoted_by_pass, demoted_by_device };

  std::array<DiscardWay, 3> ways;
  DiscardMap map;
};

// Whether the pipeline has a fragment stage that can discard.
bool discards(const Plan& plan);

// All of the target's passes, with or without `demote-to-helper`, of a shader that discards.
Outcome<Plan> plan_whole_pipeline(PlanRequest request, const Inputs& inputs, bool demotes);

// `inputs` are of a plan made from `request`. Of the options, `discard` and `foreign` do not
// count, and `progress` gets no verdicts.
Outcome<DiscardMap> map_discards(Runner& runner, const PlanRequest& request, const Inputs& inputs,
                                 const VerifyOptions& options = {});
Outcome<DiscardLab> run_discard_lab(Runner& runner, const PlanRequest& request,
                                    const Inputs& inputs, const VerifyOptions& options = {});

}  // namespace shadestep

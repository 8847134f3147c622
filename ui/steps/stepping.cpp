#include "ui/steps/stepping.h"

#include <algorithm>

#include "compiler/pipeline/own_pass.h"
#include "compiler/pipeline/pipeline.h"

namespace shadestep::ui {

size_t neighbour(std::span<const Step> steps, size_t from, int direction, bool skip_idle) {
  for (size_t at = from + direction; at < steps.size(); at += direction) {
    if (!skip_idle || !steps[at].idle() || steps[at].is_own()) {
      return at;
    }
  }
  return from;
}

Outcome<LoweringOptions> switch_pass(LoweringOptions options, Target target, std::string_view pass,
                                     bool on) {
  std::erase(options.skip, pass);
  std::erase(options.with, pass);
  if (names_optimiser_step(pass) || find_own_pass(options, pass) != nullptr) {
    options.skip.insert(options.skip.end(), on ? 0 : 1, std::string(pass));
    return options;
  }
  const auto entry = std::ranges::find(all_passes(), pass,
                                       [](const PipelineEntry& each) { return each.pass.name; });
  if (entry == all_passes().end() || entry->serves(target) != on) {
    (on ? options.with : options.skip).emplace_back(pass);
  }
  options.target = target;
  // Another target's pass may be there only because one that was added needs it.
  LoweringOptions strict = options;
  if (!on) {
    strict.skip.emplace_back(pass);
  }
  const Outcome<std::vector<const Pass*>> passes = plan_pipeline(strict);
  if (!passes) {
    return passes.failure();
  }
  return options;
}

}  // namespace shadestep::ui

#include "renderer/hazards/stage_search.h"

#include <algorithm>
#include <iterator>

#include "renderer/hazards/races.h"
#include "renderer/hazards/values.h"

namespace shadestep::hazards {

Outcome<Hazards> find_hazards(const trace::DebugTarget& target) {
  Outcome<Hazards> values = find_value_hazards(target);
  if (!values || values->fault) {
    return values;
  }
  Hazards all = *std::move(values);
  Outcome<Hazards> races = find_races(target);
  if (!races) {
    all.fault = races.failure();  // What has been found still holds.
    return all;
  }
  all.fault = races->fault;
  std::ranges::move(races->found, std::back_inserter(all.found));
  std::ranges::move(races->unchecked, std::back_inserter(all.unchecked));
  std::ranges::stable_sort(all.found, {},
                           [](const Hazard& hazard) { return hazard.first.node.span().begin; });
  return all;
}

}  // namespace shadestep::hazards

#include "renderer/hazards/stage_search.h"

#include <algorithm>
#include <iterator>

#include "renderer/hazards/races.h"
#include "renderer/hazards/values.h"

namespace shadestep::hazards {
namespace {

using Search = Outcome<Hazards> (*)(const trace::DebugTarget&);

constexpr Search searches[] = {
    find_value_hazards,
    find_races,
};

}  // namespace

Outcome<Hazards> find_hazards(const trace::DebugTarget& target) {
  Hazards all;
  for (const Search search : searches) {
    Outcome<Hazards> some = search(target);
    if (!some && search == searches[0]) {
      return some;
    }
    // What the searches before it found still holds.
    if (!some) {
      all.fault = some.failure();
      break;
    }
    std::ranges::move(some->found, std::back_inserter(all.found));
    std::ranges::move(some->unchecked, std::back_inserter(all.unchecked));
    if (some->fault) {
      all.fault = some->fault;
      break;
    }
  }
  std::ranges::stable_sort(all.found, {},
                           [](const Hazard& hazard) { return hazard.first.node.span().begin; });
  return all;
}

}  // namespace shadestep::hazards

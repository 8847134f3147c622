#include "renderer/verify/known_races.h"

#include <algorithm>
#include <ranges>

#include "renderer/hazards/races.h"

namespace shadestep {

std::vector<KnownRace> find_known_races(Runner& runner, const Plan& plan, const Inputs& inputs,
                                        double timeout_seconds) {
  std::vector<KnownRace> races;
  for (const PlannedStage& stage : plan.stages) {
    const Outcome<hazards::Hazards> checked = hazards::find_races(
        {runner, plan, inputs, stage.stage(), std::nullopt, DiscardMode::kill, timeout_seconds});
    for (const hazards::Hazard& race : checked ? checked->found : std::vector<hazards::Hazard>()) {
      if (race.severity == Severity::error) {
        races.push_back({race.message, race.advice, race.race->out_of_reach});
      }
    }
  }
  return races;
}

const KnownRace* race_behind(const Differences& differences, std::span<const KnownRace> races) {
  const KnownRace* behind = nullptr;
  for (const Difference& output : std::views::reverse(differences.outputs)) {
    const auto found = std::ranges::find_if(races, [&](const KnownRace& race) {
      return std::ranges::count(race.out_of_reach, output.name) == 0;
    });
    if (found == races.end()) {
      return nullptr;
    }
    behind = &*found;
  }
  return behind;
}

}  // namespace shadestep

#include "renderer/hazards/values.h"

#include <algorithm>
#include <tuple>

#include "compiler/instrument/hazards.h"

namespace shadestep::hazards {
namespace {

using trace::append_words;
using trace::DebugTarget;
using trace::ProbedRun;
using trace::value_at;

struct HazardReport {
  std::vector<HazardTally> tallies;
  std::vector<HazardExamples> examples;
  std::optional<Failure> fault;

  // The first in the grid, and on one pixel the nearest.
  HazardExample example(size_t site, Stage stage) const {
    const auto all = std::span(examples[site].first_to_come);
    return std::ranges::min(all.first(std::min<size_t>(tallies[site].count, all.size())), {},
                            [&](const HazardExample& each) {
                              const auto [x, y, z] = each.here;
                              return std::tuple(stage == Stage::compute ? z : 0, y, x, z,
                                                each.laps);
                            });
  }
};

Outcome<HazardReport> run_for_hazards(const DebugTarget& target, const StepCode& code,
                                      const std::vector<HazardExamples>& wanted) {
  std::vector<uint32_t> report(wanted.size() * sizeof(HazardTally) / 4);
  report.push_back(target.extent()[0]);
  report.push_back(target.extent()[1]);
  const size_t first_examples = report.size() * 4;
  append_words<HazardExamples>(report, wanted);
  const Outcome<ProbedRun> probed = run_for_all(target, code, report);
  if (!probed) {
    return probed.failure();
  }
  HazardReport read{.fault = probed->run.fault};
  for (size_t site = 0; site < wanted.size(); ++site) {
    read.tallies.push_back(value_at<HazardTally>(probed->report, site * sizeof(HazardTally)));
    read.examples.push_back(
        value_at<HazardExamples>(probed->report, first_examples + site * sizeof(HazardExamples)));
  }
  return read;
}

}  // namespace

Outcome<Hazards> find_value_hazards(const DebugTarget& target) {
  std::vector<HazardSite> sites;
  const Outcome<StepCode> code = write_probed(target, [&](const ProbeSetup& setup) {
    HazardProbe probe = instrument_for_hazards(setup);
    sites = std::move(probe.sites);
    return probe.program;
  });
  if (!code) {
    return code.failure();
  }
  std::vector<HazardExamples> wanted(sites.size());
  const Outcome<HazardReport> all = run_for_hazards(target, *code, wanted);
  if (!all) {
    return all.failure();
  }
  // Which invocations come first is chance. So where not all fit, the first in the grid is asked.
  bool overflows = false;
  for (size_t i = 0; i < sites.size(); ++i) {
    wanted[i].only_rank = all->tallies[i].highest_rank;
    overflows |= all->tallies[i].count > wanted[i].first_to_come.size();
  }
  const Outcome<HazardReport> firsts =
      overflows && !all->fault ? run_for_hazards(target, *code, wanted) : all;
  if (!firsts) {
    return firsts.failure();
  }
  Hazards hazards{.fault = all->fault};
  for (size_t i = 0; i < sites.size(); ++i) {
    if (all->tallies[i].count != 0) {
      const HazardExample seen =
          (firsts->tallies[i].count != 0 ? firsts : all)->example(i, target.stage);
      hazards.found.push_back({.kind = static_cast<HazardKind>(sites[i].kind),
                               .first = {sites[i].node, seen.here, seen.laps},
                               .count = all->tallies[i].count});
    }
  }
  return hazards;
}

}  // namespace shadestep::hazards

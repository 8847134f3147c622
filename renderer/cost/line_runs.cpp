#include "renderer/cost/line_runs.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "compiler/instrument/counting.h"
#include "compiler/source/needed.h"

namespace shadestep::cost {
namespace {

constexpr size_t longest_line_text = 160;

struct PlaceRuns {
  uint64_t runs = 0;
  std::string_view line;
};
// By file, line and column.
using RunsByPlace = std::map<std::tuple<std::string_view, uint32_t, uint32_t>, PlaceRuns>;

RunsByPlace count_stage(const trace::DebugTarget& target) {
  CountingProgram counting;
  const StepCode code = needed(write_probed(target, [&](const ProbeSetup& setup) {
    counting = instrument_for_counts(setup);
    return counting.program;
  }));
  const trace::ProbedRun probed =
      needed(run_for_all(target, code, std::vector<uint32_t>(size_t{2} * counting.counters + 1)));
  needed(probed.run.fault);
  const Source& source = *target.traced().shader.source;
  RunsByPlace runs;
  for (const auto [offset, counter] : counting.places) {
    const Place place = source.place(offset);
    PlaceRuns& most = runs[{place.file, place.line, place.column}];
    most = {
        std::max(most.runs, trace::value_at<uint64_t>(probed.report, counter * sizeof(uint64_t))),
        source.text(source.line_at(offset))};
  }
  return runs;
}

}  // namespace

Outcome<std::vector<LineRuns>> count_lines(trace::DebugTarget target) try {
  target.step.reset();
  RunsByPlace all;
  for (const PlannedStage& stage : target.plan.stages) {
    const bool runs = stage.stage() == Stage::compute ? target.inputs.dispatch.has_value()
                                                      : target.inputs.draw.has_value();
    if (runs && stage.origin != StageOrigin::generated) {
      target.stage = stage.stage();
      for (const auto& [place, count] : count_stage(target)) {
        all[place] = {all[place].runs + count.runs, count.line};
      }
    }
  }
  std::vector<LineRuns> lines;
  for (const auto& [place, count] : all) {
    const auto [file, line, column] = place;
    if (lines.empty() || lines.back().line != line || lines.back().file != file) {
      lines.push_back(
          {std::string(file), line, 0, std::string(count.line.substr(0, longest_line_text))});
    }
    lines.back().runs = std::max(lines.back().runs, count.runs);
  }
  return lines;
} catch (const Failure& failure) {
  return failure;
}

}  // namespace shadestep::cost

#include "app/commands/run/looking.h"

#include <fmt/format.h>

#include <numeric>

#include "app/flags/frame_flags.h"
#include "app/reports/hazard_report.h"
#include "app/reports/report.h"
#include "renderer/frame/selection.h"
#include "renderer/project/project.h"

namespace shadestep::commands {
namespace {

// A search costs up to twenty runs, and several pipelines.
constexpr double longest_run_seconds = 2;
constexpr double search_seconds = 5;
constexpr size_t most_searched_calls = 100;
constexpr size_t most_printed_hazards = 20;

// Those that ran. A copy or a clear is shown with all that comes before it.
std::vector<uint32_t> calls_run(const Arguments& arguments, const Frame& frame) {
  const std::optional<std::string> named = arguments.value(call_flag().name);
  if (!named) {
    return {};
  }
  const uint32_t call = needed(find_call(frame, *named));
  std::vector<uint32_t> calls(frame.sources[call].plan ? 1 : call + 1);
  std::iota(calls.begin(), calls.end(), call + 1 - static_cast<uint32_t>(calls.size()));
  return calls;
}

}  // namespace

std::vector<Flag> hazard_flags() {
  return {{"--hazards", "", "Look for hazards however long that takes"},
          {"--no-hazards", "", "Do not look for hazards"}};
}

findings::FrameHazards look_for_hazards(const Arguments& arguments, Project& project,
                                        double seconds) {
  if (arguments.has("--no-hazards")) {
    return {.unchecked = {"every stage: --no-hazards was given"}};
  }
  findings::FrameSearchOptions options{.calls = calls_run(arguments, *project.frame())};
  const bool is_too_long = seconds > longest_run_seconds && !arguments.has("--hazards");
  // The limits need no run, so they are checked in any case.
  options.go_on = [&](const findings::FrameHazards& /*so_far*/) { return !is_too_long; };
  if (!arguments.has("--hazards")) {
    options.seconds = search_seconds;
    options.most_calls = most_searched_calls;
  }
  findings::FrameHazards hazards = find_frame_hazards(project, options);
  if (is_too_long) {
    hazards.unchecked.push_back(fmt::format("every stage: the run alone took {:.1f} s", seconds));
  }
  if (options.seconds && hazards.calls_done < hazards.calls && !hazards.unchecked.empty() &&
      hazards.gaps().size() == hazards.unchecked.size()) {
    hazards.unchecked.back() += "; --hazards lifts that limit";
  }
  std::fputs(hazards_text(hazards.each_once(), wants_colour(stderr), most_printed_hazards).c_str(),
             stderr);
  return hazards;
}

}  // namespace shadestep::commands

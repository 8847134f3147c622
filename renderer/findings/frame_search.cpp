#include "renderer/findings/frame_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <set>

#include "compiler/pipeline/own_pass.h"
#include "compiler/source/needed.h"
#include "renderer/findings/unwritten.h"
#include "renderer/frame/selection.h"
#include "renderer/hazards/limits.h"
#include "renderer/hazards/silencing.h"
#include "renderer/hazards/stage_search.h"
#include "renderer/history/reruns.h"
#include "renderer/job/final_attachment.h"
#include "renderer/scene/frame_scene.h"

namespace shadestep::findings {
namespace {

using hazards::Hazard;

bool runs_shaders(const JobCall& call) {
  const Draw* draw = std::get_if<Draw>(&call);
  return draw != nullptr ? draw->has_vertices() : std::holds_alternative<Dispatch>(call);
}

// Takes out the calls that run the same shader as an earlier one.
std::vector<uint32_t> take_repeats(const Frame& frame, std::vector<uint32_t>& calls) {
  std::set<const Plan*> plans;
  std::vector<uint32_t> repeats;
  for (const uint32_t call : std::exchange(calls, {})) {
    (plans.insert(frame.sources[call].plan.get()).second ? calls : repeats).push_back(call);
  }
  return repeats;
}

class FrameSearch {
 public:
  FrameSearch(Project& project, const FrameSearchOptions& options)
      : project_(project), options_(options), reruns_(project, std::nullopt, {}) {}

  FrameHazards run() {
    std::vector<uint32_t> calls = options_.calls;
    if (calls.empty() || project_.is_lone_shader()) {
      calls.resize(frame_.sources.size());
      std::iota(calls.begin(), calls.end(), 0);
    }
    std::erase_if(calls, [&](uint32_t call) { return !runs_shaders(frame_.job.calls[call]); });
    all_.calls = static_cast<uint32_t>(calls.size());
    for (const uint32_t call : calls) {
      check_limits(call);
    }
    // A search that is cut short should have seen every shader.
    const std::vector<uint32_t> repeats = take_repeats(frame_, calls);
    const bool leaves_repeats = all_.calls > options_.most_calls && !repeats.empty();
    calls.insert(calls.end(), repeats.begin(), leaves_repeats ? repeats.begin() : repeats.end());
    while (all_.calls_done < calls.size() && search_call(calls[all_.calls_done])) {
      ++all_.calls_done;
    }
    for (UnwrittenPart& part : unwritten_.parts()) {
      if (!goes_astray(part)) {
        add(part.call, *own_stages(frame_, part.call).front(), std::move(part.hazard));
      }
    }
    std::ranges::stable_sort(all_.found, {}, [](const FoundHazard& found) {
      return std::tuple(found.call, found.stage->stage(), found.span().begin);
    });
    word_unchecked();
    const std::string rest =
        all_.stages_run == 0 ? "every stage"
        : project_.is_lone_shader()
            ? "the rest"
            : fmt::format("{} of the {} calls", all_.calls - all_.calls_done, all_.calls);
    if (all_.calls_done < calls.size() && seconds_left() <= 0) {
      all_.unchecked.push_back(
          fmt::format("{}: the search was given {:g} s", rest, *options_.seconds));
    } else if (all_.calls_done == calls.size() && leaves_repeats) {
      all_.unchecked.push_back(rest + ": in so long a frame, only each shader's first is searched");
    }
    return std::move(all_);
  }

 private:
  using Stopwatch = std::chrono::steady_clock;

  struct Omission {
    std::string why;
    std::set<uint32_t> calls;
  };

  double seconds_left() const {
    return options_.seconds.value_or(HUGE_VAL) -
           std::chrono::duration<double>(Stopwatch::now() - start_).count();
  }

  std::vector<const PlannedStage*> stages_of(uint32_t call) const {
    std::vector<const PlannedStage*> stages = own_stages(frame_, call);
    std::erase_if(stages, [&](const PlannedStage* stage) {
      return stage->origin == StageOrigin::same_file && !options_.other_entries;
    });
    return stages;
  }

  void add(uint32_t call, const PlannedStage& stage, Hazard hazard) {
    const Source& source = *stage.shader.source;
    if (is_silenced(source, hazard.first.node.span(), hazard.kind) ||
        (hazard.race && is_silenced(source, hazard.race->other.node.span(), hazard.kind))) {
      return;
    }
    std::vector<std::string> guessed = guesses_.behind(hazard, call, stage);
    all_.found.push_back({std::move(hazard),
                          {frame_.sources[call].plan, &stage},
                          call,
                          project_.is_lone_shader() ? "" : frame_.sources[call].label,
                          std::move(guessed)});
  }

  // A store that goes out of bounds has one fault, whatever it also misses.
  bool goes_astray(const UnwrittenPart& part) const {
    return std::ranges::any_of(all_.found, [&](const FoundHazard& found) {
      return found.call == part.call && found.span().begin == part.hazard.first.node.span().begin &&
             (found.hazard.kind == hazards::HazardKind::out_of_bounds ||
              found.hazard.kind == hazards::HazardKind::texel_out_of_bounds);
    });
  }

  void omit(uint32_t call, const std::string& why) {
    auto known = std::ranges::find(omissions_, why, &Omission::why);
    known = known == omissions_.end() ? omissions_.insert(known, {why}) : known;
    known->calls.insert(call);
  }

  void word_unchecked() {
    for (const auto& [why, calls] : omissions_) {
      const size_t more = calls.size() - 1;
      all_.unchecked.push_back(project_.is_lone_shader()
                                   ? why
                                   : fmt::format("{}{}: {}", call_name(frame_, *calls.begin()),
                                                 more == 0 ? "" : fmt::format(" and {} more", more),
                                                 why));
    }
  }

  hazards::HostChoices host_choices(uint32_t call) const {
    const Draw* draw = std::get_if<Draw>(&frame_.job.calls[call]);
    const Shared<FrameScene>& scene = project_.setup().scene.frame;
    if (draw == nullptr || !scene) {
      return {};
    }
    const auto has_format = [&](const ColorTarget& color) {
      const auto choice =
          scene->shared.textures.find(frame_.texture_names[final_attachment(color).texture]);
      return choice != scene->shared.textures.end() && choice->second.format;
    };
    const bool is_recorded = !frame_.sources[call].inputs;
    return {is_recorded, is_recorded || std::ranges::all_of(draw->colors, has_format)};
  }

  void check_limits(uint32_t call) {
    for (const PlannedStage* stage : stages_of(call)) {
      for (Hazard& hazard : hazards::find_passed_limits(*stage, frame_.job, frame_.job.calls[call],
                                                        host_choices(call))) {
        add(call, *stage, std::move(hazard));
      }
    }
  }

  // Says whether the search can go on. A crash, a timeout or an endless loop would only come again.
  bool fail(uint32_t call, Stage stage, const Failure& failure,
            std::shared_ptr<const Source> source) {
    if (seconds_left() <= 0) {
      return false;
    }
    const bool goes_on = failure.kind != FailureKind::device;
    if (goes_on) {
      omit(call, fmt::format("the {} stage: {}", spelling(stage),
                             with_place(*source, failure.kind, failure.diagnostic).message()));
    }
    if (!goes_on || !all_.failure || all_.failure->kind == FailureKind::unsupported) {
      all_.failure = failure;
      all_.failed_source = std::move(source);
    }
    return goes_on;
  }

  bool search_call(uint32_t call) {
    const Plan* plan = frame_.sources[call].plan.get();
    if (plan == nullptr) {
      const LeftOut left_out = project_.left_out();
      const auto why = left_out.find(frame_.sources[call].choice);
      omit(call, why != left_out.end() ? why->second : "it has no source");
      return true;
    }
    std::optional<Inputs> inputs;
    for (const PlannedStage* stage : stages_of(call)) {
      if ((options_.go_on && !options_.go_on(all_)) || seconds_left() <= 0) {
        return false;
      }
      try {
        if (!inputs) {
          inputs = reruns_.inputs(call);
        }
        search_stage(call, *stage, *inputs);
      } catch (const Failure& failure) {
        const Lowered* selected = project_.setup().lowered.get();
        if (!fail(call, stage->stage(), failure,
                  inputs || selected == nullptr ? plan->chosen().shader.source
                                                : selected->text->source)) {
          return false;
        }
      }
    }
    return true;
  }

  void search_stage(uint32_t call, const PlannedStage& stage, const Inputs& inputs) {
    trace::DebugTarget target = reruns_.target(call, inputs, stage.stage());
    // Hazards are sought in the source, with no pass of the user's.
    if (target.plan.failure && !is_own_fault(target.plan.failure->diagnostic)) {
      throw Failure(*target.plan.failure);
    }
    target.timeout = std::min(target.timeout * options_.patience, seconds_left());
    hazards::Hazards own = needed(hazards::find_hazards(target));
    ++all_.stages_run;
    for (Hazard& hazard : own.found) {
      add(call, stage, std::move(hazard));
    }
    for (const std::string& why : own.unchecked) {
      omit(call, why);
    }
    needed(own.fault);
    if (stage.stage() == Stage::compute) {
      search_outputs(call, target);
    }
  }

  // The stage has run, so what fails here, such as a dispatch made larger, is no fault of its own.
  void search_outputs(uint32_t call, const trace::DebugTarget& target) {
    try {
      for (const std::string& why : unwritten_.search(call, target)) {
        omit(call, why);
      }
    } catch (const Failure& failure) {
      omit(call, "whether all of its outputs are written: " + failure.message());
    }
  }

  Project& project_;
  const FrameSearchOptions& options_;
  Stopwatch::time_point start_ = Stopwatch::now();
  history::Reruns reruns_;
  const Frame& frame_ = *reruns_.frame();
  FrameGuesses guesses_{frame_, reruns_.flow()};
  UnwrittenSearch unwritten_{frame_, reruns_.flow(), guesses_};
  std::vector<Omission> omissions_;
  FrameHazards all_;
};

}  // namespace

std::vector<FoundHazard> FrameHazards::each_once() const {
  using Key = std::tuple<hazards::HazardKind, Severity, std::string_view, uint32_t, uint32_t,
                         uint32_t, uint32_t>;
  std::map<Key, std::pair<size_t, uint32_t>> seen;  // Its place in the list, and its last call.
  std::vector<FoundHazard> once;
  for (const FoundHazard& each : found) {
    const Place place = each.place();
    const std::optional<hazards::Race>& race = each.hazard.race;
    const Key key(each.hazard.kind, each.hazard.severity, place.file, place.line, place.column,
                  each.span().size(), race ? race->other.node.span().begin - each.span().begin : 0);
    const auto [at, is_new] = seen.try_emplace(key, once.size(), each.call);
    if (is_new) {
      once.push_back(each);
      continue;
    }
    FoundHazard& first = once[at->second.first];
    const uint32_t other_calls =
        first.other_calls + (std::exchange(at->second.second, each.call) != each.call ? 1 : 0);
    // One that rests on no guess is the one to tell.
    first = each.guessed.empty() && !first.guessed.empty() ? each : first;
    first.other_calls = other_calls;
  }
  std::ranges::stable_partition(once, &FoundHazard::is_error);
  return once;
}

std::vector<std::string> FrameHazards::gaps() const {
  std::vector<std::string> all = unchecked;
  if (failure && failure->kind == FailureKind::device) {
    all.push_back("the rest: " +
                  with_place(*failed_source, failure->kind, failure->diagnostic).message());
  }
  return all;
}

FrameHazards find_frame_hazards(Project& project, const FrameSearchOptions& options) {
  return FrameSearch(project, options).run();
}

}  // namespace shadestep::findings

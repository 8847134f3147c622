#include "ui/steps/stops.h"

#include <algorithm>

#include "compiler/pipeline/pipeline.h"

namespace shadestep::ui {
namespace {

// Where a name falls in the order that all targets share. Outputs come after every pass.
size_t rank(std::string_view name) {
  const auto all = all_passes();
  const auto found =
      std::ranges::find(all, name, [](const PipelineEntry& entry) { return entry.pass.name; });
  return name == "source" ? 0 : static_cast<size_t>(found - all.begin()) + 1;
}

void add_outputs(std::vector<Stop>& stops, const Lowered& lowered) {
  const Plan& plan = lowered.plan;
  const size_t last = lowered.last_pass();
  stops.push_back({.kind = StopKind::spirv, .name = "SPIR-V", .step = last, .run = last});
  if (plan.target != Target::vulkan) {
    stops.push_back({.kind = StopKind::language,
                     .name = std::string(rules_of(plan.target).language),
                     .step = last,
                     .run = plan.steps.size() - 1});
  }
}

}  // namespace

std::string_view Stop::explanation(Target target) const {
  switch (kind) {
    case StopKind::source:
      return "The shader before any pass. Every step is a whole program, which runs as the "
             "target's machine would run it if lowering stopped there.";
    case StopKind::spirv:
      return "The last step as SPIR-V, which is what the device runs.";
    case StopKind::language:
      return target == Target::glsl
                 ? "SPIRV-Cross turns the SPIR-V into this GLSL. glslang compiles it again, and "
                   "the picture is of that binary, so another compiler checks the lowering."
                 : "SPIRV-Cross turns the SPIR-V into this text. It is shown but not run: the "
                   "picture is of the SPIR-V, under this target's rules.";
    default:
      return pass->explanation;
  }
}

std::optional<size_t> Stop::previous_run() const {
  if (kind == StopKind::source) {
    return std::nullopt;
  }
  return kind == StopKind::pass ? step - 1 : step;
}

std::vector<Stop> list_stops(const Lowered& lowered, const LoweringOptions& switches) {
  const Plan& plan = lowered.plan;
  std::vector<Stop> stops{{.name = "source"}};
  size_t step = 0;
  for (const PipelineEntry& entry : all_passes()) {
    const bool more = step < lowered.last_pass();
    Stop stop{.name = std::string(entry.pass.name), .pass = &entry.pass};
    if (more && plan.steps[step + 1].name == stop.name) {
      stop.kind = StopKind::pass;
      stop.idle = !plan.steps[++step].changed;
      stop.foreign = !entry.serves(plan.target);
      stop.edits = lowered.counts[step];
    } else if (entry.serves(plan.target) && std::ranges::count(switches.skip, stop.name) > 0) {
      stop.kind = StopKind::skipped;
      stop.idle = true;
    } else {
      continue;
    }
    stop.step = stop.run = step;
    stops.push_back(std::move(stop));
  }
  if (!plan.failure) {
    add_outputs(stops, lowered);
  }
  return stops;
}

size_t find_stop(const std::vector<Stop>& stops, std::string_view name) {
  if (const auto found = std::ranges::find(stops, name, &Stop::name); found != stops.end()) {
    return static_cast<size_t>(found - stops.begin());
  }
  const auto after = std::ranges::upper_bound(stops, rank(name), {},
                                              [](const Stop& stop) { return rank(stop.name); });
  return static_cast<size_t>(after - stops.begin()) - 1;
}

size_t neighbour(const std::vector<Stop>& stops, size_t from, int direction, bool skip_idle) {
  for (size_t at = from + direction; at < stops.size(); at += direction) {
    if (!skip_idle || !stops[at].idle) {
      return at;
    }
  }
  return from;
}

Outcome<LoweringOptions> switch_pass(LoweringOptions options, Target target, std::string_view pass,
                                     bool on) {
  std::erase(options.skip, pass);
  std::erase(options.with, pass);
  const size_t index = rank(pass) - 1;
  if (index >= all_passes().size() || all_passes()[index].serves(target) != on) {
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

#include "app/commands/run/running.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "app/flags/frame_flags.h"
#include "app/reports/report.h"
#include "renderer/frame/dataflow.h"
#include "renderer/frame/selection.h"
#include "renderer/project/finished_step.h"

namespace shadestep::commands {
namespace {

size_t last_step(const Project& project) { return project.plan().steps.size() - 1; }

std::string name_of_run(const Plan& plan, size_t step) {
  return std::string(plan.steps[plan.steps[step].run].way_to_run->name);
}

Outcome<RunReport> run_selected(Project& project) {
  const Plan& plan = project.plan();
  const Project::Run outcome = project.run(last_step(project));
  if (!outcome || (*outcome)->fault) {
    return outcome ? *(*outcome)->fault : outcome.failure();
  }
  const StepRun& run = **outcome;
  std::vector<Diagnostic> warnings = run.warnings;
  if (!run.blank.empty()) {
    warnings.push_back({Severity::warning, {}, "the picture is blank: " + run.blank});
  }
  report(project.source(), warnings);
  std::vector<std::string> stages;
  stages.reserve(plan.stages.size());
  for (const PlannedStage& stage : plan.stages) {
    stages.push_back(stage.origin == StageOrigin::generated
                         ? fmt::format("a generated {} stage", spelling(stage.stage()))
                         : stage.interface.name);
  }
  RunReport made{fmt::format("{}", fmt::join(stages, " and ")),
                 &plan,
                 name_of_run(plan, run.job.code.step),
                 run.result.milliseconds,
                 run.blank,
                 run.outputs};
  const std::vector<BufferInput>& buffers = project.inputs()->buffers;
  for (size_t i = 0; i < buffers.size(); ++i) {
    made.buffers.push_back({buffers[i].name, binding_key(buffers[i].point), buffers[i].type,
                            run.result.buffers[i], buffers[i].writable()});
  }
  made.inputs.emplace_back("", project.inputs());
  if (const std::optional<FunctionCaller>& caller = project.setup().lowered->text->caller) {
    made.what = project.setup().scene.function;
    made.arguments = caller->arguments;
    made.results = caller->zeroed;
    std::erase_if(made.outputs, [](const Output& output) {
      return output.kind != Output::Kind::storage_texture;
    });
  }
  return made;
}

// The picture comes first. Buffers are read back if they are named, or if there is no picture.
std::vector<ResourceId> resources_to_show(const Arguments& arguments, const Frame& frame,
                                          std::optional<uint32_t> call) {
  std::vector<ResourceId> shown;
  if (const std::optional<ResourceId> target = call ? target_of(frame, *call) : std::nullopt) {
    shown.push_back(*target);
  } else if (frame.picture) {
    shown.push_back({ResourceKind::texture, *frame.picture});
  } else {
    std::ranges::transform(frame.carried, std::back_inserter(shown),
                           [](const auto& pair) { return pair.first; });
  }
  for (const char* flag : {"--show", "--dump"}) {
    for (const std::string& text : arguments.values(flag)) {
      const std::string name = text.substr(0, text.find('='));
      const std::optional<ResourceId> resource = frame.find(name);
      if (!resource) {
        throw Failure(FailureKind::usage,
                      fmt::format("{} {}: the frame has nothing of that name; `shadestep calls` "
                                  "lists what its calls write",
                                  flag, name));
      }
      if (std::ranges::count(shown, *resource) == 0) {
        shown.push_back(*resource);
      }
    }
  }
  return shown;
}

std::optional<Texel> first_clear(const Job& job, uint32_t texture) {
  for (const JobCall& call : job.calls) {
    const auto* draw = std::get_if<Draw>(&call);
    for (const ColorTarget& color :
         draw != nullptr ? std::span(draw->colors) : std::span<const ColorTarget>()) {
      if (color.resolve.value_or(color.attachment).texture == texture) {
        return color.clear;
      }
    }
  }
  return std::nullopt;
}

// A call runs only if something that it leads to is looked at, and one that fails must not pass.
void add_looks_at_the_rest(const Frame& frame, uint32_t end, std::vector<Look>& looks) {
  const Dataflow flow(frame.job);
  std::vector<Version> shown;
  std::ranges::transform(looks, std::back_inserter(shown), &Look::version);
  const std::vector<uint32_t> running = flow.calls_for(shown);
  std::set<ResourceId> rest;
  for (uint32_t call = 0; call < end; ++call) {
    const std::optional<ResourceId> target = target_of(frame, call);
    if (target && !std::ranges::binary_search(running, call) && rest.insert(*target).second) {
      looks.push_back({.version = {*target, end}, .longest_side = 1});
    }
  }
}

// Up to a call that has no shader, or to the end.
Outcome<RunReport> run_frame(const Arguments& arguments, Project& project,
                             std::optional<uint32_t> call) {
  const Frame& frame = *project.frame();
  const uint32_t end = call ? *call + 1 : static_cast<uint32_t>(frame.sources.size());
  std::vector<Look> looks;
  for (const ResourceId resource : resources_to_show(arguments, frame, call)) {
    looks.push_back({.version = {resource, end}, .decompress = true});
  }
  const size_t shown = looks.size();
  add_looks_at_the_rest(frame, end, looks);
  const Outcome<std::vector<ResourceContents>> seen = project.look(std::nullopt, looks);
  if (!seen) {
    return seen.failure();
  }
  RunReport made{.what = fmt::format("{} call{}", end, end == 1 ? "" : "s"),
                 .milliseconds = project.milliseconds()};
  if (project.setup().lowered) {
    made.plan = &project.plan();
    made.step = name_of_run(project.plan(), finished_step(project.plan(), project.setup()));
  }
  for (size_t i = 0; i < shown; ++i) {
    const ResourceId resource = looks[i].version.resource;
    const std::string& name = frame.name_of(resource);
    if (const auto* texture = std::get_if<Texture>(&(*seen)[i])) {
      made.outputs.push_back(
          {texel_layout(texture->format).is_color() ? Output::Kind::color : Output::Kind::depth,
           name, *texture, first_clear(frame.job, resource.index)});
    } else {
      made.buffers.push_back(
          {name, name, frame.type_of(resource), std::get<Blob>((*seen)[i]), true});
    }
  }
  for (const CallSource& source : frame.sources) {
    if (source.inputs && source.repeat == 0) {
      made.inputs.emplace_back(source.label, source.inputs);
    }
  }
  return made;
}

}  // namespace

Outcome<RunReport> run_as_asked(const Arguments& arguments, Project& project) {
  if (project.is_lone_shader()) {
    return run_selected(project);
  }
  const std::optional<std::string> named = arguments.value(call_flag().name);
  if (!named) {
    return run_frame(arguments, project, std::nullopt);
  }
  const uint32_t call = needed(find_call(*project.frame(), *named));
  if (!project.frame()->sources[call].plan) {
    return run_frame(arguments, project, call);
  }
  const std::optional<Failure> failure = project.select(call);
  return failure ? *failure : run_selected(project);
}

}  // namespace shadestep::commands

#include "renderer/history/reruns.h"

#include <algorithm>

#include "compiler/source/needed.h"
#include "renderer/frame/building.h"
#include "renderer/frame/selection.h"
#include "renderer/job/resource_setting.h"
#include "renderer/project/finished_step.h"

namespace shadestep::history {

Reruns::Reruns(Project& project, std::optional<size_t> step, GoOn go_on)
    : project_(project),
      step_(step),
      go_on_(std::move(go_on)),
      frame_(project.frame()),
      flow_(frame_->job),
      left_out_(project.left_out()) {}

void Reruns::check_wanted() const {
  if (go_on_ && !go_on_()) {
    throw Failure(FailureKind::usage, "the search was stopped");
  }
}

std::vector<ResourceContents> Reruns::look(std::span<const Look> looks) {
  check_wanted();
  return needed(project_.look(step_, looks));
}

size_t Reruns::step_of(uint32_t call) const {
  const bool is_stepped = project_.is_lone_shader() || call == project_.selected_call();
  return step_ && is_stepped ? *step_
                             : finished_step(*frame_->sources[call].plan, project_.setup());
}

const StepCode& Reruns::code_of(uint32_t call) {
  const std::pair key(frame_->sources[call].plan.get(), step_of(call));
  if (!code_.contains(key)) {
    code_.emplace(key, needed(write_step(*key.first, key.second, needed(project_.runner().device()),
                                         {.discard = project_.setup().discard})));
  }
  return code_.at(key);
}

bool Reruns::is_untouched(Version origin) const {
  const auto leads_there = [&](const auto& pair) { return pair.second == origin.resource; };
  return origin.after == 0 && !(frame_->lasts && std::ranges::any_of(frame_->carried, leads_there));
}

Job Reruns::gather(std::span<const Altered> draws) {
  const Job& whole = frame_->job;
  Job job{.samplers = whole.samplers};
  std::map<Version, uint32_t> places;
  std::vector<Look> looks;
  const auto place = [&](Version origin) {
    if (!places.contains(origin)) {
      places[origin] = append_resource(job, whole, origin.resource);
      if (!is_untouched(origin)) {
        looks.push_back({origin});
      }
    }
    return places.at(origin);
  };
  for (const auto& [call, draw] : draws) {
    renumber(job.calls.emplace_back(draw), [&, before = call](ResourceId resource) {
      return resource.kind == ResourceKind::sampler ? resource.index
                                                    : place(flow_.origin({resource, before}));
    });
  }
  const std::vector<ResourceContents> seen = look(looks);
  for (size_t i = 0; i < looks.size(); ++i) {
    const Version origin = looks[i].version;
    set_contents(job, {origin.resource.kind, places.at(origin)}, seen[i]);
  }
  for (size_t i = 0; i < draws.size(); ++i) {
    if (const std::shared_ptr<const Plan>& plan = frame_->sources[draws[i].call].plan) {
      add_code(job, i, *plan, code_of(draws[i].call));
    }
  }
  return job;
}

ResidentResult Reruns::run(const Job& job, std::vector<Look> looks) {
  check_wanted();
  const auto shaders = static_cast<double>(std::max<size_t>(code_.size(), 1));
  return needed(project_.runner().run(job, {.looks = std::move(looks), .count = true},
                                      project_.setup().timeout * shaders));
}

Inputs Reruns::inputs(uint32_t call) {
  if (project_.is_lone_shader()) {
    check_wanted();
    needed(project_.reach_call());
    return *project_.inputs();
  }
  std::vector<Look> looks;
  for (const Version version : flow_.inputs(call)) {
    looks.push_back({version});
  }
  std::vector<ResourceContents> seen = look(looks);
  std::map<ResourceId, ResourceContents> reaching;
  for (size_t i = 0; i < looks.size(); ++i) {
    reaching.emplace(looks[i].version.resource, std::move(seen[i]));
  }
  return needed(inputs_of_call(*frame_, call,
                               scene_selecting(*frame_, project_.setup().scene, call), reaching));
}

trace::DebugTarget Reruns::target(uint32_t call, const Inputs& inputs, Stage stage) const {
  return {project_.runner(),        *frame_->sources[call].plan, inputs, stage, std::nullopt,
          project_.setup().discard, project_.setup().timeout};
}

}  // namespace shadestep::history

#include "renderer/frame/frame.h"

#include <algorithm>

#include "renderer/plan/step_job.h"

namespace shadestep {

const std::string& Frame::name_of(ResourceId resource) const {
  return (resource.kind == ResourceKind::buffer ? buffer_names : texture_names)[resource.index];
}

std::optional<ResourceId> Frame::find(std::string_view name) const {
  for (const ResourceKind kind : {ResourceKind::buffer, ResourceKind::texture}) {
    const auto& names = kind == ResourceKind::buffer ? buffer_names : texture_names;
    if (const auto found = std::ranges::find(names, name); found != names.end()) {
      return ResourceId{kind, static_cast<uint32_t>(found - names.begin())};
    }
  }
  return std::nullopt;
}

Type Frame::type_of(ResourceId resource) const {
  for (size_t i = 0; i < job.calls.size(); ++i) {
    for (const JobBinding& binding : bindings_of(job.calls[i])) {
      if (binding.id() != resource || binding.offset != 0 || !sources[i].plan) {
        continue;
      }
      for (const PlannedStage& stage : sources[i].plan->stages) {
        const auto& all = stage.interface.resources;
        const auto found = std::ranges::find(all, binding.point, &Resource::point);
        if (found != all.end() && runs_stage(job.calls[i], stage)) {
          return found->type;
        }
      }
    }
  }
  return {};
}

}  // namespace shadestep

#include "renderer/frame/frame.h"

#include <algorithm>

#include "renderer/plan/step_job.h"

namespace shadestep {
namespace {

Type declared_type(const Frame& frame, ResourceId resource) {
  for (size_t i = 0; i < frame.job.calls.size(); ++i) {
    for (const JobBinding& binding : bindings_of(frame.job.calls[i])) {
      if (binding.id() != resource || binding.offset != 0 || !frame.sources[i].plan) {
        continue;
      }
      for (const PlannedStage& stage : frame.sources[i].plan->stages) {
        const auto& all = stage.interface.resources;
        const auto found = std::ranges::find(all, binding.point, &Resource::point);
        if (found != all.end() && runs_stage(frame.job.calls[i], stage)) {
          return found->type;
        }
      }
    }
  }
  return {};
}

}  // namespace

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

// A buffer that is a whole copy of another has that one's type.
Type Frame::type_of(ResourceId resource) const {
  Type type = declared_type(*this, resource);
  for (size_t i = job.calls.size(); !type && resource.kind == ResourceKind::buffer && i-- > 0;) {
    const auto* copy = std::get_if<Copy>(&job.calls[i]);
    const auto* from = copy != nullptr ? std::get_if<RowsInBuffer>(&copy->from) : nullptr;
    const auto* to = copy != nullptr ? std::get_if<RowsInBuffer>(&copy->to) : nullptr;
    if (from != nullptr && to != nullptr && to->buffer == resource.index &&
        copy->bytes == job.buffers[from->buffer].size() &&
        copy->bytes == job.buffers[to->buffer].size()) {
      resource.index = from->buffer;
      type = declared_type(*this, resource);
    }
  }
  return type;
}

}  // namespace shadestep

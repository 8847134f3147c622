#include "renderer/frame/slice.h"

#include "renderer/job/resource_setting.h"
#include "renderer/job/targets.h"

namespace shadestep {

Slice::Slot& Slice::new_slot(ResourceId resource) {
  return slots_[resource] = {append_resource(job, coded_.frame.job, resource)};
}

Version Slice::place(Version origin) {
  const ResourceId resource = origin.resource;
  const auto found = slots_.find(resource);
  if (found == slots_.end() || found->second.after != origin.after) {
    Slot& slot = new_slot(resource);
    slot.after = origin.after;
    if (const Held* held = known_(origin)) {
      residence.start.emplace(ResourceId{resource.kind, slot.index}, *held);
    }
  }
  return {{resource.kind, slots_[resource].index}, static_cast<uint32_t>(job.calls.size())};
}

std::vector<std::optional<uint32_t>> Slice::add_call(uint32_t index, CallShare share) {
  for (const auto& [resource, use] : coded_.flow.uses(index)) {
    if (use != Use::replace || share == CallShare::nothing) {
      place(coded_.flow.origin({resource, index}));
    } else if (!slots_.contains(resource)) {
      new_slot(resource);
    }
    if (use != Use::read) {
      slots_[resource].after = index + 1;
    }
  }
  if (share == CallShare::nothing) {
    return {};
  }
  const JobCall& call = coded_.frame.job.calls[index];
  renumber(job.calls.emplace_back(
               share == CallShare::whole ? call : JobCall(targets_alone(std::get<Draw>(call)))),
           [&](ResourceId resource) { return slots_.at(resource).index; });
  const StepCode* code = share == CallShare::whole ? coded_.code(index) : nullptr;
  return code == nullptr
             ? std::vector<std::optional<uint32_t>>()
             : add_code(job, job.calls.size() - 1, *coded_.frame.sources[index].plan, *code);
}

}  // namespace shadestep

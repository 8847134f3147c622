#include "renderer/job/residence.h"

#include <algorithm>
#include <set>

#include "renderer/job/targets.h"
#include "renderer/job/uses.h"

namespace shadestep {

Residence look_at_written(const Job& job, std::optional<Area> area) {
  std::set<ResourceId> written;
  for (const JobCall& call : job.calls) {
    for (const auto& [resource, use] : uses_of(call, job)) {
      if (use != Use::read) {
        written.insert(resource);
      }
    }
  }
  Residence residence{.count = true};
  const auto end = static_cast<uint32_t>(job.calls.size());
  if (area && job.draw() != nullptr) {
    for (const Attachment& attachment : attachments_of(*job.draw())) {
      const ResourceId texture{ResourceKind::texture, attachment.texture};
      residence.looks.push_back({{texture, end}, {.first_level = attachment.level}, area});
      written.erase(texture);
    }
  }
  for (const ResourceId resource : written) {
    residence.looks.push_back({{resource, end}});
  }
  return residence;
}

Result result_of(const Job& job, const Residence& residence, ResidentResult resident) {
  Result result{job.buffers, job.textures, std::move(resident.statistics), resident.milliseconds};
  for (size_t i = 0; i < residence.looks.size(); ++i) {
    const uint32_t index = residence.looks[i].version.resource.index;
    if (auto* bytes = std::get_if<Blob>(&resident.seen[i])) {
      result.buffers[index] = std::move(*bytes);
    } else {
      result.textures[index] = std::get<Texture>(std::move(resident.seen[i]));
    }
  }
  return result;
}

}  // namespace shadestep

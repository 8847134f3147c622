#include "renderer/job/resource_setting.h"

namespace shadestep {

uint32_t append_resource(Job& job, const Job& other, ResourceId resource) {
  const auto append = [&](auto list) {
    (job.*list).push_back((other.*list)[resource.index]);
    return static_cast<uint32_t>((job.*list).size() - 1);
  };
  return resource.kind == ResourceKind::buffer    ? append(&Job::buffers)
         : resource.kind == ResourceKind::texture ? append(&Job::textures)
                                                  : append(&Job::samplers);
}

void set_contents(Job& job, ResourceId resource, const ResourceContents& contents) {
  if (resource.kind == ResourceKind::buffer) {
    job.buffers[resource.index] = std::get<Blob>(contents);
  } else {
    job.textures[resource.index].texels = std::get<Texture>(contents).texels;
  }
}

}  // namespace shadestep

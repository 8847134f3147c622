#include "renderer/device/pool.h"

#include <iterator>

#include "renderer/job/whole_texture.h"

namespace shadestep::vulkan {
namespace {

constexpr uint64_t idle_jobs = 16;
// Past this, only what the latest job gave back is kept.
constexpr uint64_t idle_pool_bytes = uint64_t{128} << 20U;

}  // namespace

template <typename T, typename... Arguments>
std::shared_ptr<const T> ResourcePool::lend(const Key& key, uint64_t bytes,
                                            const Arguments&... arguments) {
  // The latest to come back goes out, so that spare ones grow old.
  const auto [first, last] = idle_.equal_range(key);
  const std::shared_ptr<const void> object = first != last
                                                 ? idle_.extract(std::prev(last)).mapped().object
                                                 : std::make_shared<const T>(gpu_, arguments...);
  return {static_cast<const T*>(object.get()), [this, key, bytes, object](const T* /*lent*/) {
            idle_.emplace(key, Idle{object, bytes, jobs_});
          }};
}

SharedBuffer ResourcePool::buffer(uint64_t size, Memory memory) {
  return lend<Buffer>({0, size, static_cast<uint64_t>(memory)}, size, size, memory);
}

SharedImage ResourcePool::image(const Texture& shape) {
  return lend<Image>(
      {shape.width, shape.height, shape.depth, shape.layers, shape.levels, shape.samples,
       static_cast<uint64_t>(shape.dimension), static_cast<uint64_t>(shape.format)},
      total_bytes(shape), shape);
}

void ResourcePool::age() {
  uint64_t bytes = 0;
  for (const auto& [key, idle] : idle_) {
    bytes += idle.bytes;
  }
  const uint64_t patience = bytes > idle_pool_bytes ? 0 : idle_jobs;
  std::erase_if(idle_, [&](const auto& entry) { return jobs_ - entry.second.since > patience; });
  ++jobs_;
}

}  // namespace shadestep::vulkan

// Buffers and images that come back here when they are dropped, so that later jobs allocate
// nothing.

#pragma once

#include <array>
#include <map>
#include <memory>

#include "renderer/device/resources.h"

namespace shadestep::vulkan {

// It must outlive what it lends. That holds whatever its last user left in it.
class ResourcePool {
 public:
  explicit ResourcePool(const Gpu& gpu) : gpu_(gpu) {}

  SharedBuffer buffer(uint64_t size, Memory memory);
  SharedImage image(const Texture& shape);
  // Frees what jobs have stopped asking for. Call it before each.
  void age();

 private:
  using Key = std::array<uint64_t, 8>;
  struct Idle {
    std::shared_ptr<const void> object;
    uint64_t bytes = 0;
    uint64_t since = 0;
  };

  template <typename T, typename... Arguments>
  std::shared_ptr<const T> lend(const Key& key, uint64_t bytes, const Arguments&... arguments);

  const Gpu& gpu_;
  std::multimap<Key, Idle> idle_;
  uint64_t jobs_ = 0;
};

}  // namespace shadestep::vulkan

// Pipelines, each built once for its binaries and state, since building is most of a run's cost.

#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "renderer/device/pipeline.h"

namespace shadestep::vulkan {

struct BuildCosts {
  uint32_t pipelines = 0;
  double milliseconds = 0;
};

class PipelineCache {
 public:
  explicit PipelineCache(const Gpu& gpu) : gpu_(gpu) {}

  std::shared_ptr<const Pipeline> get(const Dispatch& dispatch);
  std::shared_ptr<const Pipeline> get(const Draw& draw, const Resources& resources);
  // No job will have that blob again, though one may have the same bytes.
  void forget(const Blob& blob) { live_code_.erase(blob.data()); }
  // Since the last call.
  BuildCosts take_costs() { return std::exchange(costs_, {}); }

  struct Key {
    std::array<StageCode, 2> stages;
    std::string state;  // As bytes.

    bool operator==(const Key&) const = default;
  };

 private:
  struct Hash {
    size_t operator()(const Key& key) const;
  };
  struct Entry {
    std::shared_ptr<const Pipeline> pipeline;
    uint64_t last_use = 0;
    std::array<const uint8_t*, 2> code{};  // The blobs that it was last asked for with.
  };

  std::shared_ptr<const Pipeline> find_or_build(Key key, const std::function<Pipeline()>& build);

  void make_room();

  const Gpu& gpu_;
  BuildCosts costs_;
  std::unordered_map<Key, Entry, Hash> entries_;
  std::unordered_set<const uint8_t*> live_code_;
  uint64_t uses_ = 0;
};

}  // namespace shadestep::vulkan

// Pipelines, each built once for its binaries and state, since building is most of a run's cost.

#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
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
  };

  std::shared_ptr<const Pipeline> find_or_build(Key key, const std::function<Pipeline()>& build);

  const Gpu& gpu_;
  BuildCosts costs_;
  std::unordered_map<Key, Entry, Hash> entries_;
  uint64_t uses_ = 0;
};

}  // namespace shadestep::vulkan

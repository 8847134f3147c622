// Pipelines, each built once for its binaries and state, since building is most of a run's cost.

#pragma once

#include <list>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "renderer/device/binary.h"
#include "renderer/device/gpu.h"

namespace shadestep::vulkan {

struct Pipeline {
  VkPipelineBindPoint bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
  VkShaderStageFlags stages = 0;
  std::vector<StageBinary> binaries;
  std::vector<Owned<VkDescriptorSetLayout>> set_layouts;
  Owned<VkPipelineLayout> layout;  // Its push constants are all that the device has.
  Owned<VkPipeline> pipeline;

  VkShaderStageFlags stages_declaring(BindingPoint point) const;
};

struct BuildCosts {
  uint32_t pipelines = 0;
  double milliseconds = 0;
};

class Pipelines {
 public:
  explicit Pipelines(const Gpu& gpu) : gpu_(gpu) {}

  std::shared_ptr<const Pipeline> get(const Dispatch& dispatch);
  std::shared_ptr<const Pipeline> get(const Draw& draw, uint32_t samples);
  // Since the last call.
  BuildCosts take_costs() { return std::exchange(costs_, {}); }

 private:
  // With everything blanked that does not go into a pipeline.
  using Key = std::variant<Dispatch, Draw>;

  std::shared_ptr<const Pipeline> find_or_build(const Key& key);

  const Gpu& gpu_;
  BuildCosts costs_;
  std::list<std::pair<Key, std::shared_ptr<const Pipeline>>> newest_first_;
};

// Targets go by location, so there may be gaps.
std::vector<const ColorTarget*> targets_by_location(const Draw& draw);

}  // namespace shadestep::vulkan

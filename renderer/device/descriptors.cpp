#include "renderer/device/descriptors.h"

#include <algorithm>

#include "renderer/device/formats.h"
#include "renderer/device/interface.h"
#include "renderer/job/combined.h"

namespace shadestep::vulkan {
namespace {

constexpr uint32_t descriptor_pool_size = 1024;
constexpr size_t samplers_kept = 256;

// Vulkan forbids linear filtering of some formats, where WebGPU would have refused the bind group.
Sampler sampler_for(const Gpu& gpu, const Pipeline& pipeline, const JobBinding& binding,
                    std::span<const JobBinding> bindings, const Resources& resources) {
  Sampler sampler = resources.samplers[binding.resource];
  for (const StageBinary& binary : pipeline.binaries) {
    for (const auto& [texture_point, sampler_point] : binary.sampled_with) {
      if (sampler.comparison || sampler_point != binding.point ||
          !binary.images.contains(texture_point)) {
        continue;
      }
      const JobBinding& partner = *std::ranges::find(bindings, texture_point, &JobBinding::point);
      const VkFormat format = format_of(resources.images[partner.resource]->format());
      if (partner.view.aspect == Aspect::stencil_only ||
          (gpu.features_of(format) & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) == 0) {
        sampler.magnify = sampler.minify = sampler.mipmap = Filter::nearest;
        sampler.anisotropy = 1;
      }
    }
  }
  return sampler;
}

}  // namespace

void Descriptors::reset() {
  for (Pool& pool : pools_) {
    if (std::exchange(pool.taken, 0) != 0) {
      check(vkResetDescriptorPool(*gpu_.device, *pool.handle, 0), "binding resources");
    }
  }
  if (samplers_.size() > samplers_kept) {
    samplers_.clear();
  }
}

void Descriptors::bind(VkCommandBuffer commands, const Pipeline& pipeline,
                       std::span<const JobBinding> bindings, const Resources& resources) {
  if (pipeline.set_layouts.empty()) {
    return;
  }
  const std::vector<VkDescriptorSet> sets = allocate_sets(pipeline, count_of(bindings));
  for (const JobBinding& binding : bindings) {
    if (pipeline.stages_declaring(binding.point) == 0 || is_combined_sampler(binding, bindings)) {
      continue;
    }
    VkDescriptorBufferInfo buffer{};
    VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (is_buffer(binding.kind)) {
      const Buffer& bound = *resources.buffers[binding.resource];
      buffer = {bound.handle(), binding.offset,
                binding.size.value_or(bound.size() - binding.offset)};
    } else if (is_texture(binding.kind)) {
      const Image& bound = *resources.images[binding.resource];
      image.imageView =
          bound.view(bound_view(binding, bound.shape()),
                     binding.kind == BindingKind::sampled_texture ? VK_IMAGE_USAGE_SAMPLED_BIT
                                                                  : VK_IMAGE_USAGE_STORAGE_BIT);
    }
    const JobBinding& last =
        is_combined_texture(binding, bindings) ? *std::next(&binding) : binding;
    if (last.kind == BindingKind::sampler) {
      image.sampler = sampler(sampler_for(gpu_, pipeline, last, bindings, resources));
    }
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = sets[binding.point.group],
                                     .dstBinding = binding.point.binding,
                                     .descriptorCount = 1,
                                     .descriptorType = descriptor_of(binding, bindings),
                                     .pImageInfo = &image,
                                     .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(*gpu_.device, 1, &write, 0, nullptr);
  }
  vkCmdBindDescriptorSets(commands, pipeline.bind_point, *pipeline.layout, 0, count_of(sets),
                          sets.data(), 0, nullptr);
}

VkDescriptorPool Descriptors::pool_with_room(uint32_t amount) {
  for (Pool& pool : pools_) {
    if (pool.size - pool.taken >= amount) {
      pool.taken += amount;
      return *pool.handle;
    }
  }
  const uint32_t size = std::max(amount, descriptor_pool_size);
  const auto sizes =
      std::to_array<VkDescriptorPoolSize>({{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, size},
                                           {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, size},
                                           {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, size},
                                           {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, size},
                                           {VK_DESCRIPTOR_TYPE_SAMPLER, size},
                                           {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, size}});
  const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = size,
                                        .poolSizeCount = count_of(sizes),
                                        .pPoolSizes = sizes.data()};
  pools_.push_back({create(*gpu_.device, info, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                           "binding resources"),
                    size, amount});
  return *pools_.back().handle;
}

std::vector<VkDescriptorSet> Descriptors::allocate_sets(const Pipeline& pipeline,
                                                        uint32_t descriptors) {
  std::vector<VkDescriptorSetLayout> layouts(pipeline.set_layouts.size());
  std::ranges::transform(pipeline.set_layouts, layouts.begin(),
                         [](const auto& layout) { return *layout; });
  const VkDescriptorSetAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = pool_with_room(std::max(descriptors, count_of(layouts))),
      .descriptorSetCount = count_of(layouts),
      .pSetLayouts = layouts.data()};
  std::vector<VkDescriptorSet> sets(layouts.size());
  check(vkAllocateDescriptorSets(*gpu_.device, &info, sets.data()), "binding resources");
  return sets;
}

VkSampler Descriptors::sampler(const Sampler& state) {
  for (const auto& [made_for, handle] : samplers_) {
    if (made_for == state) {
      return *handle;
    }
  }
  return *samplers_.emplace_back(state, create_sampler(gpu_, state)).second;
}

}  // namespace shadestep::vulkan

#include "renderer/device/features.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace shadestep::vulkan {
namespace {

std::vector<std::pair<const char*, VkBool32*>> named_features(Features& features) {
  VkPhysicalDeviceFeatures& v10 = features.head.features;
  return {
      {"robustBufferAccess", &v10.robustBufferAccess},
      {"fullDrawIndexUint32", &v10.fullDrawIndexUint32},
      {"imageCubeArray", &v10.imageCubeArray},
      {"independentBlend", &v10.independentBlend},
      {"geometryShader", &v10.geometryShader},
      {"sampleRateShading", &v10.sampleRateShading},
      {"dualSrcBlend", &v10.dualSrcBlend},
      {"drawIndirectFirstInstance", &v10.drawIndirectFirstInstance},
      {"depthClamp", &v10.depthClamp},
      {"depthBiasClamp", &v10.depthBiasClamp},
      {"textureCompressionBC", &v10.textureCompressionBC},
      {"textureCompressionETC2", &v10.textureCompressionETC2},
      {"textureCompressionASTC_LDR", &v10.textureCompressionASTC_LDR},
      {"samplerAnisotropy", &v10.samplerAnisotropy},
      {"occlusionQueryPrecise", &v10.occlusionQueryPrecise},
      {"pipelineStatisticsQuery", &v10.pipelineStatisticsQuery},
      {"vertexPipelineStoresAndAtomics", &v10.vertexPipelineStoresAndAtomics},
      {"fragmentStoresAndAtomics", &v10.fragmentStoresAndAtomics},
      {"shaderImageGatherExtended", &v10.shaderImageGatherExtended},
      {"shaderStorageImageExtendedFormats", &v10.shaderStorageImageExtendedFormats},
      {"shaderStorageImageReadWithoutFormat", &v10.shaderStorageImageReadWithoutFormat},
      {"shaderStorageImageWriteWithoutFormat", &v10.shaderStorageImageWriteWithoutFormat},
      {"shaderClipDistance", &v10.shaderClipDistance},
      {"shaderFloat64", &v10.shaderFloat64},
      {"shaderInt64", &v10.shaderInt64},
      {"shaderInt16", &v10.shaderInt16},
      {"storageBuffer16BitAccess", &features.v11.storageBuffer16BitAccess},
      {"uniformAndStorageBuffer16BitAccess", &features.v11.uniformAndStorageBuffer16BitAccess},
      {"storagePushConstant16", &features.v11.storagePushConstant16},
      {"storageInputOutput16", &features.v11.storageInputOutput16},
      {"variablePointersStorageBuffer", &features.v11.variablePointersStorageBuffer},
      {"variablePointers", &features.v11.variablePointers},
      {"shaderDrawParameters", &features.v11.shaderDrawParameters},
      {"shaderFloat16", &features.v12.shaderFloat16},
      {"shaderInt8", &features.v12.shaderInt8},
      {"scalarBlockLayout", &features.v12.scalarBlockLayout},
      {"uniformBufferStandardLayout", &features.v12.uniformBufferStandardLayout},
      {"shaderSubgroupExtendedTypes", &features.v12.shaderSubgroupExtendedTypes},
      {"subgroupBroadcastDynamicId", &features.v12.subgroupBroadcastDynamicId},
      {"vulkanMemoryModel", &features.v12.vulkanMemoryModel},
      {"vulkanMemoryModelDeviceScope", &features.v12.vulkanMemoryModelDeviceScope},
      {"robustImageAccess", &features.v13.robustImageAccess},
      {"shaderDemoteToHelperInvocation", &features.v13.shaderDemoteToHelperInvocation},
      {"shaderTerminateInvocation", &features.v13.shaderTerminateInvocation},
      {"subgroupSizeControl", &features.v13.subgroupSizeControl},
      {"computeFullSubgroups", &features.v13.computeFullSubgroups},
      {"shaderZeroInitializeWorkgroupMemory", &features.v13.shaderZeroInitializeWorkgroupMemory},
      {"dynamicRendering", &features.v13.dynamicRendering},
      {"shaderIntegerDotProduct", &features.v13.shaderIntegerDotProduct},
      {"maintenance4", &features.v13.maintenance4},
      {"pipelineExecutableInfo", &features.executables.pipelineExecutableInfo},
  };
}

std::map<std::string, uint64_t> named_limits(const VkPhysicalDeviceLimits& limits) {
  std::map<std::string, uint64_t> named{
      {"maxUniformBufferRange", limits.maxUniformBufferRange},
      {"maxStorageBufferRange", limits.maxStorageBufferRange},
      {"minUniformBufferOffsetAlignment", limits.minUniformBufferOffsetAlignment},
      {"minStorageBufferOffsetAlignment", limits.minStorageBufferOffsetAlignment},
      {"maxPushConstantsSize", limits.maxPushConstantsSize},
      {"maxBoundDescriptorSets", limits.maxBoundDescriptorSets},
      {"maxPerStageDescriptorSamplers", limits.maxPerStageDescriptorSamplers},
      {"maxPerStageDescriptorUniformBuffers", limits.maxPerStageDescriptorUniformBuffers},
      {"maxPerStageDescriptorStorageBuffers", limits.maxPerStageDescriptorStorageBuffers},
      {"maxPerStageDescriptorSampledImages", limits.maxPerStageDescriptorSampledImages},
      {"maxPerStageDescriptorStorageImages", limits.maxPerStageDescriptorStorageImages},
      {"maxImageDimension1D", limits.maxImageDimension1D},
      {"maxImageDimension2D", limits.maxImageDimension2D},
      {"maxImageDimension3D", limits.maxImageDimension3D},
      {"maxImageDimensionCube", limits.maxImageDimensionCube},
      {"maxImageArrayLayers", limits.maxImageArrayLayers},
      {"maxVertexInputAttributes", limits.maxVertexInputAttributes},
      {"maxVertexInputBindings", limits.maxVertexInputBindings},
      {"maxVertexInputAttributeOffset", limits.maxVertexInputAttributeOffset},
      {"maxVertexInputBindingStride", limits.maxVertexInputBindingStride},
      {"maxVertexOutputComponents", limits.maxVertexOutputComponents},
      {"maxFragmentInputComponents", limits.maxFragmentInputComponents},
      {"maxColorAttachments", limits.maxColorAttachments},
      {"maxComputeSharedMemorySize", limits.maxComputeSharedMemorySize},
      {"maxComputeWorkGroupInvocations", limits.maxComputeWorkGroupInvocations},
      {"maxFramebufferWidth", limits.maxFramebufferWidth},
      {"maxFramebufferHeight", limits.maxFramebufferHeight},
      {"maxSamplerAnisotropy", static_cast<uint64_t>(limits.maxSamplerAnisotropy)},
      {"subPixelPrecisionBits", limits.subPixelPrecisionBits},
      {"subTexelPrecisionBits", limits.subTexelPrecisionBits},
      {"mipmapPrecisionBits", limits.mipmapPrecisionBits},
      {"viewportBoundsRange", static_cast<uint64_t>(std::min(-limits.viewportBoundsRange[0],
                                                             limits.viewportBoundsRange[1]))},
      {"maxViewportDimensions",
       std::min(limits.maxViewportDimensions[0], limits.maxViewportDimensions[1])},
  };
  for (size_t axis = 0; axis < 3; ++axis) {
    named[fmt::format("maxComputeWorkGroupCount[{}]", axis)] =
        limits.maxComputeWorkGroupCount[axis];
    named[fmt::format("maxComputeWorkGroupSize[{}]", axis)] = limits.maxComputeWorkGroupSize[axis];
  }
  return named;
}

// Vulkan has these as bits, so the names are ours.
std::map<std::string, bool> subgroup_features(
    const VkPhysicalDeviceVulkan11Properties& properties) {
  const auto can = [&](VkFlags bit) { return (properties.subgroupSupportedOperations & bit) != 0; };
  const auto in = [&](VkFlags bit) { return (properties.subgroupSupportedStages & bit) != 0; };
  return {
      {"subgroupVote", can(VK_SUBGROUP_FEATURE_VOTE_BIT)},
      {"subgroupArithmetic", can(VK_SUBGROUP_FEATURE_ARITHMETIC_BIT)},
      {"subgroupBallot", can(VK_SUBGROUP_FEATURE_BALLOT_BIT)},
      {"subgroupShuffle", can(VK_SUBGROUP_FEATURE_SHUFFLE_BIT)},
      {"subgroupShuffleRelative", can(VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT)},
      {"subgroupQuad", can(VK_SUBGROUP_FEATURE_QUAD_BIT)},
      {"vertexSubgroups", in(VK_SHADER_STAGE_VERTEX_BIT)},
      {"fragmentSubgroups", in(VK_SHADER_STAGE_FRAGMENT_BIT)},
      {"computeSubgroups", in(VK_SHADER_STAGE_COMPUTE_BIT)},
  };
}

// Lavapipe 22 ends an invocation's loops after this many iterations, and 26 does not. Those between
// are taken to do so, which is safe.
std::optional<uint32_t> loop_limit(const VkPhysicalDeviceVulkan12Properties& properties) {
  constexpr std::string_view prefix = "Mesa ";
  const bool cuts = properties.driverID == VK_DRIVER_ID_MESA_LLVMPIPE &&
                    std::strtol(properties.driverInfo + prefix.size(), nullptr, 10) < 26;
  return cuts ? std::optional(65535U) : std::nullopt;
}

void describe_abilities(VkPhysicalDevice device, DeviceInfo& info) {
  VkPhysicalDeviceVulkan13Properties v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceVulkan12Properties v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
                                         &v13};
  VkPhysicalDeviceVulkan11Properties v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                                         &v12};
  VkPhysicalDeviceProperties2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v11};
  vkGetPhysicalDeviceProperties2(device, &head);
  Features features(device);
  vkGetPhysicalDeviceFeatures2(device, &features.head);

  info.driver = fmt::format("{} {}", +v12.driverName, +v12.driverInfo);
  info.loop_limit = loop_limit(v12);
  info.features = subgroup_features(v11);
  for (const auto& [name, present] : named_features(features)) {
    info.features[name] = *present == VK_TRUE;
  }
  info.features["requiredSubgroupSizeStages"] =
      (v13.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0;
  info.limits = named_limits(head.properties.limits);
  info.limits["minSubgroupSize"] = v13.minSubgroupSize;
  info.limits["maxSubgroupSize"] = v13.maxSubgroupSize;
  info.limits["maxComputeWorkgroupSubgroups"] = v13.maxComputeWorkgroupSubgroups;

  info.vertex_stores = info.features["vertexPipelineStoresAndAtomics"];
  info.fragment_stores = info.features["fragmentStoresAndAtomics"];
  info.immediate_bytes = head.properties.limits.maxPushConstantsSize;
  info.bind_groups = head.properties.limits.maxBoundDescriptorSets;
}

}  // namespace

Features::Features(VkPhysicalDevice device) {
  head.pNext = &v11;
  v11.pNext = &v12;
  v12.pNext = &v13;
  if (has_extension(device, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME)) {
    v13.pNext = &executables;
  }
}

bool has_extension(VkPhysicalDevice device, std::string_view name) {
  uint32_t count = 0;
  const auto list = [&](VkExtensionProperties* all) {
    device != VK_NULL_HANDLE ? vkEnumerateDeviceExtensionProperties(device, nullptr, &count, all)
                             : vkEnumerateInstanceExtensionProperties(nullptr, &count, all);
  };
  list(nullptr);
  std::vector<VkExtensionProperties> all(count);
  list(all.data());
  return std::ranges::any_of(all, [&](const auto& each) { return name == each.extensionName; });
}

DeviceInfo describe_device(VkPhysicalDevice device, uint32_t index) {
  constexpr std::array kinds{"other", "integrated GPU", "discrete GPU", "virtual GPU", "CPU"};
  VkPhysicalDeviceProperties properties{};
  vkGetPhysicalDeviceProperties(device, &properties);
  const uint32_t version = properties.apiVersion;
  DeviceInfo info{
      .index = index,
      .name = properties.deviceName,
      .kind = kinds.at(properties.deviceType),
      .vulkan_version = fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version),
                                    VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version))};
  info.only_compiles = info.name.starts_with("Null hardware");
  if (version < VK_API_VERSION_1_3) {
    info.unusable = fmt::format("its driver has Vulkan {}, and 1.3 is needed", info.vulkan_version);
  } else {
    describe_abilities(device, info);
  }
  return info;
}

void enable_features(const DeviceInfo& device, Features& features) {
  for (const auto& [name, enabled] : named_features(features)) {
    *enabled = device.features.at(name) ? VK_TRUE : VK_FALSE;
  }
  // Alone, the memory model would forbid the scope that atomics on buffers use.
  features.v12.vulkanMemoryModel &= features.v12.vulkanMemoryModelDeviceScope;
}

}  // namespace shadestep::vulkan

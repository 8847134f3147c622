#include "renderer/device/binary.h"

#include <fmt/core.h>

#include <algorithm>
#include <spirv_cross/spirv_cross.hpp>

#include "compiler/spirv/image_types.h"
#include "compiler/spirv/shape.h"

namespace shadestep::vulkan {
namespace {

using spirv_cross::Compiler;

struct Capability {
  spv::Capability capability;
  std::string_view feature;  // Empty where every Vulkan 1.3 device has it.
};

constexpr auto capabilities = std::to_array<Capability>({
    {spv::CapabilityMatrix, ""},
    {spv::CapabilityShader, ""},
    {spv::CapabilitySampled1D, ""},
    {spv::CapabilityImage1D, ""},
    {spv::CapabilityImageQuery, ""},
    {spv::CapabilityDerivativeControl, ""},
    {spv::CapabilityStorageImageExtendedFormats, ""},
    {spv::CapabilityStorageImageReadWithoutFormat, ""},
    {spv::CapabilityStorageImageWriteWithoutFormat, ""},
    {spv::CapabilityGroupNonUniform, ""},
    {spv::CapabilityGeometry, "geometryShader"},
    {spv::CapabilityFloat16, "shaderFloat16"},
    {spv::CapabilityFloat64, "shaderFloat64"},
    {spv::CapabilityInt8, "shaderInt8"},
    {spv::CapabilityInt16, "shaderInt16"},
    {spv::CapabilityInt64, "shaderInt64"},
    {spv::CapabilityImageGatherExtended, "shaderImageGatherExtended"},
    {spv::CapabilityClipDistance, "shaderClipDistance"},
    {spv::CapabilityImageCubeArray, "imageCubeArray"},
    {spv::CapabilitySampledCubeArray, "imageCubeArray"},
    {spv::CapabilitySampleRateShading, "sampleRateShading"},
    {spv::CapabilityInterpolationFunction, "sampleRateShading"},
    {spv::CapabilityDrawParameters, "shaderDrawParameters"},
    {spv::CapabilityStorageBuffer16BitAccess, "storageBuffer16BitAccess"},
    {spv::CapabilityUniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"},
    {spv::CapabilityStoragePushConstant16, "storagePushConstant16"},
    {spv::CapabilityStorageInputOutput16, "storageInputOutput16"},
    {spv::CapabilityVariablePointersStorageBuffer, "variablePointersStorageBuffer"},
    {spv::CapabilityVariablePointers, "variablePointers"},
    {spv::CapabilityVulkanMemoryModel, "vulkanMemoryModelDeviceScope"},
    {spv::CapabilityVulkanMemoryModelDeviceScope, "vulkanMemoryModelDeviceScope"},
    {spv::CapabilityDemoteToHelperInvocationEXT, "shaderDemoteToHelperInvocation"},
    {spv::CapabilityDotProductKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityDotProductInputAllKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityDotProductInput4x8BitKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityDotProductInput4x8BitPackedKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityGroupNonUniformVote, "subgroupVote"},
    {spv::CapabilityGroupNonUniformArithmetic, "subgroupArithmetic"},
    {spv::CapabilityGroupNonUniformBallot, "subgroupBallot"},
    {spv::CapabilityGroupNonUniformShuffle, "subgroupShuffle"},
    {spv::CapabilityGroupNonUniformShuffleRelative, "subgroupShuffleRelative"},
    {spv::CapabilityGroupNonUniformQuad, "subgroupQuad"},
});

std::vector<std::string> needed_features(const Compiler& module, Stage stage) {
  std::vector<std::string> features;
  for (const spv::Capability declared : module.get_declared_capabilities()) {
    const auto* known = std::ranges::find(capabilities, declared, &Capability::capability);
    if (known == capabilities.end()) {
      throw Error(FailureKind::unsupported,
                  fmt::format("the binary needs SPIR-V capability {}, which is no part of WGSL",
                              static_cast<int>(declared)));
    }
    if (!known->feature.empty()) {
      features.emplace_back(known->feature);
    }
    if (known->feature.starts_with("subgroup") || declared == spv::CapabilityGroupNonUniform) {
      features.push_back(fmt::format("{}Subgroups", spelling(stage)));
    }
  }
  return features;
}

// The one of that name, or else the stage's only one, since compilers rename entry points.
std::string select_entry(Compiler& module, const std::string& name, Stage stage) {
  constexpr std::array models{spv::ExecutionModelVertex, spv::ExecutionModelFragment,
                              spv::ExecutionModelGLCompute};
  const spv::ExecutionModel model = models.at(static_cast<size_t>(stage));
  std::vector<std::string> names;
  for (const spirv_cross::EntryPoint& entry : module.get_entry_points_and_stages()) {
    if (entry.execution_model == model) {
      names.push_back(entry.name);
    }
  }
  if (names.size() != 1 && std::ranges::find(names, name) == names.end()) {
    throw Error(FailureKind::usage,
                fmt::format("the binary has no {} entry point{}", spelling(stage),
                            names.empty() ? "" : " named '" + name + "'"));
  }
  std::string chosen = names.size() == 1 ? names[0] : name;
  module.set_entry_point(chosen, model);
  return chosen;
}

BindingPoint point_of(const Compiler& module, spirv_cross::ID variable) {
  return {module.get_decoration(variable, spv::DecorationDescriptorSet),
          module.get_decoration(variable, spv::DecorationBinding)};
}

std::map<BindingPoint, VkDescriptorType> descriptors(const Compiler& module,
                                                     const spirv_cross::ShaderResources& all) {
  std::map<BindingPoint, VkDescriptorType> types;
  for (const auto& [resources, type] :
       {std::pair{&all.uniform_buffers, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
        {&all.storage_buffers, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
        {&all.separate_images, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
        {&all.storage_images, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
        {&all.separate_samplers, VK_DESCRIPTOR_TYPE_SAMPLER},
        {&all.sampled_images, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}}) {
    for (const spirv_cross::Resource& resource : *resources) {
      types[point_of(module, resource.id)] = type;
    }
  }
  return types;
}

ChannelKind kind_of_scalar(const spirv_cross::SPIRType& type) {
  using enum spirv_cross::SPIRType::BaseType;
  return type.basetype == UInt || type.basetype == UShort ? ChannelKind::uint
         : type.basetype == Int || type.basetype == Short ? ChannelKind::sint
                                                          : ChannelKind::float_;
}

std::map<uint32_t, ChannelKind> by_location(
    const Compiler& module, const spirv_cross::SmallVector<spirv_cross::Resource>& variables) {
  std::map<uint32_t, ChannelKind> kinds;
  for (const spirv_cross::Resource& variable : variables) {
    kinds[module.get_decoration(variable.id, spv::DecorationLocation)] =
        kind_of_scalar(module.get_type(variable.base_type_id));
  }
  return kinds;
}

ImageType image_type(const Compiler& module, const spirv_cross::Resource& resource) {
  using enum TextureDimension;
  const auto& image = module.get_type(resource.base_type_id).image;
  ImageType type{image.dim == spv::Dim1D     ? d1
                 : image.dim == spv::Dim3D   ? d3
                 : image.dim == spv::DimCube ? (image.arrayed ? cube_array : cube)
                                             : (image.arrayed ? d2_array : d2),
                 kind_of_scalar(module.get_type(image.type)), image.ms};
  if (const std::optional<TexelFormat> format = spirv::texel_format_of(image.format)) {
    type.storage_format = texture_format(*format);
  }
  return type;
}

std::vector<std::pair<BindingPoint, BindingPoint>> sampling_pairs(Compiler& module) {
  const spirv_cross::VariableID none = module.build_dummy_sampler_for_combined_images();
  module.build_combined_image_samplers();
  std::vector<std::pair<BindingPoint, BindingPoint>> pairs;
  for (const spirv_cross::CombinedImageSampler& pair : module.get_combined_image_samplers()) {
    if (pair.sampler_id != none) {
      pairs.emplace_back(point_of(module, pair.image_id), point_of(module, pair.sampler_id));
    }
  }
  return pairs;
}

StageBinary reflect_binary(const StageCode& code, Stage stage) {
  Compiler module(code.spirv.as<uint32_t>());
  StageBinary binary{stage, code.spirv, select_entry(module, code.entry, stage),
                     needed_features(module, stage)};
  binary.uses_subgroups =
      std::ranges::count(binary.features, fmt::format("{}Subgroups", spelling(stage))) != 0;
  const spirv_cross::ShaderResources all = module.get_shader_resources();
  const spirv_cross::ShaderResources used =
      module.get_shader_resources(module.get_active_interface_variables());
  for (const auto& [point, type] : descriptors(module, all)) {
    binary.declared.insert(point);
  }
  binary.used = descriptors(module, used);
  for (const spirv_cross::Resource& block : used.push_constant_buffers) {
    binary.immediate_bytes = module.get_declared_struct_size(module.get_type(block.base_type_id));
  }
  for (const auto* images : {&used.separate_images, &used.storage_images, &used.sampled_images}) {
    for (const spirv_cross::Resource& image : *images) {
      binary.images[point_of(module, image.id)] = image_type(module, image);
    }
  }
  binary.inputs = by_location(module, all.stage_inputs);
  binary.outputs = by_location(module, all.stage_outputs);
  for (uint32_t axis = 0; stage == Stage::compute && axis < 3; ++axis) {
    binary.workgroup_size.at(axis) =
        module.get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
  }
  if (!used.separate_samplers.empty()) {
    binary.sampled_with = sampling_pairs(module);
  }
  for (const spirv_cross::Resource& combined : used.sampled_images) {
    binary.sampled_with.emplace_back(point_of(module, combined.id), point_of(module, combined.id));
  }
  return binary;
}

}  // namespace

StageBinary read_binary(const StageCode& code, Stage stage) {
  if (const auto excess = spirv::excess_when_inlined(code.spirv.as<uint32_t>())) {
    throw Error(FailureKind::unsupported, excess->message);
  }
  try {
    return reflect_binary(code, stage);
  } catch (const spirv_cross::CompilerError& error) {
    throw Error(FailureKind::usage, fmt::format("cannot read the {} stage's SPIR-V: {}",
                                                spelling(stage), error.what()));
  }
}

}  // namespace shadestep::vulkan

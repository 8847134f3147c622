#include "renderer/device/formats.h"

#include <array>

namespace shadestep::vulkan {
namespace {

// In the order of TextureFormat.
constexpr std::array texel_formats{
    VK_FORMAT_R8_UNORM,
    VK_FORMAT_R8_SNORM,
    VK_FORMAT_R8_UINT,
    VK_FORMAT_R8_SINT,
    VK_FORMAT_R8G8_UNORM,
    VK_FORMAT_R8G8_SNORM,
    VK_FORMAT_R8G8_UINT,
    VK_FORMAT_R8G8_SINT,
    VK_FORMAT_R8G8B8A8_UNORM,
    VK_FORMAT_R8G8B8A8_SNORM,
    VK_FORMAT_R8G8B8A8_UINT,
    VK_FORMAT_R8G8B8A8_SINT,
    VK_FORMAT_B8G8R8A8_UNORM,
    VK_FORMAT_R16_UNORM,
    VK_FORMAT_R16_SNORM,
    VK_FORMAT_R16_UINT,
    VK_FORMAT_R16_SINT,
    VK_FORMAT_R16_SFLOAT,
    VK_FORMAT_R16G16_UNORM,
    VK_FORMAT_R16G16_SNORM,
    VK_FORMAT_R16G16_UINT,
    VK_FORMAT_R16G16_SINT,
    VK_FORMAT_R16G16_SFLOAT,
    VK_FORMAT_R16G16B16A16_UNORM,
    VK_FORMAT_R16G16B16A16_SNORM,
    VK_FORMAT_R16G16B16A16_UINT,
    VK_FORMAT_R16G16B16A16_SINT,
    VK_FORMAT_R16G16B16A16_SFLOAT,
    VK_FORMAT_R32_UINT,
    VK_FORMAT_R32_SINT,
    VK_FORMAT_R32_SFLOAT,
    VK_FORMAT_R32G32_UINT,
    VK_FORMAT_R32G32_SINT,
    VK_FORMAT_R32G32_SFLOAT,
    VK_FORMAT_R32G32B32A32_UINT,
    VK_FORMAT_R32G32B32A32_SINT,
    VK_FORMAT_R32G32B32A32_SFLOAT,
    VK_FORMAT_A2B10G10R10_UNORM_PACK32,
    VK_FORMAT_A2B10G10R10_UINT_PACK32,
    VK_FORMAT_B10G11R11_UFLOAT_PACK32,
};

}  // namespace

VkFormat format_of(TextureFormat format) {
  if (format == TextureFormat::depth32float) {
    return VK_FORMAT_D32_SFLOAT;
  }
  if (texel_layout(format).srgb) {
    return format == TextureFormat::bgra8unorm_srgb ? VK_FORMAT_B8G8R8A8_SRGB
                                                    : VK_FORMAT_R8G8B8A8_SRGB;
  }
  return texel_formats.at(static_cast<size_t>(format));
}

VkFormat format_of(const VertexAttribute& attribute) {
  // Each of Vulkan's formats of three 32-bit components is three before that of four.
  const int before = vertex_layout(attribute.format).channels == 3 ? 3 : 0;
  return static_cast<VkFormat>(format_of(texture_format(attribute.format)) - before);
}

VkDescriptorType descriptor_type(BindingKind kind) {
  constexpr std::array types{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                             VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                             VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,  VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                             VK_DESCRIPTOR_TYPE_SAMPLER};
  return types.at(static_cast<size_t>(kind));
}

VkShaderStageFlagBits stage_bit(Stage stage) {
  constexpr std::array bits{VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT,
                            VK_SHADER_STAGE_COMPUTE_BIT};
  return bits.at(static_cast<size_t>(stage));
}

}  // namespace shadestep::vulkan

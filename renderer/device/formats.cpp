#include "renderer/device/formats.h"

#include <array>

namespace shadestep::vulkan {
namespace {

// In the order of TextureFormat, up to the compressed ones. Depth of at least 24 bits is a float.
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
    VK_FORMAT_R8G8B8A8_SRGB,
    VK_FORMAT_B8G8R8A8_SRGB,
    VK_FORMAT_E5B9G9R9_UFLOAT_PACK32,
    VK_FORMAT_S8_UINT,
    VK_FORMAT_D16_UNORM,
    VK_FORMAT_D32_SFLOAT,
    VK_FORMAT_D32_SFLOAT_S8_UINT,
    VK_FORMAT_D32_SFLOAT,
    VK_FORMAT_D32_SFLOAT_S8_UINT,
};
static_assert(texel_formats.size() == static_cast<size_t>(TextureFormat::bc1_rgba_unorm));
// The compressed ones are in Vulkan's order.
static_assert(VK_FORMAT_ASTC_12x12_SRGB_BLOCK - VK_FORMAT_BC1_RGBA_UNORM_BLOCK ==
              static_cast<size_t>(TextureFormat::astc_12x12_unorm_srgb) - texel_formats.size());

}  // namespace

VkFormat format_of(TextureFormat format) {
  const auto index = static_cast<size_t>(format);
  return index < texel_formats.size()
             ? texel_formats[index]
             : static_cast<VkFormat>(VK_FORMAT_BC1_RGBA_UNORM_BLOCK + index - texel_formats.size());
}

VkFormat format_of(VertexFormat format) {
  switch (format) {
    case VertexFormat::float32x3:
      return VK_FORMAT_R32G32B32_SFLOAT;
    case VertexFormat::uint32x3:
      return VK_FORMAT_R32G32B32_UINT;
    case VertexFormat::sint32x3:
      return VK_FORMAT_R32G32B32_SINT;
    case VertexFormat::snorm10_10_10_2:
      return VK_FORMAT_A2B10G10R10_SNORM_PACK32;
    default:
      return format_of(texture_format(format));
  }
}

VkImageAspectFlags aspects_of(TextureFormat format) {
  const TexelLayout layout = texel_layout(format);
  return (layout.is_color() ? VK_IMAGE_ASPECT_COLOR_BIT : 0) |
         (layout.depth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
         (layout.stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
}

VkBlendFactor blend_factor(BlendFactor factor) {
  constexpr std::array later{
      VK_BLEND_FACTOR_SRC1_COLOR,        VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR,
      VK_BLEND_FACTOR_SRC1_ALPHA,        VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA,
      VK_BLEND_FACTOR_CONSTANT_COLOR,    VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
      VK_BLEND_FACTOR_SRC_ALPHA_SATURATE};
  return factor < BlendFactor::src1
             ? static_cast<VkBlendFactor>(factor)
             : later.at(static_cast<size_t>(factor) - static_cast<size_t>(BlendFactor::src1));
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

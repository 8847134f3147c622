#include "renderer/device/resources.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "compiler/tree/type.h"
#include "renderer/device/formats.h"

namespace shadestep::vulkan {
namespace {

struct Dimension {
  VkImageType image;
  VkImageViewType view;
  const char* limit;
};

// In the order of TextureDimension.
constexpr auto dimensions = std::to_array<Dimension>({
    {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D, "maxImageDimension1D"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D, "maxImageDimension2D"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, "maxImageDimension2D"},
    {VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D, "maxImageDimension3D"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE, "maxImageDimensionCube"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, "maxImageDimensionCube"},
});

const Dimension& dimension_of(const Texture& texture) {
  return dimensions.at(static_cast<size_t>(texture.dimension));
}

Owned<VkDeviceMemory> allocate(const Gpu& gpu, const VkMemoryRequirements& needs,
                               VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) {
  for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
    for (uint32_t type = 0; type < gpu.memory.memoryTypeCount; ++type) {
      if ((needs.memoryTypeBits >> type & 1U) != 0 &&
          (gpu.memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
        const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                        type};
        return create(*gpu.device, info, vkAllocateMemory, vkFreeMemory, "allocating memory");
      }
    }
  }
  gpu.refuse("a buffer needs memory that the host can see");
}

VkImageUsageFlags possible_usage(const Gpu& gpu, const Texture& shape) {
  const VkFormatFeatureFlags features = gpu.features_of(format_of(shape.format));
  const auto usage_if = [&](VkFormatFeatureFlags feature, bool fits, VkImageUsageFlags usage) {
    return fits && (features & feature) != 0 ? usage : 0;
  };
  const bool drawable = shape.dimension != TextureDimension::d1 &&
                        shape.width <= gpu.info.limits.at("maxFramebufferWidth") &&
                        shape.height <= gpu.info.limits.at("maxFramebufferHeight");
  return VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
         VK_IMAGE_USAGE_SAMPLED_BIT |
         usage_if(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT,
                  shape.samples == 1 && shape.format <= TextureFormat::rg11b10ufloat,
                  VK_IMAGE_USAGE_STORAGE_BIT) |
         usage_if(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, drawable,
                  VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT) |
         usage_if(VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT, drawable,
                  VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
}

VkImageCreateFlags flags_for_views(const Gpu& gpu, const Texture& shape, VkImageUsageFlags usage) {
  const bool has_twin = with_srgb(shape.format) != with_srgb(shape.format, false);
  const bool has_cubes = shape.layers >= 6 && shape.width == shape.height &&
                         shape.width <= gpu.info.limits.at("maxImageDimensionCube");
  const bool has_target_slices =
      shape.dimension == TextureDimension::d3 && (usage & VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT) != 0;
  return (has_twin ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0) |
         (has_cubes ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0) |
         (has_target_slices ? VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT : 0);
}

void require_format(const Gpu& gpu, const Texture& shape, const VkImageCreateInfo& info) {
  const std::string what = fmt::format("a texture of the format {}", spelling(shape.format));
  if (texel_layout(shape.format).is_compressed()) {
    gpu.require(shape.format >= TextureFormat::astc_4x4_unorm   ? "textureCompressionASTC_LDR"
                : shape.format >= TextureFormat::etc2_rgb8unorm ? "textureCompressionETC2"
                                                                : "textureCompressionBC",
                what);
  }
  VkImageFormatProperties most{};
  const VkResult result = vkGetPhysicalDeviceImageFormatProperties(
      gpu.physical, info.format, info.imageType, info.tiling, info.usage, info.flags, &most);
  const bool can_reach_samples =
      shape.samples == 1 || (info.usage & (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                           VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) != 0;
  if (result != VK_SUCCESS || (most.sampleCounts & shape.samples) == 0 || !can_reach_samples ||
      shape.levels > most.maxMipLevels) {
    gpu.refuse(fmt::format(
        "the shader needs {}{}{}", what, shape.dimension == TextureDimension::d3 ? " in 3D" : "",
        shape.samples > 1 ? fmt::format(" with {} samples", shape.samples) : ""));
  }
}

}  // namespace

Buffer::Buffer(const Gpu& gpu, uint64_t size, Memory memory) : size_(size) {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = round_up(std::max<uint64_t>(size, 1), granule),
      .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
               VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  buffer_ = create(*gpu.device, info, vkCreateBuffer, vkDestroyBuffer, "making a buffer");
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(*gpu.device, *buffer_, &needs);
  constexpr VkMemoryPropertyFlags seen_by_host =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  memory_ = memory == Memory::host
                ? allocate(gpu, needs, seen_by_host, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                : allocate(gpu, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindBufferMemory(*gpu.device, *buffer_, *memory_, 0), "making a buffer");
  if (memory == Memory::host) {
    void* mapped = nullptr;
    check(vkMapMemory(*gpu.device, *memory_, 0, VK_WHOLE_SIZE, 0, &mapped), "mapping a buffer");
    mapped_ = static_cast<uint8_t*>(mapped);
  }
}

Image::Image(const Gpu& gpu, const Texture& shape)
    : gpu_(gpu), shape_(shape_of(shape)), usage_(possible_usage(gpu, shape)) {
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .flags = flags_for_views(gpu, shape, usage_),
                               .imageType = dimension_of(shape).image,
                               .format = format_of(shape.format),
                               .extent = {shape.width, shape.height, shape.depth},
                               .mipLevels = shape.levels,
                               .arrayLayers = shape.layers,
                               .samples = static_cast<VkSampleCountFlagBits>(shape.samples),
                               .usage = usage_};
  require_format(gpu, shape, info);
  if (gpu.info.only_compiles) {
    return;  // A pipeline needs only the shape.
  }
  image_ = create(*gpu.device, info, vkCreateImage, vkDestroyImage, "making a texture");
  VkMemoryRequirements needs{};
  vkGetImageMemoryRequirements(*gpu.device, *image_, &needs);
  memory_ = allocate(gpu, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(*gpu.device, *image_, *memory_, 0), "making a texture");
}

VkImageView Image::view(const TextureView& view, VkImageUsageFlagBits use) const {
  for (const View& made : views_) {
    if (made.use == use && made.of == view) {
      return *made.handle;
    }
  }
  const Texture part = shape_in_view(shape_, view);
  if ((usage_ & use) == 0) {
    gpu_.refuse(
        fmt::format("the shader needs {} of the format {}",
                    use == VK_IMAGE_USAGE_STORAGE_BIT ? "storage textures" : "render targets",
                    spelling(shape_.format)));
  }
  require_extent(gpu_, part);
  const VkImageViewUsageCreateInfo usage{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, nullptr,
                                         use};
  const VkImageViewCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .pNext = &usage,
      .image = *image_,
      .viewType = dimension_of(part).view,
      .format = format_of(texel_layout(part.format).is_color() ? part.format : shape_.format),
      .subresourceRange = range(view)};
  views_.push_back(
      {view, use,
       create(*gpu_.device, info, vkCreateImageView, vkDestroyImageView, "viewing a texture")});
  return *views_.back().handle;
}

VkImageSubresourceRange Image::range(const TextureView& view) const {
  const Texture part = shape_in_view(shape_, view);
  return {aspects_of(part.format), view.first_level, part.levels, view.first_layer, part.layers};
}

Texture target_shape(const Draw& draw, const Resources& resources) {
  const Attachment& first =
      draw.colors.empty() ? draw.depth->attachment : draw.colors[0].attachment;
  return shape_in_view(resources.images[first.texture]->shape(), first.view());
}

void require_extent(const Gpu& gpu, const Texture& texture) {
  gpu.require_within(dimension_of(texture).limit,
                     std::max({texture.width, texture.height, texture.depth}), "a texture");
  gpu.require_within("maxImageArrayLayers", texture.layers, "a texture");
  if (texture.dimension == TextureDimension::cube_array) {
    gpu.require("imageCubeArray", "a texture");
  }
}

Owned<VkSampler> create_sampler(const Gpu& gpu, const Sampler& sampler) {
  const uint64_t anisotropy =
      std::min<uint64_t>(sampler.anisotropy, gpu.info.limits.at("maxSamplerAnisotropy"));
  const VkSamplerCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = static_cast<VkFilter>(sampler.magnify),
      .minFilter = static_cast<VkFilter>(sampler.minify),
      .mipmapMode = static_cast<VkSamplerMipmapMode>(sampler.mipmap),
      .addressModeU = static_cast<VkSamplerAddressMode>(sampler.address[0]),
      .addressModeV = static_cast<VkSamplerAddressMode>(sampler.address[1]),
      .addressModeW = static_cast<VkSamplerAddressMode>(sampler.address[2]),
      .anisotropyEnable = anisotropy > 1 && gpu.has("samplerAnisotropy"),
      .maxAnisotropy = static_cast<float>(anisotropy),
      .compareEnable = sampler.comparison.has_value(),
      .compareOp = static_cast<VkCompareOp>(sampler.comparison.value_or(Comparison::never)),
      .minLod = sampler.min_level,
      .maxLod = sampler.max_level};
  return create(*gpu.device, info, vkCreateSampler, vkDestroySampler, "making a sampler");
}

}  // namespace shadestep::vulkan

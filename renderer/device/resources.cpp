#include "renderer/device/resources.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "renderer/device/formats.h"

namespace shadestep::vulkan {
namespace {

struct Dimension {
  VkImageType image;
  VkImageViewType view;
  VkImageCreateFlags flags;
  const char* limit;
};

// In the order of TextureDimension.
constexpr auto dimensions = std::to_array<Dimension>({
    {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D, 0, "maxImageDimension1D"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D, 0, "maxImageDimension2D"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, 0, "maxImageDimension2D"},
    {VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D, 0, "maxImageDimension3D"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT,
     "maxImageDimensionCube"},
    {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY, VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT,
     "maxImageDimensionCube"},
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

void require_image(const Gpu& gpu, const Texture& texture, const VkImageCreateInfo& info) {
  gpu.require_within(dimension_of(texture).limit,
                     std::max({texture.width, texture.height, texture.depth}), "a texture");
  gpu.require_within("maxImageArrayLayers", texture.layers, "a texture");
  if (texture.dimension == TextureDimension::cube_array) {
    gpu.require("imageCubeArray", "a texture");
  }
  VkImageFormatProperties most{};
  const VkResult result = vkGetPhysicalDeviceImageFormatProperties(
      gpu.physical, info.format, info.imageType, info.tiling, info.usage, info.flags, &most);
  if (result != VK_SUCCESS || (most.sampleCounts & texture.samples) == 0) {
    const char* use = (info.usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0   ? "storage textures"
                      : (info.usage & VK_IMAGE_USAGE_SAMPLED_BIT) != 0 ? "textures"
                                                                       : "render targets";
    gpu.refuse(
        fmt::format("the shader needs {} of the format {}{}", use,
                    texel_layout(texture.format).depth ? "depth32float" : spelling(texture.format),
                    texture.samples > 1 ? fmt::format(" with {} samples", texture.samples) : ""));
  }
}

VkImageSubresourceRange whole(const Texture& texture) {
  const VkImageAspectFlags aspect =
      texel_layout(texture.format).depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  return {aspect, 0, texture.levels, 0, texture.layers};
}

std::vector<VkBufferImageCopy> level_copies(const Texture& texture) {
  std::vector<VkBufferImageCopy> copies;
  for (uint32_t level = 0; level < texture.levels; ++level) {
    const auto [width, height, depth] = level_extent(texture, level);
    copies.push_back({.bufferOffset = level_offset(texture, level),
                      .imageSubresource = {whole(texture).aspectMask, level, 0, texture.layers},
                      .imageExtent = {width, height, depth}});
  }
  return copies;
}

}  // namespace

Buffer::Buffer(const Gpu& gpu, uint64_t size, const Blob& contents) {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = std::max<uint64_t>(size, 1),
      .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
               VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  buffer_ = create(*gpu.device, info, vkCreateBuffer, vkDestroyBuffer, "making a buffer");
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(*gpu.device, *buffer_, &needs);
  memory_ = allocate(gpu, needs,
                     VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                     VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
  check(vkBindBufferMemory(*gpu.device, *buffer_, *memory_, 0), "making a buffer");
  void* mapped = nullptr;
  check(vkMapMemory(*gpu.device, *memory_, 0, VK_WHOLE_SIZE, 0, &mapped), "mapping a buffer");
  bytes_ = {static_cast<uint8_t*>(mapped), size};
  std::copy_n(contents.data(), contents.size(), bytes_.data());
  // A read out of bounds may see the rest of the allocation, and should see the same in every run.
  std::memset(bytes_.data() + contents.size(), 0, needs.size - contents.size());
}

Image::Image(const Gpu& gpu, const Texture& texture, VkImageUsageFlags usage)
    : texture_(texture), usage_(usage) {
  const VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = dimension_of(texture).flags,
      .imageType = dimension_of(texture).image,
      .format = format_of(texture.format),
      .extent = {texture.width, texture.height, texture.depth},
      .mipLevels = texture.levels,
      .arrayLayers = texture.layers,
      .samples = static_cast<VkSampleCountFlagBits>(texture.samples),
      .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  require_image(gpu, texture, info);
  image_ = create(*gpu.device, info, vkCreateImage, vkDestroyImage, "making a texture");
  VkMemoryRequirements needs{};
  vkGetImageMemoryRequirements(*gpu.device, *image_, &needs);
  memory_ = allocate(gpu, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(*gpu.device, *image_, *memory_, 0), "making a texture");
  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = *image_,
                                   .viewType = dimension_of(texture).view,
                                   .format = info.format,
                                   .subresourceRange = whole(texture)};
  view_ = create(*gpu.device, view, vkCreateImageView, vkDestroyImageView, "making a texture");
}

void Image::record_first_use(VkCommandBuffer commands) const {
  const VkImageMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = *image_,
      .subresourceRange = whole(texture_)};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

void Image::record_upload(VkCommandBuffer commands, const Buffer& from) const {
  const std::vector<VkBufferImageCopy> copies = level_copies(texture_);
  vkCmdCopyBufferToImage(commands, from.handle(), *image_, VK_IMAGE_LAYOUT_GENERAL,
                         count_of(copies), copies.data());
}

Texture Image::texture(std::optional<Area> only) const {
  Texture cut = texture_;
  if (only) {
    cut.width = only->width;
    cut.height = only->height;
  }
  return cut;
}

void Image::record_download(VkCommandBuffer commands, const Buffer& to,
                            std::optional<Area> only) const {
  std::vector<VkBufferImageCopy> copies = level_copies(texture(only));
  if (only) {
    copies.front().imageOffset = {static_cast<int32_t>(only->x), static_cast<int32_t>(only->y), 0};
  }
  vkCmdCopyImageToBuffer(commands, *image_, VK_IMAGE_LAYOUT_GENERAL, to.handle(), count_of(copies),
                         copies.data());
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

// Buffers, images and samplers on the device. Images stay in the general layout all their lives.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "renderer/device/gpu.h"
#include "renderer/job/job.h"

namespace shadestep::vulkan {

// Shaders use the device's own memory, which on a discrete card the host may not see. Bytes get
// there and back through the host's.
enum class Memory : uint8_t { device, host };

class Buffer {
 public:
  static constexpr uint64_t granule = 256;  // Vulkan's buffer has a multiple of this many bytes.

  Buffer(const Gpu& gpu, uint64_t size, Memory memory);

  VkBuffer handle() const { return *buffer_; }
  uint64_t size() const { return size_; }
  // Only in the host's memory.
  std::span<uint8_t> bytes() const { return {mapped_, size_}; }

 private:
  uint64_t size_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  uint8_t* mapped_ = nullptr;
};

// It allows every use that the device has for its format, since a later job may want any of them.
class Image {
 public:
  // Refuses a format or a sample count that the device lacks.
  Image(const Gpu& gpu, const Texture& shape);

  VkImage handle() const { return *image_; }
  const Texture& shape() const { return shape_; }
  TextureFormat format() const { return shape_.format; }
  // Refuses a use that the device lacks for the format.
  VkImageView view(const TextureView& view, VkImageUsageFlagBits use) const;
  VkImageSubresourceRange range(const TextureView& view = {}) const;

 private:
  struct View {
    TextureView of;
    VkImageUsageFlagBits use;
    Owned<VkImageView> handle;
  };

  const Gpu& gpu_;
  Texture shape_;
  VkImageUsageFlags usage_ = 0;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  mutable std::vector<View> views_;
};

using SharedBuffer = std::shared_ptr<const Buffer>;
using SharedImage = std::shared_ptr<const Image>;

// What a call's indices refer to. Only those that it uses need be there.
struct Resources {
  TextureFormat format_of(const Attachment& attachment) const {
    return attachment.format.value_or(images[attachment.texture]->format());
  }

  std::vector<SharedBuffer> buffers;
  std::vector<SharedImage> images;
  std::span<const Sampler> samplers;
};

// Of the draw's first target.
Texture target_shape(const Draw& draw, const Resources& resources);
// Refuses a size that the device lacks.
void require_extent(const Gpu& gpu, const Texture& texture);
Owned<VkSampler> create_sampler(const Gpu& gpu, const Sampler& sampler);

}  // namespace shadestep::vulkan

// Copies and clears on the device.

#pragma once

#include <array>

#include "renderer/device/recorder.h"

namespace shadestep::vulkan {

using Extent = std::array<uint32_t, 3>;

void record_copy(CommandRecorder& recorder, const Copy& copy, const Resources& resources);
void record_clear(CommandRecorder& recorder, const Clear& clear, const Resources& resources);

void write_bytes(CommandRecorder& recorder, std::span<const uint8_t> bytes, const Buffer& to);
// A buffer in the host's memory, which has those bytes once the commands have run.
SharedBuffer read_back(CommandRecorder& recorder, const Buffer& from, uint64_t offset,
                       uint64_t bytes);

// These ignore the indices in a TexelOrigin and in RowsInBuffer.
void copy_bytes(CommandRecorder& recorder, const Buffer& from, uint64_t from_offset,
                const Buffer& to, uint64_t to_offset, uint64_t bytes);
void copy_to_image(CommandRecorder& recorder, const Buffer& from, const RowsInBuffer& rows,
                   const Image& to, const TexelOrigin& at, const Extent& extent);
void copy_to_buffer(CommandRecorder& recorder, const Image& from, const TexelOrigin& at,
                    const Buffer& to, const RowsInBuffer& rows, const Extent& extent);
// The two have one shape.
void copy_whole(CommandRecorder& recorder, const Image& from, const Image& to);
// Between views of one size and any two colour formats. Neither takes slices of a 3D image.
void convert(CommandRecorder& recorder, const Image& from, const TextureView& from_view,
             const Image& to, const TextureView& to_view);
void clear_image(CommandRecorder& recorder, const Image& image, const TextureView& view = {},
                 const Texel& value = {});

// Its third is the layers or the slices.
Extent planes_extent(const Texture& shape, uint32_t level);

}  // namespace shadestep::vulkan

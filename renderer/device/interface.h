// Refuses a call whose inputs and targets are not what its binaries expect, as WebGPU would.

#pragma once

#include <span>
#include <string>

#include "renderer/device/binary.h"
#include "renderer/device/resources.h"

namespace shadestep::vulkan {

std::string name_of(BindingPoint point);
// `binding` is one of `all`, and not the sampler of a combined texture.
VkDescriptorType descriptor_of(const JobBinding& binding, std::span<const JobBinding> all);

// These two depend only on what a pipeline is built from.
void require_supplied(const StageBinary& binary, std::span<const JobBinding> bindings);
void require_matching_ends(std::span<const StageBinary> binaries, const Draw& draw,
                           const Resources& resources);
// The binary's bindings are known to be supplied.
void require_matching_textures(const StageBinary& binary, std::span<const JobBinding> bindings,
                               const Resources& resources);

// What a shader sees of a texture: its depth unless the view says otherwise, and one level for
// storage.
TextureView bound_view(const JobBinding& binding, const Texture& shape);

}  // namespace shadestep::vulkan

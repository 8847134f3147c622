// Vulkan cannot copy between a multisampled image and a buffer, so its samples are drawn from and
// into the layers of a colour image with the same bits. The aspect is one that the format has, or
// `all` for a colour.

#pragma once

#include "renderer/device/recorder.h"

namespace shadestep::vulkan {

// A new image with a layer for each sample.
SharedImage new_layers_for(CommandRecorder& recorder, const Texture& multisampled, Aspect aspect);
void layers_to_samples(CommandRecorder& recorder, const SharedImage& layers,
                       const SharedImage& samples, Aspect aspect);
void samples_to_layers(CommandRecorder& recorder, const SharedImage& samples, Aspect aspect,
                       const SharedImage& layers);

}  // namespace shadestep::vulkan

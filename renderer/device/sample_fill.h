// Fills a multisampled texture by drawing, since Vulkan cannot copy into one.

#pragma once

#include "renderer/job/job.h"

namespace shadestep::vulkan {

// A draw that gives each sample of a multisampled texture the texel from the layer with its number,
// in the job's texture 0.
Draw sample_fill(const Texture& texture);

}  // namespace shadestep::vulkan

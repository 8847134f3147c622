// Rows for whole buffers, textures and samplers.

#pragma once

#include "renderer/inputs/inputs.h"
#include "ui/inputs/input_row.h"

namespace shadestep::ui {

InputRow buffer_heading(const BufferInput& buffer);
// What stands above a buffer's members: its file or its length, and what feeds it.
std::vector<InputRow> buffer_settings(const Scene& scene, const Inputs& inputs,
                                      const BufferInput& buffer);
InputRow texture_row(const Scene& scene, const Inputs& inputs, const TextureInput& input);
InputRow sampler_row(const Scene& scene, const SamplerInput& input);

}  // namespace shadestep::ui

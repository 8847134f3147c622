// How much a scene may ask for. Anything larger is refused before it is built.

#pragma once

#include <cstdint>

#include "renderer/image/limits.h"

namespace shadestep::limits {

constexpr uint32_t picture_side = 4096;
constexpr uint64_t texture_bytes = 512U << 20U;
constexpr uint64_t buffer_bytes = 256U << 20U;
constexpr uint64_t scene_file_bytes = 16U << 20U;
constexpr uint64_t image_file_bytes = 260U << 20U;
constexpr uint64_t mesh_file_bytes = 64U << 20U;
constexpr uint32_t mesh_triangles = 1U << 20U;
// Of the vertices, and of the instances, of a draw call.
constexpr uint32_t draw_count = 1U << 24U;
constexpr uint64_t drawn_vertices = 1U << 30U;  // Of all instances together.
constexpr uint32_t workgroups_per_axis = 65535;
constexpr uint64_t workgroups = 1U << 24U;
// Of a frame that a scene describes.
constexpr uint32_t calls = 1024;
constexpr uint32_t call_runs = 16384;  // Of one call, and of all together.
constexpr uint32_t color_targets = 8;
constexpr uint32_t texture_layers = 2048;  // Or slices.
// Of the buffers and textures that it gives a size or a file.
constexpr uint64_t frame_bytes = uint64_t{2} << 30U;

}  // namespace shadestep::limits

// The parts of soundness.h's check that all calls share. Each throws std::invalid_argument.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer/job/job.h"

namespace shadestep::soundness {

void require(bool holds, const char* otherwise);
void check_texture(const Texture& texture);
// Gives the view's shape.
Texture check_view(const Texture& texture, const TextureView& view);
// Whether two views of one texture have a texel in common.
bool views_overlap(const Texture& texture, const TextureView& a, const TextureView& b);

// A job's resources, which have been checked.
struct CheckedResources {
  uint64_t buffer_size(uint32_t index) const;
  // Whether the buffer has that many bytes from there on.
  bool has_bytes(uint32_t buffer, uint64_t offset, uint64_t bytes) const;
  const Texture& texture(uint32_t index) const;

  const Job& job;
  std::vector<uint64_t> buffer_sizes;
};

void check_call(const CheckedResources& resources, const Draw& draw);
void check_call(const CheckedResources& resources, const Dispatch& dispatch);
void check_call(const CheckedResources& resources, const Copy& copy);
void check_call(const CheckedResources& resources, const Clear& clear);

}  // namespace shadestep::soundness

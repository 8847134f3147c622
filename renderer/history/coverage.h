// Which draws, and which of a draw's primitives, cover a pixel. The device counts their samples,
// with nothing culled, scissored, shaded or tested. These throw a Failure.

#pragma once

#include <span>
#include <vector>

#include "renderer/history/reruns.h"

namespace shadestep::history {

// Some primitives of some instances, each counted from the draw's first.
struct DrawPart {
  uint32_t instance = 0;
  uint32_t instances = 0;
  uint32_t primitive = 0;
  uint32_t primitives = 0;
};

// These are of a draw that is not indirect.
DrawPart all_of(const Draw& draw);
Draw part_of(Draw draw, const DrawPart& part);

// The draw with no fragment shader, and only that texture as its target, which gets each depth.
Draw only_rasterized(Draw draw, uint32_t depth_texture, Area pixel);
// A new texture for that, or for a colour, like the draw's targets. It gives its index.
uint32_t add_target(Job& job, const Draw& draw, TextureFormat format);

// Those of the frame's draws that do. It takes one run for them all.
std::vector<uint32_t> covering_draws(Reruns& reruns, std::span<const uint32_t> calls, Area pixel);

struct Covering {
  std::vector<DrawPart> primitives;  // One in each, in order.
  bool has_earlier = false;          // There were too many to list.
};
// Of the job's only call.
Covering covering_primitives(Reruns& reruns, Job job, Area pixel);

}  // namespace shadestep::history

// What became of each fragment that a draw has on a pixel.

#pragma once

#include "renderer/history/reruns.h"
#include "renderer/history/touch.h"

namespace shadestep::history {

// Gives the touch of a draw that covers its address the fragments, the values before and after
// them, and whether any landed. Lines of discards are found only if asked for. Throws a Failure.
void find_fragments(Reruns& reruns, CallTouch& touch, bool with_lines);

// What a draw's clear makes of a texel, as look_at sees it.
Texture cleared_by(Reruns& reruns, const Draw& draw, const ResourceAddress& address,
                   const Texture& before);

}  // namespace shadestep::history

// Picking one of a frame's calls.

#pragma once

#include <optional>
#include <string_view>

#include "renderer/frame/frame.h"
#include "renderer/job/residence.h"

namespace shadestep {

// `draw`, `dispatch`, `copy` or `clear`.
std::string_view kind_name(const JobCall& call);
// `call 2 (shadow)`.
std::string call_name(const Frame& frame, uint32_t call);
// By its index, or else its label. Of several with one label, it is the last.
Outcome<uint32_t> find_call(const Frame& frame, std::string_view index_or_label);

// The scene with that call selected. It stays as it is for a call that has no shader.
Scene scene_selecting(const Frame& frame, const Scene& scene, uint32_t call);
// What to show for a call: its first colour, or else its depth, a texture or a buffer that it
// writes.
std::optional<ResourceId> target_of(const Frame& frame, uint32_t call);
// None if the resource is still as the frame began.
std::optional<uint32_t> last_writer(const Frame& frame, Version version);

}  // namespace shadestep

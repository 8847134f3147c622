// Hazards as `run`, `trace` and `test` print them.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "renderer/findings/frame_search.h"

namespace shadestep {

// Each with an excerpt. Past `most`, they are only counted.
std::string hazards_text(std::span<const findings::FoundHazard> found, bool colour,
                         size_t most = SIZE_MAX);
// How many there are, and a line for each thing that was not checked.
std::string hazards_summary(const findings::FrameHazards& hazards);

nlohmann::ordered_json hazard_json(const findings::FoundHazard& found);
// `hazards` and `unchecked`.
nlohmann::ordered_json hazards_json(const findings::FrameHazards& hazards);
std::string hazards_json_line(const findings::FrameHazards& hazards);

}  // namespace shadestep

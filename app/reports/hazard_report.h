// Hazards as `run`, `trace` and `test` print them.

#pragma once

#include <span>
#include <string>

#include "app/reports/json.h"
#include "renderer/findings/frame_search.h"

namespace shadestep {

// Each with an excerpt. Past `most`, they are only counted.
std::string hazards_text(std::span<const findings::FoundHazard> found, bool colour,
                         size_t most = SIZE_MAX);
// How many there are, and a line for each thing that was not checked.
std::string hazards_summary(const findings::FrameHazards& hazards);

Json hazard_json(const findings::FoundHazard& found);
// `hazards` and `unchecked`.
Json hazards_json(const findings::FrameHazards& hazards);

}  // namespace shadestep

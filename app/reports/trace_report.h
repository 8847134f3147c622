// What `shadestep trace` prints, for people and as JSON.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "renderer/hazards/hazard.h"
#include "renderer/trace/recorder.h"

namespace shadestep {

// `shown` picks one of the trace's recordings.
std::string trace_text(const trace::Trace& trace, size_t shown, Stage stage);
std::string trace_json(const trace::Trace& trace, size_t shown);

struct StageHazards {
  Stage stage = Stage::compute;
  const Source* source = nullptr;
  hazards::Hazards hazards;
  std::optional<uint32_t> call;  // None in a lone shader.
  std::string label;
};

std::string hazards_text(std::span<const StageHazards> stages);
std::string hazards_json(std::span<const StageHazards> stages);

}  // namespace shadestep

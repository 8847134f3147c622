// The hazards of every stage of every call of a frame. The window, commands and pages all ask here.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer/hazards/hazard.h"
#include "renderer/inputs/stages.h"

namespace shadestep {
class Project;
}

namespace shadestep::findings {

struct FoundHazard {
  hazards::Hazard hazard;
  std::shared_ptr<const PlannedStage> stage;  // It keeps the hazard's nodes alive.
  uint32_t call = 0;
  std::string label;                 // The call's. Empty in a lone shader.
  std::vector<std::string> guessed;  // The guessed inputs that it may rest on.
  uint32_t other_calls = 0;          // That have it too. Only `each_once` counts them.

  const Source& source() const { return *stage->shader.source; }
  Span span() const { return hazard.first.node.span(); }
  Place place() const { return source().place(span().begin); }
  bool is_error() const { return hazard.severity == Severity::error; }
};

struct FrameHazards {
  // By call, by stage, and in the order of the text. Those that a comment silences are left out.
  std::vector<FoundHazard> found;
  std::vector<std::string> unchecked;  // What was not searched, and why.
  // Why the search ended early, or else the first thing that the device could not do.
  std::optional<Failure> failure;
  std::shared_ptr<const Source> failed_source;  // That its span is in.
  uint32_t calls_done = 0;
  uint32_t calls = 0;
  uint32_t stages_run = 0;  // Without any, that nothing was found says nothing.

  // Each place once, however many calls have it. Errors come first.
  std::vector<FoundHazard> each_once() const;
  // `unchecked`, and the failure if that ended the search.
  std::vector<std::string> gaps() const;
};

struct FrameSearchOptions {
  std::vector<uint32_t> calls;  // In order. None for all.
  bool other_entries = true;    // Whether to search a file's stages beside the chosen one.
  double patience = 1;          // Each run may take this many times the project's timeout.
  // What is left after this long is not searched.
  std::optional<double> seconds;
  // Of more calls than this, only the first to run each shader is searched.
  size_t most_calls = SIZE_MAX;
  // Is asked before each stage, and can stop the search.
  std::function<bool(const FrameHazards& so_far)> go_on;
};

// The project has reached its frame. Its selected call stays as it is.
FrameHazards find_frame_hazards(Project& project, const FrameSearchOptions& options = {});

}  // namespace shadestep::findings

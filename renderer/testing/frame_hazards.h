// The hazards of every call of a frame, and which guessed inputs each may rest on.

#pragma once

#include <string>
#include <vector>

#include "renderer/project/project.h"

namespace shadestep::testing {

struct FoundHazard {
  std::string kind;
  std::string file;
  uint32_t line = 0;
  std::string text;                  // A whole sentence, with the place.
  std::vector<std::string> guessed;  // The guessed inputs that its stage reads.
};

struct FrameHazards {
  std::vector<FoundHazard> found;     // Each place once, however many calls have it.
  std::vector<std::string> unsought;  // Why a stage could not be searched.
};

// A lone shader's other entry points may have tests of their own.
enum class OtherEntries : uint8_t { search, leave };

// It selects each call in turn, and throws a Failure where one does not run.
FrameHazards find_frame_hazards(Project& project, OtherEntries others);

}  // namespace shadestep::testing

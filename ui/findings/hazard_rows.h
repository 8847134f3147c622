// A hazard as rows under Problems.

#pragma once

#include "renderer/findings/frame_search.h"
#include "ui/editor/problems.h"

namespace shadestep::ui {

struct HazardRow {
  Problem problem;
  bool other_side = false;  // It leads to that of a race.
};

// They have spans where the open shader has their file, with the same text.
std::vector<HazardRow> hazard_rows(const findings::FoundHazard& found, const Steps& steps);

}  // namespace shadestep::ui

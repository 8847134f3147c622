// What commands print about a captured frame: what is missing from it, and how its replay compares
// with the browser's results.

#pragma once

#include <string>

#include "app/reports/json.h"
#include "renderer/replay/browser_comparison.h"

namespace shadestep {

// Warns of all that was not captured, and of each call that the project has found it cannot replay.
void warn_of_gaps(const Project& project);

std::string browser_text(const replay::BrowserComparison& comparison, const Recording& recording);
Json browser_json(const replay::BrowserComparison& comparison);

}  // namespace shadestep

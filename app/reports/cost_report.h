// What `cost` prints, and the way back from its JSON.

#pragma once

#include <string>

#include "renderer/cost/cost_table.h"

namespace shadestep {

// All three parts of `costs` have been measured. `earlier` may be none.
std::string costs_text(const Plan& plan, const cost::Costs& costs, const cost::Costs* earlier);
std::string costs_json(const Plan& plan, const cost::Costs& costs, const cost::Costs* earlier);
// As much of a file of that JSON as a comparison needs.
Outcome<cost::Costs> read_costs(const std::string& path);

}  // namespace shadestep

// A recorded value as JSON.

#pragma once

#include "app/reports/json.h"
#include "renderer/trace/datum.h"

namespace shadestep {

// Null where it was not recorded.
Json to_json(const trace::Datum& datum);

}  // namespace shadestep

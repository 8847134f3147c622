// What `shadestep trace` prints, for people and as JSON.

#pragma once

#include <string>

#include "renderer/trace/recorder.h"

namespace shadestep {

// `shown` picks one of the trace's recordings.
std::string trace_text(const trace::Trace& trace, size_t shown, Stage stage);
std::string trace_json(const trace::Trace& trace, size_t shown);

}  // namespace shadestep

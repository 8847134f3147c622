// What `shadestep trace` prints of a history, for people and as JSON.

#pragma once

#include <string>

#include "renderer/history/history.h"

namespace shadestep {

std::string history_text(const history::History& history);
std::string history_json(const history::History& history);

// A trace's report, led by how its invocation was found.
std::string with_writer_text(const history::History& history, const std::string& trace);
std::string with_writer_json(const history::History& history, const std::string& trace);

}  // namespace shadestep

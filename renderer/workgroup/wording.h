// A workgroup's memory and values in words, for the window and the command alike.

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "renderer/trace/moment.h"
#include "renderer/workgroup/memory_state.h"

namespace shadestep::workgroup {

constexpr std::string_view unwritten_text = "not written";
constexpr std::string_view absent_text = "not here";

// `barrier 3 of 13`, or `the end`.
std::string phase_name(const MemoryLog& log, uint32_t phase);
// `workgroupBarrier, line 17`. The phase ends at one.
std::string barrier_text(const MemoryLog& log, uint32_t phase);
// `line 13, iteration 2`.
std::string moment_text(const trace::EventLog& recording, const trace::Moment& moment);

// A cell's `now` or `before`: `3.5`, `(1, _, 3)` or `not written`.
std::string value_text(const MemoryCell& cell, std::span<const ScalarState> scalars);
// `invocation 7 at line 13`, with each component's where they differ, the count of an atomic's
// operations, and a rival. Empty if nobody wrote the cell.
std::string writers_text(const MemoryLog& log, const MemoryCell& cell);

}  // namespace shadestep::workgroup

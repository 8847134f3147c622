// Moving through a recording, in either direction, and from one recording to another. A position is
// an index into EventLog::stops.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_set>

#include "renderer/trace/event_log.h"

namespace shadestep::trace {

enum class Direction : int8_t { back = -1, forward = 1 };
enum class Stride : uint8_t { into, over, out };

// It stays within the recording.
size_t step_from(const EventLog& recording, size_t position, Stride stride, Direction direction);

struct Breakpoint {
  Span lines;        // In the user's text.
  uint32_t hit = 0;  // Stop only on this arrival, counted from 1. With 0, on all.
};

// The nearest stop past `position` that arrives at a breakpoint. Several stops in a row on one line
// are one arrival.
std::optional<size_t> run_to(const EventLog& recording, size_t position,
                             std::span<const Breakpoint> breakpoints, Direction direction);

// The position in `to` that is the same moment as `position` in `from`, a recording of the same
// text at another step or on another device.
size_t same_moment(const EventLog& from, size_t position, const EventLog& to);

// The first stop that completes the expression at `place` once `laps` calls and loop iterations
// have begun, in a recording of the source.
std::optional<size_t> find_in_lap(const EventLog& recording, Span place, uint32_t laps);
// The same at any step, where several statements can have one span. A node of another program is
// known by its span.
std::optional<size_t> find_in_lap(const EventLog& recording, Node node, uint32_t laps);

// The events that give a value to a variable or a parameter of this name.
std::vector<uint32_t> values_named(const EventLog& recording, std::string_view name);

struct Divergence {
  size_t first = 0;  // A position in each.
  size_t second = 0;
  bool one_ended = false;  // No value differs, but one stopped where the other went on.
};

// The first value of the user's that two recordings of one invocation disagree on.
std::optional<Divergence> first_difference(const EventLog& first, const EventLog& second);

// A lap is a call or a loop's iteration.
bool begins_lap(const Site& site);

// The step's statements that have sites, none of which the recording reached.
std::unordered_set<Node> never_reached(const EventLog& recording);

}  // namespace shadestep::trace

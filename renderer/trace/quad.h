// The four lanes behind a derivative. Only the traced lane's value is exact: the others are
// reconstructed from the differences that it measured, so their last bits may be off.

#pragma once

#include <array>
#include <optional>

#include "renderer/trace/event_log.h"

namespace shadestep::trace {

struct Lane {
  std::array<uint32_t, 2> pixel{};
  bool traced = false;
  // Empty where the differences make no sense, as a lane that the device really stopped can cause.
  std::optional<LaneState> state;
  // Empty where a NaN or an Inf spoils the differences.
  std::optional<Datum> value;
};

struct Quad {
  uint32_t event = 0;
  // The derivative or the sample. Empty as the shader starts, where the lanes have no values.
  Node call;
  std::array<Lane, 4> lanes;  // Row by row from the top left.
};

// `live`, `helper`, `discarded` or `unknown`.
std::string_view lane_name(const Lane& lane);

// The start of a fragment shader, then its derivatives: events for quad_at.
std::vector<uint32_t> quad_events(const EventLog& recording);
Quad quad_at(const EventLog& recording, uint32_t event);

}  // namespace shadestep::trace

// Makes a step report on all of its invocations at once: one value from each.

#pragma once

#include <array>

#include "compiler/instrument/probe.h"

namespace shadestep {

// A map has a cell for each pixel, vertex and instance, or x and y of a dispatch, row by row.
// Several fragments can cover a pixel at once, so each adds a record of its own to a list.
struct MapHeader {
  uint32_t records = 0;  // The counter. It goes on past `room`.
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t first_cell = 0;  // Only these report.
  uint32_t end_cell = 0;
  uint32_t room = 0;
  std::array<uint32_t, 2> padding{};
};

struct MapRecord {
  uint32_t cell = 0;
  float depth = 0;
  uint32_t visits = 0;              // How often the place was reached, since any earlier record.
  uint32_t exits = 0;               // How many `discard`s the invocation had gone on from.
  std::array<uint32_t, 4> value{};  // The latest, as the bits of floats.
};

// The expression or declaration whose value a map of `node` would show. Empty if it has none.
Node mappable(Node node);
// `node` is what `mappable` gave or, to count visits alone, a statement. Throws a CompileError.
Program instrument_for_map(const ProbeSetup& setup, Node node);

}  // namespace shadestep

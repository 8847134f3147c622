// What the window is waiting for.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace shadestep::ui {

enum class ActivityKind : uint8_t {
  compiling,
  simulating,
  running,
  writing,
  verifying,
  comparing,
  tracing
};

struct Activity {
  static constexpr int ticks_a_second = 4;

  ActivityKind kind = ActivityKind::compiling;
  size_t done = 0;  // Frames of a simulation, or steps that are verified.
  size_t total = 0;
  int ticks = 0;

  bool operator==(const Activity&) const = default;
};

// `Verifying: 3 of 17 steps`.
std::string activity_text(const Activity& activity);

}  // namespace shadestep::ui

// Which of the pictures to look at, and how.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace shadestep::ui {

enum class PreviewTab : uint8_t { all, after, before, delta };
enum class Channels : uint8_t { rgb, rgba, red, green, blue, alpha };

// Which of a run's outputs to look at, and how.
struct OutputView {
  std::string output;  // Empty for the first.
  Channels channels = Channels::rgb;
  std::optional<std::array<double, 2>> range;  // The values that show as black and as white.
  uint32_t plane = 0;

  bool operator==(const OutputView&) const = default;
};

}  // namespace shadestep::ui

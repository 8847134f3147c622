// Tests a lesson's claims against what the device really did, and says what it found.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/lessons/player.h"

namespace shadestep::ui::lessons {

enum class Truth : uint8_t {
  holds,
  fails,
  not_here,  // It fails, but the lesson allows for a device on which it does.
};

struct Finding {
  Truth truth = Truth::holds;
  std::string text;         // What was measured, as a sentence with `backticks` around code.
  bool is_measured = true;  // Or there was nothing by that name to measure, on any device.
};

// One for each claim. `played` is of `page_setup`.
std::vector<Finding> examine(Player& player, const Lesson& lesson, const PageSetup& page_setup,
                             const PlayedSetup& played, std::span<const Claim> claims);

bool none_fails(std::span<const Finding> findings);
// `line 12: unknown name 'x'`, without the line where the failure has none.
std::string failure_text(const PlayedSetup& played, const Failure& failure);

}  // namespace shadestep::ui::lessons

// Tests a lesson's claims against what the device really did, and says what it found.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/lessons/finding.h"
#include "ui/lessons/player.h"

namespace shadestep::ui::lessons {

// One step of an 8-bit colour, so that the same sums in another order still count as right.
constexpr double visible_difference = 1.0 / 255;

// One for each claim. `played` is of `page_setup`.
std::vector<Finding> examine(Player& player, const Lesson& lesson, const PageSetup& page_setup,
                             const PlayedSetup& played, std::span<const Claim> claims);

// `line 12: unknown name 'x'`, without the line where the failure has none.
std::string failure_text(const PlayedSetup& played, const Failure& failure);

}  // namespace shadestep::ui::lessons

// What became of one claim, and the ways to say it.

#pragma once

#include <span>
#include <string>

#include "ui/lessons/lesson.h"

namespace shadestep::ui::lessons {

enum class Truth : uint8_t {
  holds,
  fails,
  not_here,  // It fails on this device, as the lesson allows, or it cannot be measured here.
};

struct Finding {
  Truth truth = Truth::holds;
  // What was measured, as a sentence with `backticks` around code. It is empty where an earlier
  // finding has already said why the shader did not run.
  std::string text;
  bool is_measured = true;
};

Finding found(bool holds, std::string text);
// There is nothing by that name to measure, on any device.
Finding absent(std::string text);
// This machine lacks what it takes.
Finding out_of_reach(std::string text);
// Compares `real` with the claim's numbers. `sentence` has no full stop yet.
Finding measured(const Claim& claim, const Numbers& real, const std::string& sentence);
Finding measured_count(const Claim& claim, uint64_t count, const std::string& sentence);
std::string number_list(std::span<const double> numbers);

// A goal that could not be measured is not met.
bool all_met(std::span<const Finding> goals);

}  // namespace shadestep::ui::lessons

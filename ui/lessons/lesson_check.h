// A whole lesson played from its first page to its last, for `lesson --check` and for export.

#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ui/lessons/findings.h"

namespace shadestep::ui::lessons {

// Those of a scene that mean nothing to the lesson's shader, each with the reason.
using StrayInputs = std::map<std::string, std::string>;

struct PlayedPart {
  PlayedSetup played;
  std::vector<Finding> findings;  // One for each of its claims.
  std::vector<Finding> goals;     // One for each of its page's.
  StrayInputs stray_inputs;
};

// What a task's solution draws, and where the text that is to be edited draws something else.
struct GoalPicture {
  std::shared_ptr<const Picture> picture;
  std::shared_ptr<const Picture> difference;  // None if that text draws nothing.
  uint64_t pixels = 0;                        // That differ.
};

struct PlayedPage {
  PlayedPart opening;
  std::optional<PlayedPart> rest;
  std::optional<GoalPicture> goal;  // Of a task that has a picture.
};

// With the passes and the inputs that the learner's text is tested with.
PlayedSetup play_solution(Player& player, const Lesson& lesson, const Page& task);
// None if the solution draws nothing.
std::optional<GoalPicture> goal_picture(const PlayedSetup& solution, const PlayedSetup& attempt);

PlayedPage play_page(Player& player, const Lesson& lesson, const Page& page);

// What is not as the page says, each at its line of the lesson: a claim that fails, a setup that
// does not run, a goal that is met before any edit, or a solution that does not meet it.
std::vector<Failure> faults_of(const Page& page, const PlayedPage& played);

}  // namespace shadestep::ui::lessons

// What a learner has done on one page.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/lessons/lesson.h"

namespace shadestep::ui::lessons {

struct Attempt {
  std::vector<size_t> choices;
  size_t hints = 0;                 // How many have been asked for.
  bool revealed = false;            // The answer or the solution is on show.
  bool solved = false;              // An edit has met the goals.
  std::optional<std::string> text;  // The shader, unless it is as the page has it.

  bool has_chosen(size_t choice) const { return std::ranges::count(choices, choice) > 0; }
  // The part that sets the window up. A solution does not, until the learner uses it.
  const Part& part_of(const Page& page) const {
    return page.is_question() && revealed ? *page.rest : page.opening;
  }

  bool operator==(const Attempt&) const = default;
};

}  // namespace shadestep::ui::lessons

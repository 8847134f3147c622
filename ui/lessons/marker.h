// Measures a page's claims once, and its goals after each edit. It runs on a worker.

#pragma once

#include "ui/lessons/lesson_check.h"

namespace shadestep::ui::lessons {

// What a task's goals are tested on.
struct Submission {
  std::string text;
  std::string own_pass;  // The one that wrote the text. Empty if the learner typed it.
  std::string failure;   // Why that pass wrote none.

  bool operator==(const Submission&) const = default;
};

struct MarkingRequest {
  std::shared_ptr<const Lesson> lesson;
  size_t page = 0;
  Submission submission;
  std::shared_ptr<Runner> runner;
  double timeout = default_timeout_seconds;

  bool operator==(const MarkingRequest&) const = default;
};

// Always measured with the page's own passes and inputs, whatever the learner has switched since.
struct Marks {
  MarkingRequest request;
  std::string device;
  std::vector<Finding> opening;
  std::vector<Finding> rest;
  std::vector<Finding> goals;
  std::optional<GoalPicture> goal;
};

class Marker {
 public:
  void operator()(const MarkingRequest& request, const Progress<Marks>& progress);

 private:
  void measure_page(const MarkingRequest& request);
  void measure_goals(const MarkingRequest& request);

  std::shared_ptr<Player> player_;
  std::optional<PlayedSetup> solution_;
  Marks marks_;
};

}  // namespace shadestep::ui::lessons

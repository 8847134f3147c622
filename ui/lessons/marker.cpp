#include "ui/lessons/marker.h"

namespace shadestep::ui::lessons {

void Marker::operator()(const MarkingRequest& request, const Progress<Marks>& progress) {
  // It is set again only once the page has been measured to its end.
  const MarkingRequest last = std::exchange(marks_.request, {});
  if (last.runner != request.runner || last.timeout != request.timeout) {
    player_ = std::make_shared<Player>(request.runner, request.timeout);
  }
  if (last.lesson != request.lesson || last.page != request.page || last.runner != request.runner) {
    measure_page(request);
  }
  marks_.request = request;
  if (progress.superseded()) {
    return;
  }
  measure_goals(request);
  progress.publish(marks_);
}

void Marker::measure_page(const MarkingRequest& request) {
  const Lesson& lesson = *request.lesson;
  const Page& page = lesson.pages[request.page];
  const auto measure = [&](const Part& part) {
    return part.claims.empty()
               ? std::vector<Finding>()
               : examine(*player_, lesson, part.page_setup,
                         player_->play(lesson.link_name(), part.page_setup), part.claims);
  };
  const Outcome<DeviceInfo> device = request.runner->device();
  marks_ = {.device = device ? device->name : "", .opening = measure(page.opening)};
  if (page.rest) {
    marks_.rest = measure(*page.rest);
  }
  solution_ = page.is_task() ? std::optional(play_solution(*player_, lesson, page)) : std::nullopt;
}

void Marker::measure_goals(const MarkingRequest& request) {
  const Lesson& lesson = *request.lesson;
  const Page& page = lesson.pages[request.page];
  if (!page.is_task()) {
    return;
  }
  PageSetup edited = page.opening.page_setup;
  edited.text = request.submission.text;
  const PlayedSetup played = player_->play(lesson.link_name(), edited);
  marks_.goals = request.submission.failure.empty()
                     ? examine(*player_, lesson, edited, played, page.goals)
                     : std::vector{absent(request.submission.failure)};
  marks_.goal = goal_picture(*solution_, played);
  if (marks_.goal && !request.submission.failure.empty()) {
    marks_.goal = {marks_.goal->picture};
  }
}

}  // namespace shadestep::ui::lessons

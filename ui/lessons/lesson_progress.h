// A lesson in the window, without its drawing: the page, what the learner has done on each, and
// what the device makes of the page's claims and of the learner's edit.

#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ui/lessons/findings.h"

namespace shadestep::ui {

namespace lessons {
class LessonProgress;
}

// A path, or the name of one that is built in.
struct OpenLesson {
  using Owner = lessons::LessonProgress;
  std::string name;
};

// Counting from 0. Turning to the present page sets the window up for it again.
struct TurnPage {
  size_t page = 0;
};
struct Predict {
  size_t choice = 0;
};
struct ShowSolution {};
// These two replace the learner's text.
struct ApplySolution {};
struct StartOver {};
struct CloseLesson {};

struct LessonCommand
    : std::variant<TurnPage, Predict, ShowSolution, ApplySolution, StartOver, CloseLesson> {
  using Owner = lessons::LessonProgress;
  using variant::variant;
};

namespace lessons {

struct Attempt {
  std::optional<size_t> choice;
  bool revealed = false;            // The answer or the solution is on show.
  bool solved = false;              // An edit has met the goals.
  std::optional<std::string> text;  // As the learner left a task.
};

struct MarkingRequest {
  std::shared_ptr<const Lesson> lesson;
  size_t page = 0;
  std::string text;  // The learner's, on a task.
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
};

class LessonProgress final : public Feature {
 public:
  explicit LessonProgress(Model& model);

  // Opening the lesson that is open keeps its page, so that its author can try a change.
  void on(const OpenLesson& command);
  void on(const LessonCommand& command);
  bool update() override;
  bool busy() const override { return marker_.busy(); }
  void shut_down() override;

  // Whether there is a lesson on show, or else its mistakes.
  bool is_open() const { return !name_.empty(); }
  const std::string& name() const { return name_; }
  const Reading& reading() const { return reading_; }

  // None unless one is open and has no mistakes. `page_index`, `page`, `attempt` and `marks` need
  // one.
  const Lesson* lesson() const { return reading_.lesson.get(); }
  size_t page_index() const { return page_; }
  const Page& page() const { return lesson()->pages[page_]; }
  const Attempt& attempt(size_t page) const { return attempts_[page]; }
  // Of this page, or none yet. While `busy`, the goals may be of an earlier text.
  const Marks* marks() const;

 private:
  void set_up_window(const PageSetup& page_setup);
  bool select_piece();
  bool mark();
  PageSetup present_setup() const;
  // Whether it puts another text in place of the one that the learner has on this page.
  bool replaces_text(const LessonCommand& command) const;
  bool is_answer(const Predict& command) const;

  // These return what the window must show now, if that is something new.
  std::optional<PageSetup> on(const TurnPage& command);
  std::optional<PageSetup> on(const Predict& command);
  std::optional<PageSetup> on(const ShowSolution& command);
  std::optional<PageSetup> on(const ApplySolution& command);
  std::optional<PageSetup> on(const StartOver& command);
  std::optional<PageSetup> on(const CloseLesson& command);

  Files& files_ = model_.get<Files>();
  std::string name_;
  Reading reading_;
  size_t page_ = 0;
  uint64_t shader_ = 0;    // The lesson ends when another is opened.
  std::string to_select_;  // Once the text has been checked, which clears the selection.
  std::vector<Attempt> attempts_;
  std::optional<Marks> marks_;
  KeptRunner runner_;
  Worker<MarkingRequest, Marks> marker_;
};

}  // namespace lessons
}  // namespace shadestep::ui

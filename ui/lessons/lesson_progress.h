// A lesson in the window, without its drawing: the page, what the learner has done on each, and
// what the device makes of the page's claims and of the learner's edit.

#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ui/lessons/marker.h"
#include "ui/lessons/page_opener.h"
#include "ui/lessons/saved_progress.h"

namespace shadestep::ui {

namespace lessons {
class LessonProgress;
}

struct OpenLesson {
  using Owner = lessons::LessonProgress;
  std::string name;            // A path, or the name of one that is built in.
  std::optional<size_t> page;  // In place of the one where the learner left it.
};

// Counting from 0. Turning to the present page sets the window up for it again.
struct TurnPage {
  size_t page = 0;
};
// Once the answer is on show, it only opens that choice's feedback.
struct Predict {
  size_t choice = 0;
};
struct AskForHint {};
struct ShowSolution {};
// These three replace the learner's text, the last on every page.
struct ApplySolution {};
struct StartOver {};
struct ForgetProgress {};
struct CloseLesson {};

struct LessonCommand : std::variant<TurnPage, Predict, AskForHint, ShowSolution, ApplySolution,
                                    StartOver, ForgetProgress, CloseLesson> {
  using Owner = lessons::LessonProgress;
  using variant::variant;
};

namespace lessons {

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

  // None unless one is open and has no mistakes. The functions after it need one.
  const Lesson* lesson() const { return reading_.lesson.get(); }
  size_t page_index() const { return page_; }
  const Page& page() const { return lesson()->pages[page_]; }
  const Attempt& attempt(size_t page) const { return attempts_[page]; }
  const Attempt& attempt() const { return attempts_[page_]; }
  bool shows_feedback(size_t choice) const {
    return attempt().has_chosen(choice) || opened_choice_ == choice;
  }
  // Of this page, or none yet. While `busy`, the goals may be of an earlier text.
  const Marks* marks() const;

  int scrolls = 0;  // The pane moves on by a screen for each one more, or back.

 private:
  // Returns whether all of the learner's work is now on disk.
  bool save(bool wait_for_disk);
  void start();
  void end();
  void note_text();
  void set_up_window();
  std::optional<Submission> submission();
  bool mark();
  // Whether it puts another text in place of the one that the learner has on this page.
  bool replaces_text(const LessonCommand& command) const;
  bool is_open_to(const Predict& command) const;

  // These return whether the window must be set up again.
  bool on(const TurnPage& command);
  bool on(const Predict& command);
  bool on(const AskForHint& command);
  bool on(const ShowSolution& command);
  bool on(const ApplySolution& command);
  bool on(const StartOver& command);
  bool on(const ForgetProgress& command);
  bool on(const CloseLesson& command);

  Files& files_ = model_.get<Files>();
  std::string name_;
  Reading reading_;
  size_t page_ = 0;
  std::optional<size_t> asked_page_;
  uint64_t shader_ = 0;  // The lesson ends when another is opened.
  Watch<uint64_t> revision_;
  std::vector<Attempt> attempts_;
  std::optional<size_t> opened_choice_;
  std::optional<SavedProgress> saved_;  // None while the window has nowhere to remember things.
  bool saving_fails_ = false;
  PageOpener opener_{model_};
  Watch<std::shared_ptr<const Lowered>> own_output_of_;
  Submission own_output_;
  std::optional<Marks> marks_;
  KeptRunner runner_;
  Worker<MarkingRequest, Marks> marker_;
};

}  // namespace lessons
}  // namespace shadestep::ui

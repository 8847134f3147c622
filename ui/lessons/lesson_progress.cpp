#include "ui/lessons/lesson_progress.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/violation.h"

namespace shadestep::ui::lessons {
namespace {

const std::string& own_text(const Workspace& workspace) {
  return workspace.document(workspace.own()).buffer().text();
}

// What the last of the learner's own passes wrote. It has no name if none of them ran.
Submission output_of_own_passes(const Plan& plan) {
  const auto last = std::find_if(plan.steps.rbegin(), plan.steps.rend(), [](const Step& step) {
    return step.is_own() && !step.switched_off();
  });
  if (last == plan.steps.rend()) {
    return {};
  }
  return {to_wgsl(plan.chosen().at(last->tree).program), last->name,
          last->failed ? fmt::format("It wrote no shader: {}.", plan.failure->message()) : ""};
}

}  // namespace

LessonProgress::LessonProgress(Model& model) : Feature(model), marker_(Marker(), model.wake()) {}

void LessonProgress::shut_down() {
  marker_.stop();
  runner_.cancel();
}

void LessonProgress::on(const OpenLesson& command) {
  if (!files_.may_leave(command)) {
    return;
  }
  Reading reading = read_lesson(command.name);
  if (reading.source.files().empty()) {
    return model_.tell(Severity::error, reading.mistakes.front().message);
  }
  asked_page_ = command.page;
  if (name_ != command.name) {
    opener_.leave();
    page_ = 0;
  } else if (!asked_page_) {
    asked_page_ = page_;
  }
  end();
  name_ = command.name;
  reading_ = std::move(reading);
  if (lesson() != nullptr) {
    files_.pages = {{lesson()->name, lesson()->shader_path},
                    [](size_t page) { return LessonCommand(TurnPage{page}); },
                    [this] { return shader_ == files_.workspace.shader() && save(true); }};
    start();
  }
}

void LessonProgress::start() {
  SavedProgress::Loaded loaded{std::vector<Attempt>(lesson()->pages.size())};
  if (!files_.state_folder().empty()) {
    loaded = saved_.emplace(files_.state_folder(), reading_.lesson).load();
  }
  attempts_ = std::move(loaded.attempts);
  on(TurnPage{asked_page_.value_or(loaded.page)});
  files_.workspace.open_text(lesson()->link_name(), page().opening.page_setup.text);
  set_up_window();
}

// The shader stays open. If its edits are on disk, nothing need ask about them any more.
void LessonProgress::end() {
  Workspace& workspace = files_.workspace;
  if (lesson() != nullptr && shader_ == workspace.shader() && workspace.only_pages_unsaved() &&
      save(true) && workspace.file_count() == 1 && workspace.path().empty()) {
    workspace.open_text(lesson()->link_name(), std::string(own_text(workspace)));
  }
  shader_ = workspace.shader();
  name_.clear();
  files_.pages.reset();
  reading_ = {};
  saved_.reset();
}

void LessonProgress::note_text() {
  const Workspace& workspace = files_.workspace;
  if (shader_ == workspace.shader()) {
    const std::string& text = own_text(workspace);
    attempts_[page_].text =
        text != attempt().part_of(page()).page_setup.text ? std::optional(text) : std::nullopt;
  }
}

bool LessonProgress::save(bool wait_for_disk) {
  note_text();
  if (!saved_) {
    return false;
  }
  const std::optional<Failure> failure = saved_->save(attempts_, page_, wait_for_disk);
  if (const std::string note = saved_->take_note(); !note.empty()) {
    model_.tell(Severity::warning, note);
  }
  if (!std::exchange(saving_fails_, failure.has_value()) && failure) {
    model_.tell(Severity::warning, "Your progress cannot be saved: " + failure->message());
  }
  return !failure;
}

void LessonProgress::on(const LessonCommand& command) {
  const bool replaces_edits = files_.workspace.unsaved() && replaces_text(command);
  if ((lesson() == nullptr && !std::holds_alternative<CloseLesson>(command)) ||
      !files_.may_lose({.text = replaces_edits}, command)) {
    return;
  }
  if (lesson() != nullptr) {
    note_text();
  }
  if (std::visit([this](const auto& each) { return on(each); }, command)) {
    if (replaces_edits) {
      files_.workspace.replace_page(lesson()->link_name(), "");
    }
    set_up_window();
  }
  if (lesson() != nullptr) {
    save(false);
  }
}

void LessonProgress::set_up_window() {
  Workspace& workspace = files_.workspace;
  const std::optional<std::string>& text = attempt().text;
  const bool is_solution = page().is_task() && text == page().rest->page_setup.text;
  const PageSetup& page_setup = attempt().part_of(page()).page_setup;
  workspace.open_page(page_, lesson()->link_name(), is_solution ? *text : page_setup.text);
  // Text from another day comes back as an edit, so that nothing replaces it unasked.
  if (text && *text != own_text(workspace) && !workspace.unsaved()) {
    workspace.show(workspace.own());
    workspace.edit({.action = TextEdit::Action::select_all});
    workspace.edit({.action = TextEdit::Action::paste, .text = *text});
    workspace.edit({.action = TextEdit::Action::text_start});
  }
  shader_ = workspace.shader();
  opener_.open(is_solution ? page().rest->page_setup : page_setup);
}

bool LessonProgress::is_open_to(const Predict& command) const {
  return command.choice < page().choices.size() && !attempt().revealed &&
         !attempt().has_chosen(command.choice);
}

bool LessonProgress::replaces_text(const LessonCommand& command) const {
  const auto* prediction = std::get_if<Predict>(&command);
  return lesson() != nullptr &&
         (std::holds_alternative<StartOver>(command) ||
          (std::holds_alternative<ApplySolution>(command) && page().is_task()) ||
          (prediction != nullptr && is_open_to(*prediction) &&
           attempt().choices.size() + 1 >= page().right_choices()));
}

bool LessonProgress::on(const TurnPage& command) {
  page_ = std::min(command.page, attempts_.size() - 1);
  opened_choice_.reset();
  return true;
}

bool LessonProgress::on(const Predict& command) {
  Attempt& attempt = attempts_[page_];
  if (!is_open_to(command)) {
    if (attempt.revealed) {
      opened_choice_ =
          opened_choice_ != command.choice ? std::optional(command.choice) : std::nullopt;
    }
    return false;
  }
  attempt.choices.push_back(command.choice);
  attempt.revealed = attempt.choices.size() >= page().right_choices();
  if (attempt.revealed) {
    attempt.text.reset();
  }
  return attempt.revealed;
}

bool LessonProgress::on(const AskForHint& /*command*/) {
  if (attempt().hints < page().hints.size()) {
    ++attempts_[page_].hints;
  } else {
    model_.tell(Severity::note,
                page().hints.empty() ? "This page has no hints" : "That was the last hint");
  }
  return false;
}

bool LessonProgress::on(const ShowSolution& /*command*/) {
  attempts_[page_].revealed |= page().is_task();
  return false;
}

bool LessonProgress::on(const ApplySolution& /*command*/) {
  if (page().is_task()) {
    attempts_[page_].revealed = true;
    attempts_[page_].text = page().rest->page_setup.text;
  }
  return page().is_task();
}

bool LessonProgress::on(const StartOver& /*command*/) {
  attempts_[page_] = {};
  return on(TurnPage{page_});
}

bool LessonProgress::on(const ForgetProgress& command) {
  if (!files_.workspace.only_pages_unsaved() && !files_.may_leave(LessonCommand(command))) {
    return false;
  }
  attempts_.assign(attempts_.size(), {});
  files_.workspace.open_text(lesson()->link_name(), "");
  return on(TurnPage{0});
}

bool LessonProgress::on(const CloseLesson& /*command*/) {
  end();
  opener_.leave();
  return false;
}

bool LessonProgress::update() {
  if (is_open() && shader_ != files_.workspace.shader()) {
    on(CloseLesson{});
  }
  if (lesson() == nullptr) {
    marker_.take();
    return false;
  }
  // A lesson on the command line opens before the window knows where it remembers things.
  if (!saved_ && !files_.state_folder().empty()) {
    start();
  }
  if (revision_.changed(files_.workspace.revision())) {
    save(false);
  }
  const bool marked = mark();
  return opener_.follow_up() || marked;
}

// None while the learner's passes are still at work. The window runs them, and no lesson does.
std::optional<Submission> LessonProgress::submission() {
  if (!page().is_task()) {
    return Submission{};
  }
  Submission typed{files_.workspace.source()->text()};
  const Steps& steps = model_.get<Steps>();
  if (!page().opening.page_setup.takes_own_passes || steps.lowering.own_passes.empty()) {
    return typed;
  }
  if (steps.compiling() || steps.checked() == nullptr) {
    return std::nullopt;
  }
  if (steps.lowered() == nullptr || steps.outdated()) {
    return typed;
  }
  if (const std::optional<Failure>& failure = steps.lowered()->plan.failure;
      failure && failure->diagnostic.violation == Violation::pass_unfinished) {
    return std::nullopt;
  }
  if (own_output_of_.changed(steps.compiled().lowered)) {
    own_output_ = output_of_own_passes(steps.lowered()->plan);
  }
  return own_output_.own_pass.empty() ? typed : own_output_;
}

bool LessonProgress::mark() {
  const Machine& machine = model_.get<Steps>().machine;
  const std::optional<Submission> submitted = submission();
  const MarkingRequest request{reading_.lesson, page_, submitted.value_or(Submission{}),
                               runner_.on(machine), machine.timeout};
  const bool asked = submitted && marker_.ask(request);
  std::optional<Marks> marks = marker_.take();
  if (!marks) {
    return asked;
  }
  marks_ = std::move(marks);
  if (marks_->request == request && page().is_task() && all_met(marks_->goals)) {
    attempts_[page_].solved = attempts_[page_].revealed = true;
    save(false);
  }
  return true;
}

const Marks* LessonProgress::marks() const {
  const bool current =
      marks_ && marks_->request.lesson == reading_.lesson && marks_->request.page == page_;
  return current ? &*marks_ : nullptr;
}

}  // namespace shadestep::ui::lessons

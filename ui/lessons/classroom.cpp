#include "ui/lessons/classroom.h"

#include <algorithm>

namespace shadestep::ui::lessons {
namespace {

// The worker's task. A page's claims are measured once, and its goals after each edit.
class Marker {
 public:
  void operator()(const MarkingRequest& request, const Progress<Marks>& progress) {
    const MarkingRequest last = std::exchange(marks_.request, request);
    if (last.runner != request.runner || last.timeout != request.timeout) {
      player_ = std::make_shared<Player>(request.runner, request.timeout);
    }
    const Lesson& lesson = *request.lesson;
    const Page& page = lesson.pages[request.page];
    if (last.lesson != request.lesson || last.page != request.page ||
        last.runner != request.runner) {
      const Outcome<DeviceInfo> device = request.runner->device();
      marks_.device = device ? device->name : "";
      marks_.opening = measure(lesson, page.opening.setting, page.opening.claims);
      marks_.rest = page.rest ? measure(lesson, page.rest->setting, page.rest->claims)
                              : std::vector<Finding>();
    }
    Setting edited = page.opening.setting;
    edited.text = request.text;
    marks_.goals = measure(lesson, edited, page.goals);
    progress.publish(marks_);
  }

 private:
  std::vector<Finding> measure(const Lesson& lesson, const Setting& setting,
                               std::span<const Claim> claims) {
    if (claims.empty()) {
      return {};
    }
    return examine(*player_, lesson, setting, player_->play(lesson.shader_name, setting), claims);
  }

  std::shared_ptr<Player> player_;
  Marks marks_;
};

}  // namespace

Classroom::Classroom(const std::function<void()>& wake) : marker_(Marker(), wake) {}

Classroom::~Classroom() {
  marker_.stop();
  runner_.cancel();
}

std::optional<Setting> Classroom::open(const std::string& name, Reading reading) {
  page_ = std::exchange(name_, name) == name ? page_ : 0;
  reading_ = std::move(reading);
  if (lesson() == nullptr) {
    return std::nullopt;
  }
  attempts_.assign(lesson()->pages.size(), {});
  return on(TurnPage{page_});
}

std::optional<Setting> Classroom::apply(const LessonCommand& command, const std::string& text) {
  if (lesson() == nullptr && !std::holds_alternative<CloseLesson>(command)) {
    return std::nullopt;
  }
  if (lesson() != nullptr && page().is_task()) {
    attempts_[page_].text = text;
  }
  return std::visit([this](const auto& each) { return on(each); }, command);
}

bool Classroom::is_answer(const Predict& command) const {
  return command.choice < page().choices.size() && !attempts_[page_].choice;
}

bool Classroom::replaces_text(const LessonCommand& command) const {
  const auto* prediction = std::get_if<Predict>(&command);
  return lesson() != nullptr &&
         (std::holds_alternative<StartOver>(command) ||
          (std::holds_alternative<ApplySolution>(command) && page().is_task()) ||
          (prediction != nullptr && is_answer(*prediction)));
}

Setting Classroom::show(Setting setting) {
  ++showing_;
  zoom_ = setting.zoom;
  return setting;
}

Setting Classroom::show_page() {
  const Attempt& attempt = attempts_[page_];
  Setting setting = (attempt.choice ? *page().rest : page().opening).setting;
  setting.text = attempt.text.value_or(setting.text);
  return show(std::move(setting));
}

std::optional<Setting> Classroom::on(const TurnPage& command) {
  page_ = std::min(command.page, attempts_.size() - 1);
  return show_page();
}

std::optional<Setting> Classroom::on(const Predict& command) {
  if (!is_answer(command)) {
    return std::nullopt;
  }
  attempts_[page_] = {.choice = command.choice, .revealed = true};
  return show_page();
}

std::optional<Setting> Classroom::on(const ShowSolution& /*command*/) {
  attempts_[page_].revealed |= page().is_task();
  return std::nullopt;
}

std::optional<Setting> Classroom::on(const ApplySolution& /*command*/) {
  if (!page().is_task()) {
    return std::nullopt;
  }
  attempts_[page_].revealed = true;
  return show(page().rest->setting);
}

std::optional<Setting> Classroom::on(const StartOver& /*command*/) {
  attempts_[page_] = {};
  return show_page();
}

std::optional<Setting> Classroom::on(const CloseLesson& /*command*/) {
  name_.clear();
  zoom_.reset();
  reading_ = {};
  return std::nullopt;
}

bool Classroom::update(const std::string& text, const Machine& machine) {
  if (lesson() == nullptr) {
    marker_.take();
    return false;
  }
  const MarkingRequest request{reading_.lesson, page_, page().is_task() ? text : "",
                               runner_.on(machine), machine.timeout};
  const bool asked = marker_.ask(request);
  std::optional<Marks> marks = marker_.take();
  if (!marks) {
    return asked;
  }
  marks_ = std::move(marks);
  if (marks_->request == request && page().is_task() && none_fails(marks_->goals)) {
    attempts_[page_].solved = attempts_[page_].revealed = true;
  }
  return true;
}

const Marks* Classroom::marks() const {
  const bool current =
      marks_ && marks_->request.lesson == reading_.lesson && marks_->request.page == page_;
  return current ? &*marks_ : nullptr;
}

}  // namespace shadestep::ui::lessons

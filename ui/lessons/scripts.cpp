#include "ui/lessons/scripts.h"

#include "compiler/system/files.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::lessons {

Command save_script(const Passage& script) {
  const auto write = [code = script.code](const std::string& path) -> Command {
    return [=](Model& model) {
      if (model.get<Files>().may_write(path)) {
        model.tell(write_text(path, code), "Saved `" + file_name(path) + "`");
      }
    };
  };
  return ask_to_save("Save the script", ".py", write, "my_pass");
}

Command save_last_script(const Model& model) {
  const LessonProgress& progress = model.get<LessonProgress>();
  const Passage* last = nullptr;
  const auto look_in = [&](const Part& part) {
    for (const Passage& passage : part.prose) {
      last = is_script(passage) ? &passage : last;
    }
  };
  if (progress.lesson() != nullptr) {
    look_in(progress.page().opening);
    if (progress.attempt().revealed) {
      look_in(*progress.page().rest);
    }
  }
  return last != nullptr ? save_script(*last) : Announce{"No lesson's script is on show"};
}

}  // namespace shadestep::ui::lessons

// What the window, `lesson` and `export` commands share.

#pragma once

#include <memory>
#include <string>

#include "app/flags/command_line.h"
#include "ui/handout/handout_writer.h"
#include "ui/lessons/lesson.h"

namespace shadestep {

// None if it has mistakes, which are reported. `status` then says which kind.
std::shared_ptr<const ui::lessons::Lesson> load_lesson(const std::string& name, ExitStatus& status);
// Writes the page to the file that -o names, and reports what is missing from it.
ExitStatus write_handout(const Arguments& arguments, const Source& source,
                         const ui::handout::Handout& handout);
// These two take the lesson that is the command's FILE.
ExitStatus open_lesson(const Arguments& arguments);
ExitStatus write_lesson_handout(const Arguments& arguments);

}  // namespace shadestep

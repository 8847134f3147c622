// The Python scripts that a lesson lists. The learner may save one; nothing here runs it.

#pragma once

#include "ui/lessons/markdown.h"
#include "ui/model/command.h"

namespace shadestep::ui::lessons {

inline bool is_script(const Passage& passage) { return passage.language == "python"; }

// Asks for a file's name first.
Command save_script(const Passage& script);
// The last of those that the open page shows.
Command save_last_script(const Model& model);

}  // namespace shadestep::ui::lessons

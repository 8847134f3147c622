// The two kinds of page that can be handed out.

#pragma once

#include "ui/handout/booklet.h"
#include "ui/lessons/lesson.h"

namespace shadestep::ui::handout {

// Every step of a lowering. `options` are those that the user chose.
Handout export_steps(const Setup& setup, const LoweringOptions& options,
                     const OutputView& output_view, const Onward& onward);
// Every page of a lesson, with its answers hidden.
Handout export_lesson(const lessons::Lesson& lesson, const std::shared_ptr<Runner>& runner,
                      double timeout, const Onward& onward);

}  // namespace shadestep::ui::handout

// The two kinds of page that can be handed out.

#pragma once

#include "renderer/cost/gpus.h"
#include "ui/handout/handout_writer.h"
#include "ui/lessons/lesson.h"

namespace shadestep::ui::handout {

// Every step of a lowering, and its costs. It goes on from the frame that the project has reached.
Handout export_steps(const Project& project, const OutputView& output_view,
                     const Outcome<cost::OpenGpu>& gpu, const Onward& onward);
// Every page of a lesson, with its answers hidden.
Handout export_lesson(const lessons::Lesson& lesson, const std::shared_ptr<Runner>& runner,
                      double timeout, const Onward& onward);

}  // namespace shadestep::ui::handout

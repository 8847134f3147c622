#include "ui/preview/rendered_hazards.h"

namespace shadestep::ui {

findings::FrameHazards search_frame(StepRenderer& renderer, const Setup& setup,
                                    const std::function<bool()>& go_on) {
  findings::FrameHazards hazards;
  renderer.lend_project(setup, [&](Project& project) {
    if (project.frame() && !project.failure()) {
      hazards = findings::find_frame_hazards(
          project, {.go_on = [&](const findings::FrameHazards& /*so_far*/) { return go_on(); }});
    } else {
      hazards.unchecked.emplace_back("every stage: the frame did not run");
    }
  });
  return hazards;
}

}  // namespace shadestep::ui

// What decides the result of any one step.

#pragma once

#include <memory>

#include "renderer/project/lowered.h"

namespace shadestep {

// Whether the passes that were skipped, added or stopped at are so for a frame's other calls too.
enum class PassChoices : uint8_t { selected_call, every_call };

struct Setup {
  // The selected call's shader. None only where no call has one.
  std::shared_ptr<const Lowered> lowered;
  Scene scene;
  std::shared_ptr<Runner> runner;
  DiscardMode discard = DiscardMode::kill;
  double timeout = default_timeout_seconds;
  PassChoices pass_choices = PassChoices::selected_call;
  uint32_t first_frame = 0;  // Of a simulation.

  bool operator==(const Setup&) const = default;
};

}  // namespace shadestep

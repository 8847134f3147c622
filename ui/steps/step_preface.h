// What a later feature says about the step on show, above its diff.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

struct StepPreface {
  // Cuts its room from the top of the area. Returns whether it stands in place of the diff.
  bool (*draw)(const Window&, Rect& area) = nullptr;
};

}  // namespace shadestep::ui

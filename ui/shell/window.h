// The window: its event loop joins the desktop, the model and the screen's panels.

#pragma once

#include <optional>
#include <string>

#include "compiler/source/failure.h"
#include "ui/shell/features.h"

namespace shadestep::ui {

struct WindowOptions {
  StartState state;
  Workspace workspace;
  // If it is not empty, the window saves itself there once it has settled, and closes.
  std::string screenshot;
  std::vector<Command> opening;  // Applied before the first frame.
};

// Returns when the window has closed.
std::optional<Failure> run_window(WindowOptions options);

}  // namespace shadestep::ui

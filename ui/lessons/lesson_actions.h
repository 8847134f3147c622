// The Lessons menu, and its keys.

#pragma once

#include <vector>

#include "ui/shell/actions.h"

namespace shadestep::ui {

std::vector<Action> lessons_menu();

}  // namespace shadestep::ui

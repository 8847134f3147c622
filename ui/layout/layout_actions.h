// The keys and palette entries that open the layout lab's pages.

#pragma once

#include <vector>

#include "ui/shell/actions.h"

namespace shadestep::ui {

std::vector<Action> layout_actions();

}  // namespace shadestep::ui

// The actions that the costs' panes have controls for.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId pin_costs_action{"Pin the costs, to see what an edit changes"};
constexpr ActionId choose_gpu_action{"Choose the GPU for machine code"};
constexpr ActionId explain_kind_action{"Explain the next kind of instruction"};

}  // namespace shadestep::ui

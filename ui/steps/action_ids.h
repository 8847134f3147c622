// The actions of this feature that panes have controls for.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId explanation_action{"Explanation"};
constexpr ActionId add_pass_action{"Add a pass…"};
constexpr ActionId idle_passes_action{"Show the idle passes"};
constexpr ActionId respellings_action{"Show respelled literals"};
constexpr ActionId base_action{"Compare other steps with this one"};
constexpr ActionId choose_base_action{"Compare with…"};
constexpr ActionId beside_action{"Another target beside"};
constexpr ActionId alone_action{"No target beside"};

}  // namespace shadestep::ui

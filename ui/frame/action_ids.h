// The actions of this feature that panes have controls for.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId add_call_action{"Add a call…"};
constexpr ActionId final_picture_action{"Show the final picture"};
constexpr ActionId fold_runs_action{"List its runs, or fold them"};
constexpr ActionId take_offer_action{"Take the offer"};

// The actions of this rank are also in a call's own menu.
constexpr int call_edits_rank = 110;

}  // namespace shadestep::ui

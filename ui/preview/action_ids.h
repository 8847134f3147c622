// The actions of this feature that panes have controls for.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId save_picture_action{"Save the picture…"};
constexpr ActionId play_action{"Play"};
constexpr ActionId frame_on_action{"One frame"};
constexpr ActionId frame_back_action{"One frame back"};
constexpr ActionId rewind_action{"Rewind"};
constexpr ActionId run_again_action{"Run again"};
constexpr ActionId more_time_action{"Allow more time"};
constexpr ActionId cancel_action{"Cancel"};
constexpr ActionId all_pictures_action{"All pictures"};
constexpr ActionId after_action{"After"};
constexpr ActionId before_action{"Before"};
constexpr ActionId delta_action{"Delta"};

}  // namespace shadestep::ui

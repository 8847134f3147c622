// The actions of this feature that panes have controls for.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId open_action{"Open…"};
constexpr ActionId save_inputs_action{"Save inputs"};
constexpr ActionId keep_edits_action{"Keep your edits"};
constexpr ActionId load_from_disk_action{"Load the one on disk"};

}  // namespace shadestep::ui

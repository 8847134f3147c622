// The actions of this feature that panes have controls for.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId call_help_action{"Show what this call takes"};
constexpr ActionId close_tab_action{"Close this tab"};
constexpr ActionId used_files_action{"Go to a used file…"};

}  // namespace shadestep::ui

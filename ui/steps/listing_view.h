// A later feature shows the steps that are a driver's listings.

#pragma once

#include "ui/model/window.h"

namespace shadestep::ui {

struct ListingView {
  DrawPane (*make)();  // For the Diff pane, below the explanation.
};

}  // namespace shadestep::ui

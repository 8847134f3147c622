// The list of keys.

#pragma once

#include "ui/model/frame.h"

namespace shadestep::ui {

void draw_keys_dialog(const Frame& frame);

}  // namespace shadestep::ui

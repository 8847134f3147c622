// Asks before a page takes in files from outside the shader's folder.

#pragma once

#include "ui/model/frame.h"

namespace shadestep::ui {

void ask_about_outside_files(const Frame& frame);

}  // namespace shadestep::ui

// The window's files as a worker may take them.

#pragma once

#include "renderer/editing/open_sources.h"
#include "ui/model/model.h"

namespace shadestep::ui {

OpenSources open_sources(const Model& model);

}  // namespace shadestep::ui

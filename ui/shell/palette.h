// What the command palette offers for the words typed into it.

#pragma once

#include "renderer/isolation/runner.h"
#include "ui/model/model.h"

namespace shadestep::ui {

// The actions, steps, passes to add, entry points, devices and recent files that match.
std::vector<ListEntry> search_palette(const Model& model, std::string_view query);

Command use_device(const Model& model, const DeviceInfo& device);

}  // namespace shadestep::ui

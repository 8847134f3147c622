// The ways to add a pass of one's own.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId own_pass_action{"Your own pass…"};

// Opens the form, empty or filled in for the own pass of this name.
Command show_own_pass_form(std::string name = "");
// The rows of "Add a pass": those for the user's own, and then the passes of other targets.
std::vector<ListEntry> search_passes_to_add(const Model& model, std::string_view query);

}  // namespace shadestep::ui

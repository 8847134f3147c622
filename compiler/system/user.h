// The user's folders and desktop, and the locks by which the user's processes share them.

#pragma once

#include <optional>
#include <string>

#include "compiler/system/channel.h"

namespace shadestep::system {

std::optional<std::string> home_folder();
// For recent files and drafts: $XDG_STATE_HOME/shadestep.
std::string state_folder();
// For settings: $XDG_CONFIG_HOME/shadestep.
std::string config_folder();

bool is_root_user();
// Whether the environment names an X server or a Wayland compositor.
bool has_display();

int process_id();
// Makes the file if need be. The lock lasts until the descriptor closes, or the process dies in any
// way. None if another holds it.
std::optional<Descriptor> try_lock_file(const std::string& path);

}  // namespace shadestep::system

// Each .cpp in this folder defines `Subcommand <file>_command()`. The build lists them, so nothing
// registers them.

#pragma once

#include <algorithm>
#include <vector>

#include "app/flags/command_line.h"
#include "generated/commands.h"

namespace shadestep::commands {

// By name, so the window comes first.
inline std::vector<Subcommand> all() {
  std::vector<Subcommand> listed(every_file.size());
  std::ranges::transform(every_file, listed.begin(), [](const auto make) { return make(); });
  std::ranges::sort(listed, {}, &Subcommand::name);
  return listed;
}

}  // namespace shadestep::commands

// The man page and shell completion, written from the commands' descriptors.

#pragma once

#include <span>
#include <string>

#include "app/flags/command_line.h"

namespace shadestep {

// Each takes the commands that people use, with the window's first.
std::string man_page(std::span<const Subcommand> commands);
std::string bash_completion(std::span<const Subcommand> commands);
std::string zsh_completion(std::span<const Subcommand> commands);
std::string fish_completion(std::span<const Subcommand> commands);

}  // namespace shadestep

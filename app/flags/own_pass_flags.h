// The flags that make passes of the user's programs.

#pragma once

#include "app/flags/arguments.h"
#include "compiler/pipeline/own_pass.h"

namespace shadestep {

constexpr Flag pass_command_flag() {
  return {"--pass-command", "NAME=COMMAND",
          "Your own pass: a script or a shell command that reads WGSL and writes WGSL", true};
}
// That, --pass-after and --pass-timeout. `steps` are those that a shell offers.
std::vector<Flag> own_pass_flags(Spellings steps);

// One for each --pass-command. Nothing is started.
Outcome<std::vector<std::shared_ptr<const OwnPass>>> read_own_passes(const Arguments& arguments);
// A pass at the place, and with the limit, that the flags give all. It throws a Failure.
OwnPassChoice placed_by_flags(const Arguments& arguments, std::string name, std::string command);

// Passes on what the programs wrote to their standard error, each text once.
void print_own_messages(std::span<const Lowering* const> lowerings);

}  // namespace shadestep

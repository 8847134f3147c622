// Starting a Launch, and ending all that it has started.

#pragma once

#include <string>
#include <vector>

#include "compiler/system/child.h"

namespace shadestep::system {

// They point into `strings`, and end in a null.
std::vector<char*> c_strings(const std::vector<std::string>& strings);
// This process's own, with these NAME=VALUE pairs in place of any of the same name.
std::vector<std::string> environment_with(const std::vector<std::string>& additions);

// Takes this process out of the terminal's session, and makes it adopt its descendants' orphans.
void become_keeper();
// Gives the id of the new process group. `files` become its descriptors from 0 on, and its only
// ones; with none, it inherits ours. Throws std::system_error.
int spawn_in_group(const Launch& launch, const std::vector<int>& files = {});
// In a keeper. It finds even those that have left the group, and waits for all. `group` may be 0.
void kill_descendants(int group);

}  // namespace shadestep::system

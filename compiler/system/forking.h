// A copy of this process, and the sockets that lead to a child.

#pragma once

#include <functional>

#include "compiler/system/channel.h"

namespace shadestep::system {

struct SocketPair {
  Descriptor ours;
  Descriptor theirs;
};

// The child's end has at least this number, so it is none of those that the child will be given.
// Throws std::system_error.
SocketPair socket_pair(int least_for_theirs);

// Runs `work`, which must not return, in a copy of this process, and gives the copy's id. Its
// signals are blocked, so none of the program's handlers runs in it. Throws std::system_error.
int fork_copy(const std::function<void()>& work);

}  // namespace shadestep::system

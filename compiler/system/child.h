// A child process, with a channel to it. Destroying this kills it.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/system/channel.h"

namespace shadestep::system {

// The child's side: it is given the channel to its parent.
using Service = std::function<void(const Channel&)>;

struct Launch {
  std::string program;
  std::vector<std::string> arguments;    // The first is the name that it runs under.
  std::vector<std::string> environment;  // NAME=VALUE pairs, besides this process's own.
};

// The constructors throw std::system_error.
class Child {
 public:
  // Starts a program, which calls `serve_parent`.
  explicit Child(const Launch& launch);
  // Runs `service` in a copy of this process, which needs no program on disk. The copy has the
  // memory and the calling thread, but no open file, signal handler or exit handler. A lock that
  // another thread holds stays locked in it, so `service` must take none but the allocator's.
  explicit Child(const Service& service);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  int id() const { return id_; }
  const Channel& channel() const { return channel_; }
  // After it has hung up: how it ended, and the last thing that it printed.
  std::string cause_of_death();

 private:
  // Returns the child's end.
  Descriptor connect();
  int kill_and_wait();

  Channel channel_;
  Descriptor output_;  // Drivers chatter, so what it prints is kept for `cause_of_death`.
  int id_ = 0;
};

// Runs `service` on a deep stack, and ends the process when that ends or the parent goes away.
// `name` is for lists of processes. Returns only if no Child started this process.
void serve_parent(const char* name, const Service& service);

// Ends a child at once, whatever its other threads are doing.
[[noreturn]] void end_child();

}  // namespace shadestep::system

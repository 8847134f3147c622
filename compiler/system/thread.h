// Threads with a stack that is deep enough for any shader within the limits, whatever `ulimit -s`
// says. Only the pages that are touched take memory.

#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace shadestep::system {

constexpr size_t compiler_stack_bytes = size_t{32} << 20U;
// SPIRV-Cross, glslang and drivers recurse once for each block of a function.
constexpr size_t library_stack_bytes = size_t{256} << 20U;

// Destroying it waits for the work to end.
class Thread {
 public:
  // Throws std::system_error. `work` must not throw.
  explicit Thread(std::function<void()> work, size_t stack_bytes = compiler_stack_bytes);
  ~Thread();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Runs `work` on such a thread and waits for it. What it throws is thrown here.
void run_on_deep_stack(const std::function<void()>& work);

// Makes the calling thread, and the processes that it starts, this much nicer than the process.
void lower_thread_priority(int niceness);

}  // namespace shadestep::system

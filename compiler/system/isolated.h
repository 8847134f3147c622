// Runs a function where it can be stopped: in a copy of this process, on a deep stack. If it
// crashes, loops or eats memory, the caller is told so and carries on. Any thread may call it.

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "compiler/system/channel.h"

namespace shadestep::system {

struct Allowance {
  double seconds = 0;  // Of the processor's time, so a busy machine changes nothing.
  uint64_t bytes = 0;  // Beyond what the process has already.
};

enum class Ending : uint8_t { returned, out_of_time, out_of_memory, crashed, not_started };

struct Isolated {
  Ending ending = Ending::returned;
  std::string bytes;  // What the function returned, or else the cause, if more is known.
};

// Nothing that `work` changes is seen here. Child says what it may not do.
Isolated run_isolated(const std::function<std::string()>& work, const Allowance& allowance);

// While this lives, `cancellation` ends the thread's calls of `run_isolated`, however deep in other
// code they are: each kills its child, and throws Interruption::cancelled.
class CancellationScope {
 public:
  explicit CancellationScope(const Cancellation& cancellation);
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;
  ~CancellationScope();

 private:
  const Cancellation* outer_;
};

// That of the thread's innermost scope, if it has one.
const Cancellation* current_cancellation();

}  // namespace shadestep::system

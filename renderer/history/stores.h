// Which of a call's invocations store to an address.

#pragma once

#include <map>
#include <tuple>

#include "renderer/history/reruns.h"
#include "renderer/history/touch.h"

namespace shadestep::history {

// It keeps the code that it instruments, for the same shader in other calls and frames.
class StoreFinder {
 public:
  // Gives the touch its storers, if its call has any at its address. Throws a Failure.
  void find(Reruns& reruns, CallTouch& touch);

 private:
  struct Watching {
    StepCode code;
    std::vector<Span> sites;
  };

  const Watching& watching(const CallTouch& touch, const trace::DebugTarget& target,
                           BindingPoint variable);

  std::map<std::tuple<std::shared_ptr<const Plan>, Stage, uint32_t, uint32_t>, Watching> made_;
};

}  // namespace shadestep::history

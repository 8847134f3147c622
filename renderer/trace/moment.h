// The state of an invocation at one event, replayed from its recording. Nothing is computed here:
// every value is one that the device logged.

#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "renderer/trace/event_log.h"

namespace shadestep::trace {

struct Watched {
  Node declaration;
  Datum value;            // For a pointer, what it points to. No words where that is not followed.
  Datum before;           // Its value one stop earlier. No type if it did not exist.
  std::string points_to;  // The variable, for a pointer.
};

struct OpenLoop {
  Node loop;
  uint32_t iteration = 0;  // From 1.
};

struct StackFrame {
  Function function;
  uint32_t event = 0;              // Where it stands; for a caller, the call.
  std::vector<Watched> variables;  // Parameters, then the locals that are in scope.
  std::vector<OpenLoop> loops;     // Outermost first.
  // The latest event of each expression that this call has evaluated; inside a loop, in the
  // latest iteration.
  std::unordered_map<Node, uint32_t> evaluated;
  // The same for each statement and declaration, to show beside the code.
  std::unordered_map<Node, uint32_t> executed;
};

struct Moment {
  std::vector<StackFrame> frames;  // The entry point first.
  std::vector<Watched> privates;
};

Moment moment_at(const EventLog& recording, uint32_t event);

// The value that an expression or a declaration last had in a frame, if it is known.
std::optional<Datum> value_of(const EventLog& recording, const Moment& moment, size_t frame,
                              Node node);

}  // namespace shadestep::trace

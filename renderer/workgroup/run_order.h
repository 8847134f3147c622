// Tells which of two things an invocation did first, from their laps and their places alone.
//
// A lap begins with each call and each loop iteration. Until the next one, an invocation only moves
// forward through a function, and returns to callers, which the module lists later.

#pragma once

#include <compare>
#include <unordered_map>

#include "renderer/trace/event_log.h"

namespace shadestep::workgroup {

struct Instant {
  uint32_t laps = 0;
  uint32_t rank = 0;

  auto operator<=>(const Instant&) const = default;
};

class RunOrder {
 public:
  explicit RunOrder(const Program& program);

  // As the node begins. One of another check of the same text is known by its span.
  Instant at(uint32_t laps, Node node) const;
  // As the statement of a stop begins, in a recording of the same program.
  Instant at(const trace::EventLog& recording, size_t position) const;

 private:
  void add(Node node);

  std::unordered_map<Node, uint32_t> ranks_;
};

}  // namespace shadestep::workgroup

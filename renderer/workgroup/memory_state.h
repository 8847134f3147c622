// Workgroup memory at the end of one phase, replayed from its log. Every value is one that the
// device listed.

#pragma once

#include <array>
#include <string>
#include <vector>

#include "renderer/trace/datum.h"
#include "renderer/workgroup/memory_log.h"

namespace shadestep::workgroup {

// It points into the log.
struct ScalarState {
  uint32_t word = 0;
  const WriteRecord* write = nullptr;  // The one that gave it. None if nobody has written it.
  uint32_t phase = 0;                  // Of that write.
};

struct MemoryCell {
  Type type;  // A scalar or a vector. An atomic has its integer's.
  std::vector<ScalarState> now;
  std::vector<ScalarState> before;     // At the end of the phase before.
  ScalarState latest;                  // The one of `now` that was written last.
  uint32_t writes = 0;                 // In this phase.
  const WriteRecord* rival = nullptr;  // Another invocation's, in the same phase as `latest`.

  // It has another value than before, or its first.
  bool is_changed() const;
  // Of `now` or `before`. It has no words where nobody wrote.
  trace::Datum part(const ScalarState& scalar) const;
};

class MemoryState {
 public:
  // At the end of that phase. The log must outlive it.
  MemoryState(const MemoryLog& log, uint32_t phase);

  uint32_t phase() const { return phase_; }
  void go_to(uint32_t phase);
  MemoryCell cell(const MemoryField& field, uint32_t index) const;

 private:
  void replay();
  void settle_atomics();

  const MemoryLog* log_;
  uint32_t phase_ = 0;
  std::vector<ScalarState> now_;
  std::vector<ScalarState> before_;
  std::vector<uint32_t> writes_;
  std::vector<const WriteRecord*> rivals_;
};

}  // namespace shadestep::workgroup

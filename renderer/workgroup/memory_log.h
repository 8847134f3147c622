// What one workgroup wrote to its memory, as the device listed it. Barriers divide that into
// phases: phase 0 ends at the first barrier, and the last one at the end of the shader.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/source.h"
#include "renderer/workgroup/fields.h"
#include "renderer/workgroup/group.h"
#include "renderer/workgroup/run_order.h"

namespace shadestep::workgroup {

// Writes of up to four scalars, and arrivals at a barrier. Each takes 32 bytes.
constexpr uint32_t most_memory_records = 1U << 20U;

// What all logs of one instrumented step share.
struct ListedStep {
  std::shared_ptr<const Source> source;
  ListedWrites listed;
  RunOrder order;
};

struct MemoryPhase {
  std::vector<WriteRecord> writes;  // In the device's order.
  BuiltinCall barrier;              // None at the end of the shader.
  std::vector<uint32_t> laps;       // Of each member, as it came to the barrier.
};

struct MemoryLog {
  std::shared_ptr<const ListedStep> step;
  TracedGroup group;
  std::vector<MemoryField> fields;
  std::vector<MemoryPhase> phases;  // Only whole ones.
  std::string cut_short;            // Why the last phases are missing. Empty if none is.
  std::vector<std::string> notes;
  std::optional<Failure> fault;

  uint32_t barrier_count() const;
  Node node_of(const WriteRecord& write) const { return step->listed.sites[write.site]; }
  // How many barriers a member had passed by then. That is past the phases if they end before it.
  uint32_t phase_at(uint32_t member, Instant instant) const;
};

class MemoryRecorder {
 public:
  static Outcome<MemoryRecorder> make(const trace::DebugTarget& target);

  // `target` has the same plan and step, but may have other inputs.
  Outcome<MemoryLog> record(const trace::DebugTarget& target, const TracedGroup& group,
                            uint32_t most_records = most_memory_records) const;

 private:
  std::shared_ptr<const ListedStep> step_;
  StepCode code_;
};

}  // namespace shadestep::workgroup

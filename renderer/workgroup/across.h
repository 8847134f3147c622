// One variable in every invocation of a workgroup, at the moment at which one of them stands.

#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/instrument/workgroup_values.h"
#include "renderer/trace/moment.h"
#include "renderer/workgroup/group.h"

namespace shadestep::workgroup {

// A moment in terms that hold for any invocation.
struct Standpoint {
  StopPoint stop;
  std::unordered_map<Node, uint32_t> way;  // As KeptVariable::forks takes them.

  bool operator==(const Standpoint&) const = default;
};

Standpoint standpoint_of(const trace::EventLog& recording, const trace::Moment& moment);
// The position of an invocation's nth visit to a stop, counted from 1.
std::optional<size_t> find_visit(const trace::EventLog& recording, StopPoint stop, uint32_t visit);

// Those of one call that can be compared across invocations, then the private ones. Of a caller,
// one that the call can change through a pointer is left out: it is seen through that pointer.
std::vector<trace::Watched> variables_to_compare(const trace::EventLog& recording,
                                                 const trace::Moment& moment, size_t frame);

bool is_private(const trace::Watched& variable);

struct MemberValue {
  std::optional<trace::Datum> value;  // None if it was never at that moment.
  uint32_t visit = 0;
  uint32_t subgroup = 0;  // Numbered by their first members.
};

struct ValuesAcross {
  Program program;  // It owns the types.
  TracedGroup group;
  std::string name;
  Type type;
  std::vector<MemberValue> members;
  bool has_subgroups = false;  // Whether the device says which members share one.
  std::vector<std::string> notes;
  std::optional<Failure> fault;

  // Those of the workgroup, or of this member's subgroup.
  std::vector<uint32_t> around(uint32_t member, bool only_subgroup) const;
  // What to say if a trace, which is another run, has another value for the member. Else empty.
  std::string disagreement(uint32_t member, const trace::Datum& traced) const;
};

class VariableRecorder {
 public:
  // `declaration` is of `target.program()`.
  static Outcome<VariableRecorder> make(const trace::DebugTarget& target, Node declaration);

  // `target` has the same plan and step, but may have other inputs.
  Outcome<ValuesAcross> record(const trace::DebugTarget& target, const TracedGroup& group,
                               const Standpoint& standpoint) const;

 private:
  std::string name_;
  KeptVariable kept_;
  bool has_subgroups_ = false;
  StepCode code_;
};

}  // namespace shadestep::workgroup

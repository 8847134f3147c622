// One workgroup of a dispatch, and running it for a report. Its invocations are its members, and
// are numbered by their local index.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/instrument/members.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::workgroup {

struct TracedGroup {
  trace::Invocation id{};
  trace::Invocation size{1, 1, 1};

  // The one that has the invocation with this global id.
  static TracedGroup around(const trace::DebugTarget& target, const trace::Invocation& global);

  uint32_t count() const { return size[0] * size[1] * size[2]; }
  trace::Invocation local_id(uint32_t member) const;
  trace::Invocation global_id(uint32_t member) const;
  std::optional<uint32_t> member_of(const trace::Invocation& global) const;
  MemberHeader header() const { return {.first = global_id(0), .size = size}; }

  // `workgroup 2, 0, 0`.
  std::string name() const;
  // The local id, along the axes that the workgroup has: `7`, or `3,4`.
  std::string member_name(uint32_t member) const;

  bool operator==(const TracedGroup&) const = default;
};

struct GroupReport {
  std::vector<uint32_t> words;
  std::optional<Failure> fault;  // A loop was stopped.
  std::string caveat;            // What to know, if the order of workgroups can show in the values.
};

// Fails unless the stage is a compute stage, and the dispatch has such a workgroup.
std::optional<Failure> check_group(const trace::DebugTarget& target, const TracedGroup& group);

// WGSL lets workgroups run in any order, so this one runs first and no other is needed. That is the
// same each time. Only if it then waits for the others does the whole dispatch run.
Outcome<GroupReport> run_group(const trace::DebugTarget& target, StepCode code,
                               const TracedGroup& group, const std::vector<uint32_t>& report);

}  // namespace shadestep::workgroup

// The Workgroup pane's runs on the device. They happen on a worker.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer/workgroup/across.h"
#include "renderer/workgroup/race_picture.h"
#include "ui/debugger/debug_work.h"

namespace shadestep::ui {

// A variable where the traced invocation stands.
struct VariableQuestion {
  Node declaration;
  workgroup::Standpoint standpoint;
  std::string moment;   // In words.
  trace::Datum traced;  // What the trace has.

  bool operator==(const VariableQuestion&) const = default;
};

struct WorkgroupRequest {
  DebuggedStep subject;
  trace::Invocation at{};
  bool memory = false;
  std::optional<VariableQuestion> variable;
  std::shared_ptr<const hazards::Hazard> race;

  bool operator==(const WorkgroupRequest&) const = default;
};

// It has what the request asked for, unless that failed.
struct WorkgroupAnswer {
  WorkgroupRequest request;
  std::shared_ptr<const workgroup::MemoryLog> memory;
  std::shared_ptr<const workgroup::ValuesAcross> values;
  std::optional<workgroup::RacePicture> race;
  std::optional<Failure> failure;
};

// Keeps its instrumented steps for as long as only the moment, the workgroup or the inputs change.
class WorkgroupWork {
 public:
  WorkgroupAnswer answer(const WorkgroupRequest& request);

 private:
  Outcome<std::shared_ptr<const workgroup::MemoryLog>> memory_of(
      const DebuggedStep& subject, const workgroup::TracedGroup& group);
  Outcome<workgroup::ValuesAcross> values_of(const WorkgroupRequest& request);

  DebuggedStep memory_subject_;
  std::optional<workgroup::MemoryRecorder> memory_recorder_;
  std::shared_ptr<const workgroup::MemoryLog> memory_;
  DebuggedStep variable_subject_;
  Node variable_;
  std::optional<workgroup::VariableRecorder> variable_recorder_;
  WorkgroupAnswer last_;
};

}  // namespace shadestep::ui

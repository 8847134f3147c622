#include "ui/workgroup/workgroup_work.h"

#include "compiler/source/needed.h"

namespace shadestep::ui {

using workgroup::MemoryLog;
using workgroup::TracedGroup;

Outcome<std::shared_ptr<const MemoryLog>> WorkgroupWork::memory_of(const DebuggedStep& subject,
                                                                   const TracedGroup& group) {
  if (memory_ && memory_subject_ == subject && memory_->group == group) {
    return memory_;
  }
  memory_.reset();
  if (!memory_recorder_ || !memory_subject_.has_same_code(subject)) {
    Outcome<workgroup::MemoryRecorder> made = workgroup::MemoryRecorder::make(subject.target());
    if (!made) {
      return made.failure();
    }
    memory_recorder_ = *std::move(made);
  }
  memory_subject_ = subject;
  Outcome<MemoryLog> log = memory_recorder_->record(subject.target(), group);
  if (!log) {
    return log.failure();
  }
  return memory_ = std::make_shared<const MemoryLog>(*std::move(log));
}

Outcome<workgroup::ValuesAcross> WorkgroupWork::values_of(const WorkgroupRequest& request) {
  const trace::DebugTarget target = request.subject.target();
  const Node declaration = request.variable->declaration;
  if (!variable_recorder_ || variable_ != declaration ||
      !variable_subject_.has_same_code(request.subject)) {
    Outcome<workgroup::VariableRecorder> made =
        workgroup::VariableRecorder::make(target, declaration);
    if (!made) {
      return made.failure();
    }
    variable_recorder_ = *std::move(made);
    variable_ = declaration;
    variable_subject_ = request.subject;
  }
  return variable_recorder_->record(target, TracedGroup::around(target, request.at),
                                    request.variable->standpoint);
}

WorkgroupAnswer WorkgroupWork::answer(const WorkgroupRequest& request) {
  WorkgroupAnswer answer{request};
  try {
    if (last_.race && last_.request.race == request.race &&
        last_.request.subject == request.subject) {
      answer.race = last_.race;
    } else if (request.race) {
      DebuggedStep source = request.subject;
      source.step = 0;
      answer.race = needed(workgroup::picture_race(
          source.target(), *request.race,
          [&](const TracedGroup& group) { return memory_of(source, group); }));
    }
    if (request.memory) {
      answer.memory = needed(
          memory_of(request.subject, TracedGroup::around(request.subject.target(), request.at)));
    }
    if (request.variable) {
      answer.values = std::make_shared<const workgroup::ValuesAcross>(needed(values_of(request)));
    }
  } catch (const Failure& failure) {
    answer.failure = failure;
  }
  return last_ = answer;
}

}  // namespace shadestep::ui

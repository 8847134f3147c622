// The job that runs one step as its target's machine would, if lowering stopped there.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "compiler/source/out_of_line.h"
#include "renderer/inputs/inputs.h"
#include "renderer/job/device_info.h"
#include "renderer/plan/binding.h"
#include "renderer/plan/plan.h"

namespace shadestep {

// A writable storage buffer that a transformed program declares.
struct ExtraBuffer {
  BindingPoint point;  // From free_binding.
  Blob bytes;
};

struct JobOptions {
  DiscardMode discard = DiscardMode::kill;
  // Gives the program to write in place of a stage's step. It sees generated stages too, and may
  // throw a CompileError.
  std::function<Program(const PlannedStage&, const Program&)> transform;
  std::vector<ExtraBuffer> extra_buffers;
  // Binaries from another compiler, which run unguarded in place of ours.
  std::map<Stage, StageCode> foreign;
  // Without guards the code is as the user would ship it, and may hang or crash a device.
  bool guarded = true;
};

// One stage as SPIR-V, with the places that its guards can report.
struct WrittenStage {
  StageCode code;
  std::optional<BindingPoint> status;
  Blob first_status;  // What that buffer holds before a run.
  std::vector<Span> loops;
  std::vector<Span> indices;
  uint32_t loop_budget = 0;
  uint32_t subgroup_size = 0;
  bool driver_allows_more = false;  // Whether `loop_budget` could be raised.
};

// The part of a job that does not depend on the inputs. Keep it to run a step frame after frame.
struct StepCode {
  size_t step = 0;                   // One that has a way to run.
  std::vector<WrittenStage> stages;  // One for each of the plan's.
};

struct StepJob {
  SHADESTEP_DECLARE_VALUE(StepJob);

  Job job;
  StepCode code;
  // Indices into the job's buffers. Those after the inputs' own are not the user's.
  std::vector<uint32_t> extra_buffers;
  std::vector<std::optional<uint32_t>> status_buffers;  // One for each of the plan's stages.
  // The draw's scissor, if its attachments are to be read back only there.
  std::optional<Area> only;
  std::optional<std::array<uint32_t, 3>> traced;  // As in a Residence.
};

// The nth binding that neither the pipeline nor its guards use.
BindingPoint free_binding(const Plan& plan, uint32_t nth = 0);

Outcome<StepCode> write_step(const Plan& plan, size_t step, const DeviceInfo& device,
                             const JobOptions& options = {});
// A generated fragment stage is left out of a draw that has no colour target.
bool runs_stage(const JobCall& call, const PlannedStage& stage);
// Gives one of a job's calls its code at a step: binaries, host values, the target's counting of
// vertices, and a new status buffer for each stage that it runs, which it returns as
// StepJob::status_buffers has them. An indirect draw keeps its first vertex and instance.
std::vector<std::optional<uint32_t>> add_code(Job& job, size_t index, const Plan& plan,
                                              const StepCode& code);
// bind_inputs, then add_code for each call.
StepJob make_job(const Plan& plan, const Inputs& inputs, const StepCode& code,
                 std::span<const ExtraBuffer> extra_buffers = {});

}  // namespace shadestep

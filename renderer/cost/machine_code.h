// What a GPU's driver makes of a step. It is given the shader as the user would ship it, with none
// of the guards that our own runs have, in the pipeline of the call that runs it.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "renderer/cost/gpus.h"
#include "renderer/frame/frame.h"
#include "renderer/job/executable.h"
#include "renderer/plan/machine_steps.h"

namespace shadestep::cost {

// One call, with no code yet.
struct CallPipeline {
  std::shared_ptr<const Plan> plan;
  Job job;
  DiscardMode discard = DiscardMode::kill;

  // What its resources hold makes no difference.
  bool operator==(const CallPipeline& other) const;
};

// It fails if there is no such call.
Outcome<CallPipeline> pipeline_of(const Frame& frame, std::optional<uint32_t> call,
                                  DiscardMode discard);

// Of one stage.
struct MachineCode {
  Executable executable;
  // None where the driver does not say. On AMD's GPUs these are the vector registers.
  std::optional<uint32_t> instructions;
  std::optional<uint32_t> registers;
};

// Knows the names that drivers have for those two figures.
Outcome<MachineCode> read_machine_code(std::vector<Executable> executables, Stage stage);
// Of the chosen entry point.
Outcome<MachineCode> compile_step(const OpenGpu& gpu, const CallPipeline& pipeline, size_t step,
                                  bool listings, double timeout_seconds);
// With its listings, for the driver's own steps.
Outcome<MachineCode> compile_last_step(const Outcome<OpenGpu>& gpu,
                                       const Outcome<CallPipeline>& pipeline,
                                       double timeout_seconds);
// It fails, with the reason, where the driver shows no such form.
Outcome<DriverListing> listing_in(const MachineCode& code, MachineForm form, const GpuName& gpu);

}  // namespace shadestep::cost

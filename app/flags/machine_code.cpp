#include "app/flags/machine_code.h"

#include "app/flags/scene_flags.h"
#include "renderer/cost/machine_code.h"

namespace shadestep {
namespace {

struct DriversWork {
  ExitStatus status = ExitStatus::success;  // If it is not, the cause has been reported.
  cost::MachineCode code;
  cost::GpuName gpu;
};

// Nothing runs, so a GPU's compiler is all that it needs.
DriversWork ask_driver(const Arguments& arguments) {
  Project project;
  if (const ExitStatus status = open_project(arguments, project).status;
      status != ExitStatus::success) {
    return {status};
  }
  const Machine machine = needed(read_machine(arguments));
  const Outcome<cost::OpenGpu> gpu = cost::open_gpu(machine, project.runner());
  const Outcome<cost::MachineCode> code =
      project.setup().lowered && project.plan().failure
          ? *project.plan().failure
          : compile_last_step(gpu,
                              cost::pipeline_of(*project.frame(), project.selected_call(),
                                                project.setup().discard),
                              machine.timeout);
  return code ? DriversWork{.code = *code, .gpu = gpu->gpu}
              : DriversWork{report(project, code.failure())};
}

}  // namespace

ExitStatus add_driver_steps(const Arguments& arguments, LoweredShader& shader) {
  const DriversWork work = ask_driver(arguments);
  if (work.status != ExitStatus::success) {
    return work.status;
  }
  add_machine_steps(shader.steps);
  for (Step& step : shader.steps) {
    if (const std::optional<MachineForm> form = machine_form(step.name)) {
      const Outcome<DriverListing> listing = listing_in(work.code, *form, work.gpu);
      step.print = [text = listing ? listing->text : listing.failure().message() + "\n"](
                       const SpirvModule&, Target) { return Outcome(TargetText{text}); };
    }
  }
  return ExitStatus::success;
}

ExitStatus write_machine_code(const Arguments& arguments) {
  const DriversWork work = ask_driver(arguments);
  if (work.status != ExitStatus::success) {
    return work.status;
  }
  const MachineForm form =
      machine_form(arguments.value("--until").value_or("")).value_or(MachineForm::assembly);
  return write_result(arguments.output(), needed(listing_in(work.code, form, work.gpu)).text);
}

}  // namespace shadestep

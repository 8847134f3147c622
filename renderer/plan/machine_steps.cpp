#include "renderer/plan/machine_steps.h"

#include <algorithm>

namespace shadestep {

std::optional<MachineForm> machine_form(std::string_view step) {
  const auto found = std::ranges::find(machine_step_names, step);
  return found == machine_step_names.end()
             ? std::nullopt
             : std::optional(static_cast<MachineForm>(found - machine_step_names.begin()));
}

void add_machine_steps(std::vector<Step>& steps) {
  constexpr std::array<std::string_view, machine_step_names.size()> explanations{
      "The driver reads the SPIR-V into a form of its own, which in Mesa is NIR. It inlines every "
      "function, splits vectors into scalars, optimises, and works out which values are the same "
      "in all lanes.",
      "The driver's back end, which for AMD is ACO, has chosen the GPU's instructions. A branch on "
      "which lanes can disagree has become a change of the mask `exec`. Values have no registers "
      "yet.",
      "What the GPU runs, with its registers allocated and its waits put in. Each instruction runs "
      "once for a whole subgroup, whose lanes are the invocations. Point at a kind of instruction "
      "to see what it is."};
  for (size_t i = 0; i < explanations.size(); ++i) {
    add_step(steps, {.name = std::string(machine_step_names[i]),
                     .explanation = explanations[i],
                     .form = StepForm::listing,
                     .group = StepGroup::machine,
                     .print = [](const SpirvModule&, Target) -> Outcome<TargetText> {
                       return Failure(FailureKind::usage,
                                      "a driver needs a whole pipeline to write this step");
                     }});
  }
}

}  // namespace shadestep

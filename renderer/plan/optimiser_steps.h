// The SPIR-V optimiser's passes in the list of steps.

#pragma once

#include "renderer/plan/plan.h"

namespace shadestep {

// If `options.skip` names a step of the optimiser that there is not.
std::optional<Failure> check_optimiser_switches(const LoweringOptions& options);
// After the SPIR-V step. Nothing is optimised until a step's binary is asked for.
void add_optimiser_steps(std::vector<Step>& steps, const LoweringOptions& options);
// Runs them on each stage, to find out which change something, by how much, and which fail.
void settle_optimiser_steps(Plan& plan);

EditCount count_instruction_edits(const SpirvModule& before, const SpirvModule& after);

// The loops of a stage that unrolling has wholly removed by a step.
std::vector<Node> unrolled_loops(const Plan& plan, const PlannedStage& stage, const Step& step);

}  // namespace shadestep

#include "renderer/plan/optimiser_steps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/optimiser/instruction_diff.h"
#include "compiler/optimiser/optimiser.h"
#include "compiler/spirv/binary.h"

namespace shadestep {
namespace {

using LoopCopies = std::unordered_map<Node, uint32_t>;

// Inlining may have made several of each.
LoopCopies copies_of_loops(const SpirvModule& module) {
  const std::vector<spirv::Instruction> instructions = spirv::instructions_of(module.words);
  LoopCopies copies;
  for (size_t at = 0; at < instructions.size(); ++at) {
    if (instructions[at].op() == spv::OpLoopMerge) {
      ++copies[module.origins[at]];
    }
  }
  return copies;
}

void settle_stage(Plan& plan, const PlannedStage& stage) {
  const size_t tree = plan.steps.back().tree;
  Outcome<SpirvModule> module = write_spirv(stage.at(tree).program, stage.lowering.options);
  for (Step& step : plan.steps) {
    if (!step.optimises()) {
      continue;
    }
    Outcome<SpirvModule> next = module ? step.way_to_run->rebuild(*module) : module;
    step.failed |= !next;
    const bool differs = !next || next->words != module->words;
    step.changed |= differs;
    if (next && differs && &stage == &plan.stage_to_show(tree)) {
      step.edits = count_instruction_edits(*module, *next);
    }
    module = std::move(next);
  }
}

}  // namespace

std::optional<Failure> check_optimiser_switches(const LoweringOptions& options) {
  for (const std::string& name : options.skip) {
    if (names_optimiser_step(name) && find_optimiser_pass(name) == nullptr) {
      std::vector<std::string_view> known;
      std::ranges::transform(optimiser_passes(), std::back_inserter(known), &Pass::name);
      return Failure(FailureKind::usage,
                     fmt::format("no pass is named '{}'; the optimiser's are {}", name,
                                 fmt::join(known, ", ")));
    }
  }
  return std::nullopt;
}

void add_optimiser_steps(std::vector<Step>& steps, const LoweringOptions& options) {
  for (const OptimiserPass& pass : optimiser_passes()) {
    Step step{.name = std::string(pass.name),
              .explanation = pass.explanation,
              .form = StepForm::spirv,
              .group = StepGroup::optimiser,
              .print = [](const SpirvModule& module, Target) { return disassemble(module); },
              .pass = &pass};
    if (std::ranges::count(options.skip, pass.name) == 0) {
      step.way_to_run = {pass.name, "The optimiser should have left the output as it was.",
                         Optimiser(pass)};
    }
    add_step(steps, std::move(step));
  }
}

void settle_optimiser_steps(Plan& plan) {
  if (std::ranges::none_of(plan.steps, &Step::optimises)) {
    return;
  }
  for (const PlannedStage& stage : plan.stages) {
    if (stage.origin != StageOrigin::generated) {
      settle_stage(plan, stage);
    }
  }
}

EditCount count_instruction_edits(const SpirvModule& before, const SpirvModule& after) {
  EditCount count;
  for (const DiffRow& row : match_instructions(before, after)) {
    count.added += row.changed && row.after ? 1 : 0;
    count.removed += row.changed && row.before ? 1 : 0;
  }
  return count;
}

std::vector<Node> unrolled_loops(const Plan& plan, const PlannedStage& stage, const Step& step) {
  const std::span<const Step> so_far = std::span(plan.steps).first(step.run + 1);
  const auto unrolling = std::ranges::find_if(so_far, [](const Step& each) {
    return each.optimises() && each.changed &&
           find_optimiser_pass(each.name)->preparation == Preparation::choose_loops;
  });
  if (unrolling == so_far.end() || stage.origin == StageOrigin::generated) {
    return {};
  }
  // A copy that went as dead code may be endless, and the guards' own stores may keep it alive.
  LoopCopies most;
  LoopCopies before;
  LoopCopies after;
  Outcome<SpirvModule> module = write_spirv(stage.at(step.tree).program, stage.lowering.options);
  for (const Step& each : so_far.first(unrolling->run + 1)) {
    if (module && each.optimises()) {
      before = copies_of_loops(*module);
      for (const auto& [loop, copies] : before) {
        most[loop] = std::max(most[loop], copies);
      }
      module = each.way_to_run->rebuild(*module);
    }
  }
  std::vector<Node> loops;
  if (module) {
    after = copies_of_loops(*module);
    for (const auto& [loop, copies] : before) {
      if (copies == most[loop] && !after.contains(loop)) {
        loops.push_back(loop);
      }
    }
  }
  return loops;
}

}  // namespace shadestep

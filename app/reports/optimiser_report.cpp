#include "app/reports/optimiser_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/reports/link_report.h"
#include "compiler/spirv/binary.h"
#include "renderer/plan/optimiser_steps.h"

namespace shadestep {
namespace {

size_t instructions_in_functions(const SpirvModule& module) {
  const std::vector<spirv::Instruction> all = spirv::instructions_of(module.words);
  return static_cast<size_t>(all.end() -
                             std::ranges::find(all, spv::OpFunction, &spirv::Instruction::op));
}

}  // namespace

Outcome<std::vector<OptimisedStep>> optimised_steps(std::span<const Step> steps,
                                                    const SpirvModule& module, bool with_diffs) {
  std::vector<OptimisedStep> results;
  SpirvModule before = module;
  for (const Step& step : steps) {
    if (!step.optimises()) {
      continue;
    }
    if (results.empty()) {
      results.push_back({.step = &*std::ranges::find(steps, StepForm::spirv, &Step::form),
                         .instructions = instructions_in_functions(module)});
    }
    Outcome<SpirvModule> after = step.way_to_run->rebuild(before);
    if (!after) {
      return after.failure();
    }
    const bool changed = after->words != before.words;
    OptimisedStep& result = results.emplace_back(OptimisedStep{
        &step, changed, changed ? count_instruction_edits(before, *after) : EditCount{},
        instructions_in_functions(*after)});
    if (changed && with_diffs) {
      Outcome<InstructionDiff> diff =
          diff_instructions(before, *after, *find_optimiser_pass(step.name));
      if (!diff) {
        return diff.failure();
      }
      result.diff = *std::move(diff);
    }
    before = *std::move(after);
  }
  return results;
}

std::string optimised_text(const OptimisedStep& optimised) {
  const Step& step = *optimised.step;
  if (!optimised.changed) {
    return fmt::format("  {:<30} idle\n", step.name);
  }
  return fmt::format("  {:<30} {:<10} {}\n", step.name,
                     fmt::format("+{} -{}", optimised.count.added, optimised.count.removed),
                     step.pass->summary);
}

Json optimised_json(const OptimisedStep& optimised, const Source& source) {
  Json row{{"pass", optimised.step->name},           {"changed", optimised.changed},
           {"instructions", optimised.instructions}, {"added", optimised.count.added},
           {"removed", optimised.count.removed},     {"edits", Json::array()}};
  if (optimised.changed) {
    row["spirv"] = optimised.diff.after.text;
  }
  for (const InstructionEdit& edit : optimised.diff.edits) {
    Json& each = row["edits"].emplace_back(Json{{"kind", spelling(edit.kind)}});
    add_line(each, source, edit.origin ? edit.origin.span() : Span{});
    each["why"] = edit.why;
  }
  return row;
}

}  // namespace shadestep

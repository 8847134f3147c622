#include "renderer/plan/steps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/link/link.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/text/glslang.h"
#include "compiler/text/spirv_edits.h"
#include "renderer/plan/optimiser_steps.h"

namespace shadestep {
namespace {

Step source_step() {
  return {.name = "source",
          .explanation =
              "The shader before any pass. Every step is a whole program, which runs as the "
              "target's machine would run it if lowering stopped there.",
          .way_to_run = WayToRun{"source"}};
}

Step pass_step(const Pass& pass) {
  return {.name = std::string(pass.name), .explanation = pass.explanation, .pass = &pass};
}

Step spirv_step() {
  return {
      .name = "SPIR-V",
      .explanation =
          "The last step as SPIR-V, which is what the device runs. Expressions become "
          "instructions that each set one value, and statements become blocks that end in a jump.",
      .form = StepForm::spirv,
      .print = [](const SpirvModule& module, Target) { return explained_spirv(module); }};
}

Step language_step(Target target) {
  return {.name = std::string(rules_of(target).language),
          .explanation =
              "SPIRV-Cross turns the SPIR-V into this text. It is shown but not run: the picture "
              "is of the SPIR-V, under this target's rules.",
          .form = StepForm::text,
          .print = target_text};
}

Step compiled_glsl_step() {
  Step step = language_step(Target::glsl);
  step.explanation =
      "SPIRV-Cross turns the SPIR-V into this GLSL. glslang compiles it again, and the picture is "
      "of that binary, so another compiler checks the lowering.";
  step.way_to_run = {"glslang", "The GLSL should do the same as the step that it was written from.",
                     recompile_with_glslang};
  step.changed = true;
  return step;
}

void add_language(std::vector<Step>& steps, Target target, bool may_run) {
  if (target != Target::vulkan) {
    add_step(steps,
             target == Target::glsl && may_run ? compiled_glsl_step() : language_step(target));
  }
}

// For a list that stops early: what its last step is written as.
void add_outputs(std::vector<Step>& steps, Target target) {
  if (!steps.back().is_output()) {
    add_step(steps, spirv_step());
  }
  if (steps.back().form == StepForm::spirv) {
    add_language(steps, target, false);
  }
}

// Where a pass falls in an order. One that is not in it comes last.
size_t rank_of(const Pass* pass, std::span<const Pass* const> order) {
  return static_cast<size_t>(std::ranges::find(order, pass) - order.begin());
}

bool is_foreign(const Pass* pass, Target target) {
  return entry_of(pass) != nullptr && !entry_of(pass)->serves(target);
}

// A pass of the target, or of the user's, that is switched off keeps its place in the list.
void add_passes(std::vector<Step>& steps, const LoweringOptions& options,
                std::span<const Pass* const> passes) {
  const std::vector<const Pass*> all = passes_in_order(options);
  size_t next = 0;
  const auto add_skipped_before = [&](size_t rank) {
    for (; next < rank; ++next) {
      if (std::ranges::count(options.skip, all[next]->name) > 0 &&
          !is_foreign(all[next], options.target)) {
        add_step(steps, pass_step(*all[next]));
      }
    }
  };
  for (const Pass* pass : passes) {
    add_skipped_before(rank_of(pass, all));
    Step step = pass_step(*pass);
    step.way_to_run = {pass->name, pass->effect == Effect::restores
                                       ? "Without this pass, the target does not do what WGSL says."
                                       : "This pass should have left the output as it was."};
    step.foreign = is_foreign(pass, options.target);
    add_step(steps, std::move(step));
  }
  add_skipped_before(all.size());
}

Outcome<SpirvModule> rebuilt_by(std::span<const Step> steps, Outcome<SpirvModule> module) {
  for (const Step& step : steps) {
    if (module && step.way_to_run && step.way_to_run->rebuild) {
      module = step.way_to_run->rebuild(*module);
    }
  }
  return module;
}

}  // namespace

Step link_step(const Linked& linked) {
  Step step{.name = "link",
            .explanation =
                "A browser takes one text of standard WGSL, so a project's build puts that text "
                "together first. Linking brings in what is imported, keeps the branches that the "
                "definitions choose, and renames what would clash.",
            .form = StepForm::linked};
  for (const LinkEdit& edit : linked.edits) {
    step.edits.added += edit.kind != LinkEdit::Kind::dropped ? 1 : 0;
    step.edits.removed += edit.kind != LinkEdit::Kind::imported ? 1 : 0;
  }
  return step;
}

void add_step(std::vector<Step>& steps, Step step) {
  if (!steps.empty()) {
    step.tree = steps.back().tree + (step.applies_pass() ? 1 : 0);
    step.previous_run = steps.back().run;
    step.run = step.way_to_run ? steps.size() : steps.back().run;
  }
  steps.push_back(std::move(step));
}

Outcome<std::vector<Step>> list_steps(const LoweringOptions& options,
                                      std::span<const Pass* const> passes, const Linked* linked) {
  if (std::optional<Failure> failure = check_optimiser_switches(options)) {
    return *failure;
  }
  std::vector<Step> steps{source_step()};
  if (linked != nullptr && linked->wgsl && options.until != "source") {
    add_step(steps, link_step(*linked));
  }
  // A shader that needs no linking is its own result.
  if (options.until == "link") {
    add_outputs(steps, options.target);
    return steps;
  }
  add_passes(steps, options, passes);
  add_step(steps, spirv_step());
  if (options.optimise) {
    add_optimiser_steps(steps, options);
  }
  add_language(steps, options.target, true);
  if (options.until.empty()) {
    return steps;
  }
  std::vector<std::string_view> names;
  for (const Step& step : steps) {
    if (step.way_to_run && names.emplace_back(step.way_to_run->name) == options.until) {
      steps.resize(step.run + 1);
      add_outputs(steps, options.target);
      return steps;
    }
  }
  return Failure(FailureKind::usage,
                 fmt::format("target {} has no step '{}'; its steps are {}",
                             spelling(options.target), options.until, fmt::join(names, ", ")));
}

Outcome<std::vector<Step>> list_steps(const LoweringOptions& options) {
  LoweringOptions whole = options;
  whole.until.clear();
  const Outcome<std::vector<const Pass*>> passes = plan_pipeline(whole);
  return passes ? list_steps(options, *passes) : passes.failure();
}

Outcome<SpirvModule> binary_of(std::span<const Step> steps, const Step& step,
                               Outcome<SpirvModule> module) {
  size_t count = step.run + 1;
  while (steps[count - 1].form == StepForm::text) {
    --count;
  }
  return rebuilt_by(steps.first(count), std::move(module));
}

Outcome<SpirvModule> binary_to_run(std::span<const Step> steps, const Step& step,
                                   Outcome<SpirvModule> module) {
  return rebuilt_by(steps.first(step.run + 1), std::move(module));
}

Outcome<TargetText> print_step(std::span<const Step> steps, const Step& step,
                               Outcome<SpirvModule> module, Target target) {
  module =
      (step.form == StepForm::listing ? binary_to_run : binary_of)(steps, step, std::move(module));
  return module ? step.print(*module, target) : module.failure();
}

Step written_step(const Step& step, Target target, StepForm form) {
  Step written = written_step(step.tree, target, form);
  written.run = step.run;
  return written;
}

Step written_step(size_t tree, Target target, StepForm form) {
  Step step =
      form == StepForm::spirv || target == Target::vulkan ? spirv_step() : language_step(target);
  step.tree = tree;
  return step;
}

size_t nearest_step(std::span<const Step> steps, std::string_view name) {
  if (const auto found = std::ranges::find(steps, name, &Step::name); found != steps.end()) {
    return static_cast<size_t>(found - steps.begin());
  }
  const Pass* const wanted = find_pass(name);
  const std::vector<const Pass*> order = passes_in_order({});
  const auto later = std::ranges::find_if(steps, [&](const Step& step) {
    if (names_optimiser_step(name)) {
      return step.form == StepForm::text || step.form == StepForm::listing;
    }
    return wanted != nullptr && !step.is_source() && !step.is_link() && !step.is_own() &&
           rank_of(step.pass, order) > rank_of(wanted, order);
  });
  return static_cast<size_t>(later - steps.begin()) - 1;
}

}  // namespace shadestep

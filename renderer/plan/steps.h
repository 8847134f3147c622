// The one list of steps, from the user's files to the target's language. Commands, the window,
// lessons and pages all show and run what is in it, so a new kind of step is a new entry here.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/pipeline/lowering.h"
#include "compiler/text/target_text.h"

namespace shadestep {

struct Linked;

// What a step holds. `linked` is the source's tree again, shown as the text that linking made.
// `text` is in the target's language. A `listing` is plain lines, such as a driver's, and cannot
// run.
enum class StepForm : uint8_t { tree, linked, spirv, text, listing };

// Steps that cost too much to make at every keystroke. They are in the list only if the options ask
// for their group, which the window shows as one row until it is opened.
enum class StepGroup : uint8_t { none, optimiser, machine };

struct WayToRun {
  std::string_view name;        // In --until, reports and recordings.
  std::string_view if_changed;  // What it means if the output differs from the step before.
  // From the binary that the steps before it leave, to the one that runs. None leaves it as it is.
  std::function<Outcome<SpirvModule>(const SpirvModule&)> rebuild;
};

struct EditCount {
  uint32_t added = 0;  // A replacement counts as one of each.
  uint32_t removed = 0;
  uint32_t respelled = 0;  // Literals that are only written in another way. They count as neither.
};

struct Step {
  std::string name;
  std::string_view explanation;
  StepForm form = StepForm::tree;
  StepGroup group = StepGroup::none;
  // For a step that is no tree: its text, from the binary that `print_step` gives it. A device's
  // listing keeps what it needs, such as the runner or the finished text, in this function.
  std::function<Outcome<TargetText>(const SpirvModule&, Target)> print;
  std::optional<WayToRun> way_to_run;
  // One of ours, or one of the optimiser's, which has no `run`. Either has a switch.
  const Pass* pass = nullptr;
  bool foreign = false;  // The pass was added from another target.

  // In each stage's lowering, the tree that it holds or is written from.
  size_t tree = 0;
  // In the list, the step whose output it shows, and the one to compare that with. A step with no
  // way to run shows the output of the last that has one.
  size_t run = 0;
  std::optional<size_t> previous_run;

  bool changed = false;  // Whether any stage runs other code than at the step before.
  // The optimiser failed here or earlier, and its text and its run say why. Or it is an own pass,
  // the last in the list and with no way to run, and Plan::failure says why.
  bool failed = false;
  EditCount edits;  // Only in a plan from renderer/project.

  bool is_source() const { return form == StepForm::tree && pass == nullptr; }
  bool is_link() const { return form == StepForm::linked; }
  bool is_output() const { return form != StepForm::tree && !is_link(); }
  // Whether it makes a new tree.
  bool applies_pass() const { return form == StepForm::tree && pass != nullptr && way_to_run; }
  bool optimises() const { return group == StepGroup::optimiser && way_to_run; }
  // Whether it is a program of the user's.
  bool is_own() const { return pass != nullptr && pass->own != nullptr; }
  bool switched_off() const { return pass != nullptr && !way_to_run && !(is_own() && failed); }
  bool idle() const { return pass != nullptr && !changed; }
};

// The steps that these passes and options lead to, with `link` if the shader needed it. After
// `options.until`, only the steps that write its tree are left, and they do not run.
Outcome<std::vector<Step>> list_steps(const LoweringOptions& options,
                                      std::span<const Pass* const> passes,
                                      const Linked* linked = nullptr);
// The same with the target's passes.
Outcome<std::vector<Step>> list_steps(const LoweringOptions& options);
// For a shader that needed linking.
Step link_step(const Linked& linked);
// Adds a step to the end of a list, and gives it its place there.
void add_step(std::vector<Step>& steps, Step step);

// Takes `module`, which is a step's tree as SPIR-V, through the optimiser as far as that step. The
// result is what the step holds, or what its text is written from.
Outcome<SpirvModule> binary_of(std::span<const Step> steps, const Step& step,
                               Outcome<SpirvModule> module);
// The same, and then through any other compiler: what a device is given at that step.
Outcome<SpirvModule> binary_to_run(std::span<const Step> steps, const Step& step,
                                   Outcome<SpirvModule> module);
// The text of a step that is no tree, from `binary_of`, or for a listing from `binary_to_run`.
Outcome<TargetText> print_step(std::span<const Step> steps, const Step& step,
                               Outcome<SpirvModule> module, Target target);

// Any tree as SPIR-V, or as text in the target's language. It is in no list, and does not run.
Step written_step(size_t tree, Target target, StepForm form);
// The same for a step of a list, with all that the optimiser has done by then.
Step written_step(const Step& step, Target target, StepForm form);

// The step with this name, or else the last one that would come before it.
size_t nearest_step(std::span<const Step> steps, std::string_view name);

}  // namespace shadestep

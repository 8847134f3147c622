#include "ui/steps/compiling.h"

#include <algorithm>

namespace shadestep::ui {
namespace {

// An edit may have renamed the entry point that was chosen.
std::string entry_to_lower(const Program& program, const std::string& chosen) {
  const bool exists = std::ranges::any_of(
      program.entry_points(), [&](Function entry) { return program.name(entry) == chosen; });
  return exists ? chosen : default_entry(program);
}

Outcome<std::shared_ptr<const Lowered>> lower_as_asked(
    const std::shared_ptr<const CheckedText>& text, const CompileRequest& request) {
  LoweringOptions options = request.options;
  options.entry = entry_to_lower(text->checked.program, request.scene.entry);
  return lower_text(text, options, request.scene, *request.runner);
}

void prepare_view(Compiled& compiled, std::string_view name) {
  const Plan& plan = compiled.lowered->plan;
  compiled.prepared_tree = plan.steps[nearest_step(plan.steps, name)].tree;
  compiled.prepared_view = std::make_shared<StepView>(view_step(plan, *compiled.prepared_tree));
}

}  // namespace

bool CompileRequest::same_choices(const CompileRequest& other) const {
  return shader == other.shader && runner == other.runner && same_plan(scene, other.scene) &&
         options.skip == other.options.skip && options.with == other.options.with &&
         options.overrides == other.options.overrides;
}

Compiled Compiler::compile(const CompileRequest& request,
                           const std::function<bool()>& should_stop) {
  if (last_.shader != request.shader) {
    last_ = {.shader = request.shader};
  }
  if (!last_.text || last_.text->revision != request.revision) {
    last_.text = check_text(*request.source, request.scene, nullptr, request.revision);
  }
  last_.failure.reset();
  // While the text has errors, another target or entry point is tried on the last good text.
  const bool valid = last_.text->checked.valid;
  if (valid && should_stop()) {
    Compiled unfinished = last_;
    unfinished.abandoned = true;
    unfinished.failure = Failure(FailureKind::usage, "the lowering was cancelled");
    return unfinished;
  }
  if (valid || (last_.lowered && !request.same_choices(lowered_for_))) {
    const auto lowered = lower_as_asked(valid ? last_.text : last_.lowered->text, request);
    if (lowered) {
      last_.lowered = *lowered;
      lowered_for_ = request;
      prepare_view(last_, request.step);
    } else if (valid) {
      last_.failure = lowered.failure();
    }
  }
  return last_;
}

}  // namespace shadestep::ui

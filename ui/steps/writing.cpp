#include "ui/steps/writing.h"

namespace shadestep::ui {
namespace {

Outcome<TargetText> text_of(const WriteRequest& request) {
  const Plan& plan = request.lowered->plan;
  const Step& step = request.step;
  const PlannedStage& stage = plan.stage_to_show(step.tree);
  return print_step(plan.steps, step,
                    write_spirv(stage.at(step.tree).program, stage.lowering.options,
                                {.discard = request.discard}),
                    plan.target);
}

Language language_of(StepForm form) {
  return form == StepForm::spirv  ? Language::spirv
         : form == StepForm::text ? Language::c_family
                                  : Language::plain;
}

}  // namespace

Step output_at(const Step& step, Target target, bool spirv) {
  return written_step(step, target, spirv ? StepForm::spirv : StepForm::text);
}

OutputText write_output(const WriteRequest& request) {
  Outcome<TargetText> text = text_of(request);
  if (!text) {
    return {request, text.failure()};
  }
  OutputText written{.request = request,
                     .code = {std::move(text->text), language_of(request.step.form)},
                     .origins = std::move(text->lines),
                     .edits = std::move(text->edits)};
  written.origins.resize(written.code.line_count());
  const Plan& plan = request.lowered->plan;
  if (const Step& held = plan.steps[request.step.run]; held.optimises()) {
    Outcome<StepView> diff = view_optimiser_step(plan, held, request.discard);
    if (!diff) {
      return {request, diff.failure()};
    }
    written.diff = std::make_shared<const StepView>(*std::move(diff));
  }
  return written;
}

}  // namespace shadestep::ui

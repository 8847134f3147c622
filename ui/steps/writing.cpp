#include "ui/steps/writing.h"

namespace shadestep::ui {
namespace {

Outcome<TargetText> text_of(const WriteRequest& request) {
  const Plan& plan = request.lowered->plan;
  const Step& step = request.step;
  const PlannedStage& stage = plan.stage_to_show(step.tree);
  const Outcome<SpirvModule> module =
      plan.binary_before(step, write_spirv(stage.at(step.tree).program, stage.lowering.options,
                                           {.discard = request.discard}));
  return module ? step.print(*module, plan.target) : module.failure();
}

}  // namespace

Step output_at(const Step& step, Target target, bool spirv) {
  return written_step(step.tree, target, spirv ? StepForm::spirv : StepForm::text);
}

OutputText write_output(const WriteRequest& request) {
  Outcome<TargetText> text = text_of(request);
  if (!text) {
    return {request, text.failure()};
  }
  OutputText written{
      .request = request,
      .code = {std::move(text->text),
               request.step.form == StepForm::spirv ? Language::spirv : Language::c_family},
      .origins = std::move(text->lines)};
  written.origins.resize(written.code.line_count());
  return written;
}

}  // namespace shadestep::ui

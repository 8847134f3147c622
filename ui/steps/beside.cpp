#include "ui/steps/beside.h"

#include "compiler/pipeline/own_pass.h"
#include "compiler/pipeline/pipeline.h"

namespace shadestep::ui {

BesideText write_beside(const BesideRequest& request) {
  const Lowered& own = *request.own.lowered;
  PlanRequest wanted = own.request;
  wanted.options.target = request.target;
  wanted.options.machine_code = false;
  // The other target may need a pass that is switched off here.
  if (!plan_pipeline(wanted.options)) {
    wanted.options.skip.clear();
    copy_own_passes(own.request.options, wanted.options);
  }
  Outcome<Plan> planned = make_plan(wanted, request.scene);
  if (!planned) {
    return {request, {request.own, planned.failure()}};
  }
  const auto lowered = std::make_shared<const Lowered>(own.text, wanted, *std::move(planned));
  const Plan& plan = lowered->plan;
  const Step& step = plan.steps[nearest_step(plan.steps, request.own.step.name)];
  const WriteRequest written{lowered, output_at(step, request.target, false), request.own.discard};
  if (plan.failure && &step == &plan.steps.back() && step.name != request.own.step.name) {
    return {request, {written, plan.failure}};
  }
  const PlannedStage& stage = *plan.find(own.plan.stage_to_show(request.own.step.tree).stage());
  const Outcome<SpirvModule> module = module_at(plan, stage, step, written.discard);
  Outcome<TargetText> text =
      module ? written.step.print(*module, request.target) : module.failure();
  if (!text) {
    return {request, {written, text.failure()}};
  }
  const Language language = request.target == Target::vulkan ? Language::spirv : Language::c_family;
  BesideText beside{request,
                    {.request = written,
                     .code = {std::move(text->text), language},
                     .origins = std::move(text->lines),
                     .edits = std::move(text->edits)},
                    stage.at(step.tree).program,
                    print(stage.at(step.tree).program)};
  beside.text.origins.resize(beside.text.code.line_count());
  return beside;
}

}  // namespace shadestep::ui

#include "ui/steps/writing.h"

#include "compiler/text/target_text.h"

namespace shadestep::ui {
namespace {

Outcome<TargetText> text_of(const WriteRequest& request) {
  const Plan& plan = request.lowered->plan;
  const PlannedStage& stage = stage_to_show(plan, request.step);
  const Outcome<SpirvModule> module = write_spirv(
      stage.at(request.step).program, stage.lowering.options, {.discard = request.discard});
  if (!module) {
    return module.failure();
  }
  return request.spirv ? disassemble(*module) : target_text(*module, plan.target);
}

}  // namespace

OutputText write_text(const WriteRequest& request) {
  Outcome<TargetText> text = text_of(request);
  if (!text) {
    return {request, text.failure()};
  }
  OutputText written{
      .request = request,
      .code = {std::move(text->text), request.spirv ? Language::spirv : Language::c_family},
      .origins = std::move(text->lines)};
  written.origins.resize(written.code.line_count());
  return written;
}

}  // namespace shadestep::ui

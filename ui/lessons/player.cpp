#include "ui/lessons/player.h"

#include <algorithm>

#include "ui/cost/cost_work.h"
#include "ui/preview/rendered_hazards.h"
#include "ui/workgroup/workgroup_work.h"

namespace shadestep::ui::lessons {

std::optional<Failure> PlayedSetup::failure() const {
  const std::vector<Diagnostic>& diagnostics = compiled.text->checked.diagnostics;
  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  if (error != diagnostics.end()) {
    return Failure(FailureKind::invalid, *error);
  }
  if (!compiled.lowered || compiled.lowered->plan.failure) {
    return compiled.lowered ? compiled.lowered->plan.failure : compiled.failure;
  }
  if (rendered->after.failure || rendered->before.failure) {
    return rendered->after.failure ? rendered->after.failure : rendered->before.failure;
  }
  return recorded ? recorded->failure : std::nullopt;
}

std::shared_ptr<const WorkgroupAnswer> record_workgroup(const PlayedSetup& played,
                                                        const trace::Invocation& at) {
  const Rendered& rendered = *played.rendered;
  const DebuggedStep subject{rendered.request.setup, rendered.inputs, played.step.run,
                             Stage::compute};
  return std::make_shared<const WorkgroupAnswer>(
      WorkgroupWork().answer({.subject = subject, .at = at, .memory = true}));
}

uint32_t phase_of(const workgroup::MemoryLog& log, uint32_t barrier) {
  const auto last = static_cast<uint32_t>(log.phases.size() - 1);
  return barrier == 0 ? last : std::min(barrier - 1, last);
}

std::shared_ptr<const DriverTexts> Player::driver_texts(const PageSetup& page_setup,
                                                        const Rendered& rendered) {
  if (!gpu_ || gpu_name_ != page_setup.gpu) {
    gpu_name_ = page_setup.gpu;
    gpu_ = cost::open_gpu({.runner = runner_->options(), .gpu = gpu_name_}, *runner_);
  }
  return std::make_shared<const DriverTexts>(write_driver_texts(
      *gpu_, cost::pipeline_of(*rendered.frame, rendered.open_call, page_setup.discard), timeout_));
}

findings::FrameHazards Player::hazards(const PlayedSetup& played) {
  const RenderRequest& request = played.rendered->request;
  renderer_.render_now(request);
  return search_frame(renderer_, request.setup, [] { return true; });
}

PlayedSetup Player::play(const std::string& file_name, const PageSetup& page_setup,
                         bool with_before) {
  PlayedSetup played{
      Compiler().compile({.source = std::make_shared<Source>(file_name, page_setup.text),
                          .options = page_setup.switches,
                          .scene = page_setup.scene,
                          .step = page_setup.step,
                          .runner = runner_,
                          .project = page_setup.project},
                         [] { return false; })};
  const std::shared_ptr<const Lowered>& lowered = played.compiled.lowered;
  if (!lowered) {
    return played;
  }
  played.step = lowered->plan.steps[nearest_step(lowered->plan.steps, page_setup.step)];
  const Setup setup{lowered, page_setup.scene, runner_, page_setup.discard, timeout_};
  played.rendered =
      renderer_.render_now({.setup = setup,
                            .step = played.step.run,
                            .previous = with_before ? played.step.previous_run : std::nullopt,
                            .sight = {.final_picture = true}});
  if (page_setup.trace && played.rendered->after.run) {
    played.recorded = TraceWork().record(
        {{setup, played.rendered->inputs, played.step.run, page_setup.trace->stage},
         page_setup.trace->at});
  }
  if (page_setup.barrier && played.recorded && played.recorded->trace) {
    played.workgroup = record_workgroup(played, page_setup.trace->at);
  }
  if (played.step.group == StepGroup::machine && played.rendered->frame) {
    played.driver_texts = driver_texts(page_setup, *played.rendered);
  }
  return played;
}

PlayedSetup Player::play_to_end(const std::string& file_name, PageSetup page_setup) {
  page_setup.step = written_step(0, page_setup.target(), StepForm::spirv).name;
  return play(file_name, page_setup, false);
}

const PlayedSetup& Player::reference(const Lesson& lesson, const PageSetup& page_setup) {
  if (!reference_ || reference_->failure() || reference_for_.text != lesson.start.text ||
      reference_for_.scene != page_setup.scene || reference_for_.project != page_setup.project) {
    reference_for_ = {
        .text = lesson.start.text, .scene = page_setup.scene, .project = page_setup.project};
    reference_ = play_to_end(lesson.link_name(), reference_for_);
  }
  return *reference_;
}

}  // namespace shadestep::ui::lessons

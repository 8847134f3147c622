#include "renderer/project/frame_maker.h"

#include <algorithm>

#include "compiler/source/needed.h"
#include "renderer/frame/building.h"
#include "renderer/project/function_caller.h"

namespace shadestep {
namespace {

constexpr size_t recent_frames = 3;

std::shared_ptr<const Plan> plan_in(const std::shared_ptr<const Lowered>& lowered) {
  return lowered ? std::shared_ptr<const Plan>(lowered, &lowered->plan) : nullptr;
}

std::optional<uint32_t> choice_of_entry(const FrameScene& toy, const Plan& plan) {
  const auto found = std::ranges::find_if(*toy.calls, [&](const CallChoice& call) {
    return call.runs_shader() && call.scene.entry == plan.chosen().interface.name;
  });
  return found == toy.calls->end() ? std::nullopt
                                   : std::optional<uint32_t>(found - toy.calls->begin());
}

}  // namespace

void FrameMaker::adopt(const Setup& setup) {
  Setup moved = setup_;
  moved.scene.clock = setup.scene.clock;
  const uint32_t frame = setup.scene.clock.frame;
  const bool same_course =
      at_frame(setup_.scene.clock, frame) == at_frame(setup.scene.clock, frame);
  const bool only_time_passed = moved == setup;
  moved.scene.camera = setup.scene.camera;
  const bool same_plans = is_planned_ && moved == setup;
  setup_ = setup;
  if (is_planned_ && only_time_passed && same_course) {
    return;
  }
  ++revision_;
  recent_.clear();
  described_ = setup.scene.frame ? frame_of(setup.scene)
                                 : frame_of_toy(setup.lowered->text->shader(), setup.scene);
  if (same_plans) {
    return;
  }
  is_planned_ = false;
  selected_ = !setup.lowered ? std::nullopt
              : setup.scene.frame || !described_
                  ? std::optional(setup.scene.call)
                  : choice_of_entry(*described_, setup.lowered->plan);
  shaders_ =
      described_ ? call_shaders_.lower(*described_, setup, selected_) : std::vector{setup.lowered};
  is_planned_ = true;
}

std::shared_ptr<const BuiltFrame> FrameMaker::at(const Clock& clock) {
  const auto found = std::ranges::find(recent_, clock, [](const auto& each) { return each.first; });
  if (found != recent_.end()) {
    return found->second;
  }
  last_ = std::make_shared<const BuiltFrame>(build(clock));
  if (recent_.size() == recent_frames) {
    recent_.erase(recent_.begin());
  }
  return recent_.emplace_back(clock, last_).second;
}

Scene FrameMaker::scene_of(uint32_t choice) const {
  Scene scene = described_ ? scene_of_call(*described_, choice)
                           : scene_to_call(setup_.scene, setup_.lowered->text.get());
  scene.clock = setup_.scene.clock;
  return scene;
}

Frame FrameMaker::build(const Clock& clock) const {
  const Frame* previous = last_ ? &last_->frame : nullptr;
  if (described_) {
    FrameScene scene = *described_;
    scene.shared.clock = clock;
    std::vector<std::shared_ptr<const Plan>> plans;
    std::ranges::transform(shaders_, std::back_inserter(plans), plan_in);
    std::optional<uint32_t> at_fault;
    Outcome<Frame> frame = build_frame(scene, plans, previous, &at_fault);
    if (!frame && at_fault) {
      throw ChoiceFailure{*at_fault, frame.failure()};
    }
    return needed(std::move(frame));
  }
  Scene scene = scene_of(0);
  scene.clock = clock;
  const std::shared_ptr<const Plan> plan = plan_in(setup_.lowered);
  const CallSource lender =
      previous != nullptr && !previous->sources.empty() ? previous->sources.front() : CallSource{};
  return frame_of_shader(plan, std::make_shared<const Inputs>(needed(make_inputs(
                                   *plan, scene, lender.inputs.get(), lender.plan == plan))));
}

}  // namespace shadestep

#include "renderer/frame/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "renderer/job/final_attachment.h"
#include "renderer/plan/step_job.h"
#include "renderer/scene/frame_scene.h"

namespace shadestep {

std::string_view kind_name(const JobCall& call) {
  constexpr std::array<std::string_view, std::variant_size_v<JobCall>> names{"draw", "dispatch",
                                                                             "copy", "clear"};
  return names.at(call.index());
}

std::string call_name(const Frame& frame, uint32_t call) {
  return fmt::format("call {} ({})", call, frame.sources[call].label);
}

Outcome<uint32_t> find_call(const Frame& frame, std::string_view index_or_label) {
  const auto count = static_cast<uint32_t>(frame.sources.size());
  uint32_t index = count;
  const char* end = std::to_address(index_or_label.end());
  if (std::from_chars(std::to_address(index_or_label.begin()), end, index).ptr == end &&
      index < count) {
    return index;
  }
  for (index = count; index-- > 0;) {
    if (frame.sources[index].label == index_or_label) {
      return index;
    }
  }
  return Failure(FailureKind::usage,
                 fmt::format("the frame has no call '{}': it has {}, numbered from 0, which "
                             "`shadestep calls` lists",
                             index_or_label, count));
}

Scene scene_selecting(const Frame& frame, const Scene& scene, uint32_t call) {
  const CallSource& source = frame.sources[call];
  if (!source.plan) {
    return scene;
  }
  Scene selecting = scene.frame ? scene_of_call(frame_of(scene), source.choice) : scene;
  selecting.repeat = source.repeat;
  if (scene.frame) {
    return selecting;
  }
  const Plan& plan = *source.plan;
  const JobCall& picked = frame.job.calls[call];
  const PlannedStage* stage = &plan.chosen();
  for (const PlannedStage& other : plan.stages) {
    if (!runs_stage(picked, plan.chosen()) && runs_stage(picked, other) &&
        other.origin == StageOrigin::same_file) {
      stage = &other;
    }
  }
  if (stage != &plan.chosen()) {
    // The stages stay together, whichever of them is the chosen one.
    for (const PlannedStage& each : plan.stages) {
      Partners& partners = selecting.partners;
      (each.stage() == Stage::compute  ? partners.compute
       : each.stage() == Stage::vertex ? partners.vertex
                                       : partners.fragment) =
          each.origin == StageOrigin::generated ? "" : each.interface.name;
    }
  }
  selecting.entry = stage->interface.name;
  return selecting;
}

std::optional<ResourceId> target_of(const Frame& frame, uint32_t call) {
  const auto* draw = std::get_if<Draw>(&frame.job.calls[call]);
  if (draw != nullptr && !draw->colors.empty()) {
    const ColorTarget& color = draw->colors.front();
    return ResourceId{ResourceKind::texture, final_attachment(color).texture};
  }
  if (draw != nullptr && draw->depth) {
    return ResourceId{ResourceKind::texture, draw->depth->attachment.texture};
  }
  std::optional<ResourceId> target;
  for (const auto& [resource, use] : uses_of(frame.job.calls[call], frame.job)) {
    if (use != Use::read && (!target || target->kind < resource.kind)) {
      target = resource;
    }
  }
  return target;
}

std::optional<uint32_t> last_writer(const Frame& frame, Version version) {
  const auto writes = [&](const ResourceUse& each) {
    return each.resource == version.resource && each.use != Use::read;
  };
  for (auto call = std::min<size_t>(version.after, frame.job.calls.size()); call-- > 0;) {
    if (std::ranges::any_of(uses_of(frame.job.calls[call], frame.job), writes)) {
      return static_cast<uint32_t>(call);
    }
  }
  return std::nullopt;
}

}  // namespace shadestep

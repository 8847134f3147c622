// One frame at one moment, whole: resources, and calls in order. A lone shader, a toy, a scene with
// calls and a recording all come to this.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer/inputs/inputs.h"
#include "renderer/job/uses.h"
#include "renderer/plan/plan.h"

namespace shadestep {

namespace building {
struct Settled;
}

// Where one of a frame's calls comes from, and what it runs.
struct CallSource {
  std::string label;    // Never empty.
  uint32_t choice = 0;  // In FrameScene::calls. 0 for both of a lone shader's.
  uint32_t repeat = 0;
  // None for a copy, a clear, or a call that has its code already.
  std::shared_ptr<const Plan> plan;
  // As guessed and chosen, without what earlier calls wrote. None for a recorded call. Calls and
  // moments share them, so their scene is not the call's: inputs_of_call gives that.
  std::shared_ptr<const Inputs> inputs;
};

// Thrown where one of FrameScene::calls is at fault.
struct ChoiceFailure {
  uint32_t choice = 0;
  Failure failure;
};

struct Frame {
  // As WebGPU would have it: with no code, and nothing that a target or a guard adds.
  Job job;
  std::vector<CallSource> sources;  // One for each call.
  // As at the frame's end, after any swaps. A call's own resource is named `LABEL.VARIABLE`, and a
  // lone shader's as its variable or output is.
  std::vector<std::string> buffer_names;
  std::vector<std::string> texture_names;
  // From a resource at the frame's end, to one at the next frame's start: every resource that is
  // written, to itself or to its partner in a swap or a feed. Whether they are carried is up to
  // `lasts`. Resources have the same indices in every frame of a scene.
  std::vector<std::pair<ResourceId, ResourceId>> carried;
  bool lasts = false;
  std::optional<uint32_t> picture;  // The texture that is presented.
  // What build_frame worked out on the way. None for a lone shader.
  std::shared_ptr<const building::Settled> settled;

  // Of a buffer or a texture.
  const std::string& name_of(ResourceId resource) const;
  std::optional<ResourceId> find(std::string_view name) const;
  // As the first call to bind it declares it. None for one that no shader sees from its start.
  Type type_of(ResourceId resource) const;
};

}  // namespace shadestep

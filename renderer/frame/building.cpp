#include "renderer/frame/building.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/link/link.h"
#include "compiler/source/needed.h"
#include "renderer/frame/draft.h"
#include "renderer/inputs/toy.h"
#include "renderer/job/final_attachment.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep {
namespace building {

void FrameDraft::count(const Blob& contents) {
  bytes_counted += counted.insert(contents.data()).second ? contents.size() : 0;
  if (bytes_counted > limits::frame_bytes) {
    throw Failure(FailureKind::usage,
                  fmt::format("the frame's first contents would take more than the limit of {} GiB",
                              limits::frame_bytes >> 30U));
  }
}

uint32_t FrameDraft::add_buffer(std::string name, Blob bytes) {
  frame.buffer_names.push_back(std::move(name));
  frame.job.buffers.push_back(std::move(bytes));
  return static_cast<uint32_t>(frame.job.buffers.size() - 1);
}

uint32_t FrameDraft::add_texture(std::string name, Texture texture) {
  frame.texture_names.push_back(std::move(name));
  frame.job.textures.push_back(std::move(texture));
  return static_cast<uint32_t>(frame.job.textures.size() - 1);
}

}  // namespace building

namespace {

// A recording's resources keep their indices, and the named ones follow.
void list_resources(building::FrameDraft& draft) {
  if (const Shared<RecordedFrame>& recorded = draft.scene.recorded) {
    draft.frame.job = {recorded->job.buffers, recorded->job.textures, recorded->job.samplers};
    draft.frame.buffer_names = recorded->buffer_names;
    draft.frame.texture_names = recorded->texture_names;
    draft.frame.carried = recorded->carried;
  }
  for (const auto& [name, resource] : draft.outline.resources) {
    draft.settled.named[name] = {resource.kind, resource.recorded ? *resource.recorded
                                                : resource.kind == ResourceKind::buffer
                                                    ? draft.add_buffer(name, {})
                                                    : draft.add_texture(name, {})};
  }
}

// What the last call to write a texture leaves there, unless that is only depth.
std::optional<uint32_t> last_picture(const Job& job) {
  std::optional<uint32_t> depth;
  for (auto call = job.calls.rbegin(); call != job.calls.rend(); ++call) {
    const Draw* draw = std::get_if<Draw>(&*call);
    if (draw != nullptr && !draw->colors.empty()) {
      return final_attachment(draw->colors[0]).texture;
    }
    for (const ResourceUse& use : uses_of(*call, job)) {
      const uint32_t index = use.resource.index;
      if (use.resource.kind != ResourceKind::texture || use.use == Use::read) {
        continue;
      }
      if (texel_layout(job.textures[index].format).is_color() &&
          !std::holds_alternative<Clear>(*call)) {
        return index;
      }
      depth = depth ? depth : index;
    }
  }
  return depth;
}

std::optional<uint32_t> picture_of(const FrameScene& scene, const Frame& frame) {
  const std::vector<std::string>& names = frame.texture_names;
  if (const auto found = std::ranges::find(names, scene.picture);
      found != names.end() && !scene.picture.empty()) {
    return found - names.begin();
  }
  if (!scene.picture.empty() && std::ranges::none_of(*scene.calls, &CallChoice::off)) {
    throw Failure(FailureKind::usage,
                  fmt::format("picture: the frame has no texture '{}'{}", scene.picture,
                              building::nearest_of(scene.picture, {names.begin(), names.end()})));
  }
  return last_picture(frame.job);
}

}  // namespace

std::optional<FrameScene> frame_of_toy(const Shader& shader, const Scene& scene) {
  const ToySettings* toy = shader.linked ? shader.linked->toy.get() : nullptr;
  std::vector<Function> entries =
      toy != nullptr ? shader.program.entry_points() : std::vector<Function>();
  std::erase_if(entries, [](Function entry) { return entry.stage() != Stage::compute; });
  if (entries.empty()) {
    return std::nullopt;
  }
  std::ranges::sort(entries, {}, [](Function entry) { return entry.span().begin; });
  FrameScene frame{scene};
  frame.shared.entry.clear();
  frame.shared.partners = {};
  frame.shared.dispatch.reset();
  frame.shared.repeat = 0;
  // One that keeps nothing can go straight to any frame.
  frame.shared.each_frame |=
      toy->has_storage || !toy->once.empty() || shader.program.find_global(guessing::toy_pass_in);
  std::vector<CallChoice> calls;
  for (const Function entry : entries) {
    CallChoice& call = calls.emplace_back();
    call.label = call.scene.entry = shader.program.name(entry);
    call.file = shader.source->files().back().name;
    call.scene.string = scene.string;
    call.once = toy->once.contains(call.label);
    if (const auto count = toy->repeats.find(call.label); count != toy->repeats.end()) {
      call.repeat = count->second;
    }
    if (call.label == scene.entry || (scene.entry.empty() && entry == entries.back())) {
      call.scene.dispatch = scene.dispatch;
    }
    const std::vector<Resource> used = reflect(shader.program, entry).resources;
    if (std::ranges::count(used, guessing::toy_screen, &Resource::name) != 0) {
      frame.picture = guessing::toy_screen;
    }
  }
  frame.calls = share(std::move(calls));
  return frame;
}

Scene scene_to_plan(const FrameScene& frame, uint32_t call) {
  const CallChoice& choice = (*frame.calls)[call];
  Scene scene = scene_of_call(frame, call);
  Partners& partners = scene.partners;
  partners.compute = partners.compute.value_or("");
  const Draw* recorded =
      choice.recorded ? std::get_if<Draw>(&frame.recorded->job.calls[*choice.recorded]) : nullptr;
  const bool has_no_color =
      recorded != nullptr ? recorded->colors.empty() : choice.colors && choice.colors->empty();
  if (has_no_color && partners.fragment_file.empty()) {
    partners.fragment = partners.fragment.value_or("");
  }
  return scene;
}

Scene scene_to_plan(const Scene& scene) {
  return scene.frame ? scene_to_plan(frame_of(scene), scene.call) : scene;
}

Outcome<Frame> build_frame(const FrameScene& scene,
                           std::span<const std::shared_ptr<const Plan>> plans,
                           const Frame* previous, std::optional<uint32_t>* failed_choice) {
  using namespace building;
  const Settled nothing;
  try {
    needed(check_scene(scene.shared));
    FrameDraft draft{scene, previous != nullptr && previous->settled ? *previous->settled : nothing,
                     outline_frame(scene, plans)};
    draft.frame.lasts = scene.shared.each_frame;
    draft.settled.calls.resize(scene.calls->size());
    list_resources(draft);
    settle_textures(draft);
    settle_inputs(draft);
    sequence_calls(draft);
    draft.frame.picture = picture_of(scene, draft.frame);
    draft.frame.settled = std::make_shared<const Settled>(std::move(draft.settled));
    return std::move(draft.frame);
  } catch (const ChoiceFailure& thrown) {
    if (failed_choice != nullptr) {
      *failed_choice = thrown.choice;
    }
    return thrown.failure;
  } catch (const Failure& failure) {
    return failure;
  }
}

Failure placed_in_scene(const CallChoice& call, Failure failure) {
  if (failure.kind == FailureKind::usage && failure.diagnostic.span.empty() &&
      !call.place.text.empty()) {
    failure.diagnostic.message = fmt::format("{}: {}", call.place.text, failure.message());
  }
  return failure;
}

}  // namespace shadestep

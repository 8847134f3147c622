// A lone shader as a frame: its job, with a name for each resource.

#include <algorithm>

#include "renderer/frame/building.h"
#include "renderer/job/final_attachment.h"
#include "renderer/plan/binding.h"
#include "renderer/plan/run.h"

namespace shadestep {
namespace {

// What is written goes on to the next frame in its own place, and in that of an input that it
// feeds.
template <typename Input>
void name_and_carry(const std::vector<Input>& inputs, ResourceKind kind,
                    std::vector<std::string>& names, Frame& frame) {
  for (uint32_t to = 0; to < inputs.size(); ++to) {
    names[to] = inputs[to].name;
    auto from = std::ranges::find_if(inputs, [&](const Input& writer) {
      return writer.writable() && writer.in_compute && inputs[to].in_compute &&
             writer.name == inputs[to].fed_by;
    });
    from = from == inputs.end() ? inputs.begin() + to : from;
    if (from->writable()) {
      frame.carried.push_back({{kind, static_cast<uint32_t>(from - inputs.begin())}, {kind, to}});
    }
  }
}

template <typename Target>
void name_target(const Target& target, const std::string& name, Frame& frame) {
  frame.texture_names[target.attachment.texture] = name + ".samples";
  frame.texture_names[final_attachment(target).texture] = name;
}

void name_drawn(const Plan& plan, const DrawInput& input, Frame& frame) {
  const Draw& draw = *frame.job.draw();
  for (size_t i = 0; i < input.attributes.size(); ++i) {
    if (!input.attributes[i].fed_by) {
      frame.buffer_names[draw.vertex_buffers[i].buffer] = input.attributes[i].key;
    }
  }
  if (draw.indices) {
    frame.buffer_names[draw.indices->buffer] = "indices";
  }
  for (const ColorTarget& color : draw.colors) {
    name_target(color, color_name(plan, color.location), frame);
  }
  name_target(*draw.depth, "depth", frame);
}

// The first of a run's outputs.
std::optional<uint32_t> lone_picture(const Inputs& inputs, const Draw* draw) {
  if (draw != nullptr && !draw->colors.empty()) {
    return final_attachment(draw->colors[0]).texture;
  }
  const auto stored = std::ranges::find_if(inputs.textures, &TextureInput::writable);
  if (stored != inputs.textures.end()) {
    return stored - inputs.textures.begin();
  }
  if (draw != nullptr) {
    return final_attachment(*draw->depth).texture;
  }
  return std::nullopt;
}

}  // namespace

Frame frame_of_shader(const std::shared_ptr<const Plan>& plan,
                      const std::shared_ptr<const Inputs>& inputs) {
  Frame frame{.job = bind_inputs(*plan, *inputs), .lasts = inputs->scene.each_frame};
  frame.buffer_names.resize(frame.job.buffers.size());
  frame.texture_names.resize(frame.job.textures.size());
  name_and_carry(inputs->buffers, ResourceKind::buffer, frame.buffer_names, frame);
  name_and_carry(inputs->textures, ResourceKind::texture, frame.texture_names, frame);
  if (inputs->dispatch) {
    frame.sources.push_back({plan->find(Stage::compute)->interface.name, 0, 0, plan, inputs});
  }
  if (inputs->draw) {
    const PlannedStage* fragment = plan->find(Stage::fragment);
    const PlannedStage* named =
        fragment->origin == StageOrigin::generated ? plan->find(Stage::vertex) : fragment;
    frame.sources.push_back({named->interface.name, 0, 0, plan, inputs});
    name_drawn(*plan, *inputs->draw, frame);
  }
  frame.picture = lone_picture(*inputs, frame.job.draw());
  return frame;
}

}  // namespace shadestep

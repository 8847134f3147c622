// Takes one call out of its frame, with what reaches it, as the inputs of a lone shader.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "renderer/frame/building.h"
#include "renderer/frame/indirect.h"
#include "renderer/frame/recorded_call.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/job/resource_setting.h"
#include "renderer/job/targets.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep {
namespace {

using namespace building;
using Reaching = std::map<ResourceId, ResourceContents>;

Inputs lone_inputs(Inputs inputs, const Reaching& reaching) {
  for (const auto& [id, contents] : reaching) {
    if (id.kind == ResourceKind::buffer && id.index < inputs.buffers.size()) {
      inputs.buffers[id.index].carried = std::get<Blob>(contents);
    } else if (id.kind == ResourceKind::texture && id.index < inputs.textures.size()) {
      inputs.textures[id.index].carried = std::get<Texture>(contents);
    }
  }
  return inputs;
}

Job resources_reached(const Job& job, const Reaching& reaching) {
  Job reached{job.buffers, job.textures, job.samplers};
  for (const auto& [id, contents] : reaching) {
    set_contents(reached, id, contents);
  }
  return reached;
}

bool has_variable(const Plan& plan, std::string_view name) {
  return std::ranges::any_of(plan.stages, [&](const PlannedStage& stage) {
    const Interface& interface = stage.interface;
    return std::ranges::count(interface.resources, name, &Resource::name) != 0 ||
           (interface.immediates && interface.immediates->name == name);
  });
}

// Why a choice of the whole frame's fits none of its calls. None if it fits one.
std::optional<std::string> unused_in_frame(const Frame& frame, const std::string& key,
                                           const std::string& why) {
  bool is_used = frame.settled->named.contains(root_of(key));
  for (const SettledCall& call : frame.settled->calls) {
    if (call.inputs.empty()) {
      continue;
    }
    const ByName<std::string>& unused = call.inputs[0]->unused;
    // The call that guesses a named buffer has the last word on its values.
    if (unused.contains(key) && frame.settled->named.contains(root_of(key)) &&
        has_variable(*call.plan, root_of(key))) {
      return unused.at(key);
    }
    is_used |= !unused.contains(key);
  }
  is_used |= std::ranges::any_of(frame.sources, [&](const CallSource& recorded) {
    return recorded.plan && !recorded.inputs && has_variable(*recorded.plan, root_of(key));
  });
  return is_used ? std::nullopt : std::optional(why);
}

// The picture moves with any call, and a choice of the whole frame's may be for any.
void join_other_calls(const Frame& frame, uint32_t choice, const Scene& scene, Inputs& inputs) {
  const Scene none;
  const Scene& own = scene.frame ? (*scene.frame->calls)[choice].scene : none;
  for (const auto& [key, why] : std::exchange(inputs.unused, {})) {
    const bool is_own = own.values.contains(key) || own.meanings.contains(key) ||
                        own.buffers.contains(key) || own.textures.contains(key) ||
                        own.samplers.contains(key) ||
                        std::ranges::count(inputs.buffers, root_of(key), &BufferInput::name) != 0;
    if (const std::optional<std::string> reason = is_own ? why : unused_in_frame(frame, key, why)) {
      inputs.unused[key] = *reason;
    }
  }
  inputs.uses_time |= frame.lasts;
  for (const CallSource& other : frame.sources) {
    if (other.inputs) {
      inputs.uses_time |= other.inputs->uses_time;
      inputs.uses_mouse |= other.inputs->uses_mouse;
      inputs.uses_camera |= other.inputs->uses_camera;
    }
  }
  inputs.scene = scene;
}

class CallTaker {
 public:
  CallTaker(const Frame& frame, uint32_t call, Job reached, Inputs inputs)
      : frame_(frame),
        source_(frame.sources[call]),
        reached_(std::move(reached)),
        inputs_(std::move(inputs)) {
    for (uint32_t i = 0; i < call; ++i) {
      for (const ResourceUse& use : uses_of(frame.job.calls[i], frame.job)) {
        if (use.use != Use::read) {
          writers_[use.resource] = i;
        }
      }
    }
  }

  Inputs take(JobCall call, const Scene& scene) {
    std::vector<JobBinding> bindings;
    take_each(inputs_.buffers, call, bindings);
    take_each(inputs_.textures, call, bindings);
    take_each(inputs_.samplers, call, bindings);
    // bind_inputs puts the inputs' own in these places.
    alone_.buffers.resize(inputs_.buffers.size());
    alone_.textures.resize(inputs_.textures.size());
    if (Draw* draw = std::get_if<Draw>(&call)) {
      draw->bindings = std::move(bindings);
      describe_draw(*draw);
      take_geometry(*draw);
      take_targets(*draw);
    } else {
      auto& dispatch = std::get<Dispatch>(call);
      dispatch.bindings = std::move(bindings);
      inputs_.dispatch->workgroups = dispatch.workgroups;
    }
    alone_.calls.push_back(std::move(call));
    inputs_.call = std::make_shared<const Job>(std::move(alone_));
    join_other_calls(frame_, source_.choice, scene, inputs_);
    return std::move(inputs_);
  }

 private:
  template <typename Input>
  void take_each(std::vector<Input>& inputs, const JobCall& call,
                 std::vector<JobBinding>& bindings) {
    for (uint32_t i = 0; i < inputs.size(); ++i) {
      Input& input = inputs[i];
      const JobBinding& binding = *binding_for(call, input.point, input.kind);
      bindings.push_back({input.point, input.kind, i});
      if constexpr (!std::is_same_v<Input, SamplerInput>) {
        name_source(input, binding.id());
        take_contents(input, binding);
      }
    }
  }

  void name_source(ResourceInput& input, ResourceId resource) {
    const ByName<std::string>& names = frame_.settled->calls[source_.choice].wired_to;
    const auto name = names.find(binding_key(input.point));
    input.wired_to = name != names.end() ? name->second
                     : source_.inputs    ? ""
                                         : frame_.name_of(resource);
    if (const auto writer = writers_.find(resource); writer != writers_.end()) {
      input.written_by = frame_.sources[writer->second].label;
      input.guess.clear();
    }
  }

  // Where no call of this frame has written it, its fields stay those of its first contents, which
  // are what the scene can change.
  void take_contents(BufferInput& input, const JobBinding& binding) {
    const Blob bytes = bound_bytes(binding, reached_.buffers[binding.resource]);
    if (input.written_by.empty() && source_.inputs && bytes.size() == input.bytes.size()) {
      input.carried = bytes == input.bytes ? std::nullopt : std::optional(bytes);
      return;
    }
    for (const auto& [path, numbers] : inputs_.scene.values) {
      if (!source_.inputs && bytes != input.bytes && root_of(path) == input.name) {
        inputs_.unused[path] = fmt::format("'{}' writes that buffer first", input.written_by);
      }
    }
    input.bytes = bytes;
    const BufferRows rows(input.name, input.type, bytes.size());
    for (InputField& field : input.fields) {
      const std::vector<BufferRow> found = rows.find(field.path);
      field.value = read_numbers(field.type, bytes.bytes(), found.empty() ? 0 : found[0].offset);
      field.guess.clear();
    }
  }

  void take_contents(TextureInput& input, const JobBinding& binding) {
    const Texture& all = reached_.textures[binding.resource];
    TextureView view = binding.view;
    view.levels = binding.kind == BindingKind::sampled_texture ? view.levels : 1;
    input.texture = view == TextureView{} ? all : texture_in_view(all, view);
    if (!input.written_by.empty()) {
      input.pattern.reset();
    }
  }

  void describe_draw(const Draw& draw) {
    DrawInput& input = *inputs_.draw;
    inputs_.size = target_size(reached_, draw);
    input.call = {draw.vertex_count, draw.instance_count, draw.first_vertex, draw.first_instance};
    input.elements = {draw.first_vertex + draw.vertex_count,
                      draw.first_instance + draw.instance_count};
    if (const std::optional<IndexBuffer>& indices = draw.indices) {
      const int64_t end =
          index_end(reached_.buffers[indices->buffer].bytes().subspan(indices->offset),
                    indices->format, input.call, draw.topology);
      input.elements[0] =
          static_cast<uint32_t>(std::clamp<int64_t>(end + indices->base_vertex, 0, UINT32_MAX));
    }
    if (source_.inputs) {
      return;
    }
    input.uses_mesh = false;
    input.mesh_guess.clear();
    for (AttributeInput& attribute : input.attributes) {
      if (auto& feed = attribute.fed_by) {
        feed->key = feed->wired_to = frame_.buffer_names[feed->buffer];
        feed->elements = input.elements[attribute.per_instance ? 1 : 0];
      }
    }
  }

  void take_geometry(Draw& draw) {
    std::map<uint32_t, uint32_t> taken;
    const auto take_buffer = [&](uint32_t& buffer) {
      const auto [at, is_new] = taken.try_emplace(buffer, alone_.buffers.size());
      if (is_new) {
        alone_.buffers.push_back(reached_.buffers[buffer]);
      }
      buffer = at->second;
    };
    for (VertexBuffer& vertices : draw.vertex_buffers) {
      take_buffer(vertices.buffer);
    }
    if (draw.indices) {
      take_buffer(draw.indices->buffer);
    }
  }

  Attachment take_attachment(const Attachment& at, bool is_loaded) {
    Texture all = reached_.textures[at.texture];
    all.texels = is_loaded ? all.texels : Blob();
    alone_.textures.push_back(texture_in_view(all, at.view()));
    return {.texture = static_cast<uint32_t>(alone_.textures.size() - 1)};
  }

  // What the frame throws away afterwards is still worth seeing.
  template <typename Target>
  void take_target(Target& target, bool is_loaded) {
    target.attachment = take_attachment(target.attachment, is_loaded);
    Texture shape = alone_.textures.back();
    if (target.resolve) {
      target.resolve = take_attachment(*target.resolve, false);
    } else if (shape.samples > 1) {
      shape.samples = 1;
      shape.texels = {};
      target.resolve = {.texture = static_cast<uint32_t>(alone_.textures.size())};
      alone_.textures.push_back(shape);
    }
    target.store = true;
  }

  void take_targets(Draw& draw) {
    for (ColorTarget& color : draw.colors) {
      take_target(color, !color.clear);
    }
    if (std::optional<DepthTarget>& depth = draw.depth) {
      if (depth->stencil) {
        depth->stencil->store = true;
      }
      const bool has_stencil = texel_layout(format_of(reached_, depth->attachment)).stencil;
      take_target(*depth,
                  !depth->clear || (has_stencil && !(depth->stencil && depth->stencil->clear)));
    }
  }

  const Frame& frame_;
  const CallSource& source_;
  Job reached_;
  Inputs inputs_;
  Job alone_;
  std::map<ResourceId, uint32_t> writers_;
};

}  // namespace

std::shared_ptr<const Inputs> guessed_inputs(const Frame& frame, uint32_t call,
                                             const Scene& scene) {
  const CallSource& source = frame.sources[call];
  if (!frame.settled) {
    return source.inputs;
  }
  if (!source.inputs) {
    Outcome<Inputs> recorded = inputs_of_call(frame, call, scene, {});
    return recorded ? std::make_shared<const Inputs>(*std::move(recorded)) : nullptr;
  }
  const auto inputs = std::make_shared<Inputs>(*source.inputs);
  join_other_calls(frame, source.choice, scene, *inputs);
  return inputs;
}

Outcome<Inputs> inputs_of_call(const Frame& frame, uint32_t call, const Scene& scene,
                               const Reaching& reaching) {
  const CallSource& source = frame.sources[call];
  if (!source.plan) {
    return Failure(FailureKind::usage, fmt::format("'{}' has no shader to run", source.label));
  }
  if (!frame.settled) {
    return lone_inputs(*source.inputs, reaching);
  }
  Job reached = resources_reached(frame.job, reaching);
  JobCall real = frame.job.calls[call];
  make_direct(real, reached);
  const bool was_indirect = real != frame.job.calls[call];
  Outcome<Inputs> inputs =
      source.inputs ? *source.inputs : recorded_inputs(*source.plan, scene, real, reached);
  if (!inputs) {
    return inputs;
  }
  if (was_indirect) {
    (inputs->draw ? inputs->draw->call_guess : inputs->dispatch->guess) =
        "The call is indirect: a buffer holds these.";
  }
  return CallTaker(frame, call, std::move(reached), *std::move(inputs))
      .take(std::move(real), scene);
}

}  // namespace shadestep

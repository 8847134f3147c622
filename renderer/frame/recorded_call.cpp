#include "renderer/frame/recorded_call.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/job/targets.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep::building {
namespace {

template <typename Choice>
bool chooses(const ByName<Choice>& table, const Resource& resource) {
  return table.contains(resource.name) || table.contains(binding_key(resource.point));
}

void wire_resource(const Resource& resource, const JobCall& call, const Job& job, Scene& scene,
                   Wiring& wiring) {
  const JobBinding* binding = binding_for(call, resource.point, binding_kind(resource));
  const std::string key = binding_key(resource.point);
  if (binding == nullptr) {
    return;
  }
  if (is_buffer(binding->kind) && !chooses(scene.buffers, resource)) {
    wiring.buffers[key] = {bound_bytes(*binding, job.buffers[binding->resource])};
  } else if (is_texture(binding->kind) && !chooses(scene.textures, resource)) {
    wiring.textures[key] = {shape_in_view(job.textures[binding->resource], binding->view)};
  } else if (binding->kind == BindingKind::sampler && !chooses(scene.samplers, resource)) {
    scene.samplers[key] = job.samplers[binding->resource];
  }
}

void wire_draw(const PlannedStage& vertex, const Draw& draw, const Job& job, Scene& scene,
               Wiring& wiring) {
  for (const VertexBuffer& buffer : draw.vertex_buffers) {
    for (const VertexAttribute& attribute : buffer.attributes) {
      const auto& all = vertex.interface.inputs;
      const auto input = std::ranges::find(all, attribute.location, &Varying::location);
      if (input != all.end()) {
        // A buffer that is too short is the application's to answer for.
        wiring.attributes[input->name] = {{.buffer = buffer.buffer,
                                           .offset = buffer.offset + attribute.offset,
                                           .stride = buffer.stride,
                                           .format = attribute.format,
                                           .elements = UINT32_MAX}};
        if (vertex.origin != StageOrigin::generated) {
          scene.per_instance[input->name] = buffer.per_instance;
        }
      }
    }
  }
  scene.draw.call = scene.draw.call.value_or(
      DrawCall{draw.vertex_count, draw.instance_count, draw.first_vertex, draw.first_instance});
  scene.draw.topology = scene.draw.topology.value_or(draw.topology);
  scene.size = target_size(job, draw);
}

// Whether the call can run as it was recorded.
bool is_as_recorded(const Scene& shared, const CallOutline& call, const JobCall& recorded) {
  const Scene& own = call.choice->scene;
  const auto is_untouched = [&](const Resource& resource) {
    const auto is_part = [&](const auto& value) { return root_of(value.first) == resource.name; };
    return std::ranges::none_of(std::array{&shared, &own}, [&](const Scene* scene) {
      return std::ranges::any_of(scene->values, is_part) ||
             (scene->buffers.size() + scene->textures.size() + scene->samplers.size() != 0 &&
              (chooses(scene->buffers, resource) || chooses(scene->textures, resource) ||
               chooses(scene->samplers, resource)));
    });
  };
  for (const PlannedStage& stage : call.plan->stages) {
    for (const Resource& resource : stage.interface.resources) {
      if (binding_for(recorded, resource.point, binding_kind(resource)) == nullptr ||
          !is_untouched(resource)) {
        return false;
      }
    }
    if (stage.interface.immediates && !is_untouched(*stage.interface.immediates)) {
      return false;
    }
  }
  return !own.dispatch && own.draw == DrawState{};
}

class Chooser {
 public:
  Chooser(FrameDraft& draft, const CallOutline& call, JobCall made)
      : draft_(draft), job_(draft.frame.job), call_(call), made_(std::move(made)) {}

  JobCall apply() {
    Scene scene = scene_of_call(draft_.scene, call_.index);
    scene.frame = {};
    Job reaching{job_.buffers, job_.textures, job_.samplers};
    draft_.from_host.go_to(job_.calls.size());
    for (const JobBinding& binding : bindings_of(made_)) {
      if (is_buffer(binding.kind)) {
        // What a shader has written is not known here, so no value can go on top of it.
        reaching.buffers[binding.resource] = draft_.from_host.blob(binding.resource);
      }
    }
    const Outcome<Inputs> inputs = recorded_inputs(*call_.plan, scene, made_, reaching);
    if (!inputs) {
      call_.fail(inputs.failure());
    }
    take_resources(*inputs);
    if (Draw* draw = std::get_if<Draw>(&made_)) {
      take_state(*inputs, scene.draw, *draw);
    } else if (auto& dispatch = std::get<Dispatch>(made_); scene.dispatch) {
      dispatch.workgroups = *scene.dispatch;
      dispatch.indirect.reset();
    }
    return std::move(made_);
  }

 private:
  template <typename Member>
  auto& either(Member Draw::* of_draw, Member Dispatch::* of_dispatch) {
    Draw* draw = std::get_if<Draw>(&made_);
    return draw != nullptr ? draw->*of_draw : std::get<Dispatch>(made_).*of_dispatch;
  }

  void rebind(const ResourceInput& input, size_t resource) {
    auto& bindings = either(&Draw::bindings, &Dispatch::bindings);
    std::erase_if(bindings, [&](const JobBinding& old) { return old.point == input.point; });
    bindings.push_back({input.point, input.kind, static_cast<uint32_t>(resource)});
  }

  std::string own_name(const ResourceInput& input) const {
    return fmt::format("{}.{}", call_.label, input.name);
  }

  // Later calls must see what this one writes, so there the values go into the buffer itself.
  void take_buffer(const BufferInput& input, const Wiring& wiring) {
    const auto wired = wiring.buffers.find(binding_key(input.point));
    const JobBinding* binding = binding_for(made_, input.point, input.kind);
    if (wired != wiring.buffers.end() &&
        (wired->second.bytes->empty() || wired->second.bytes == input.bytes)) {
      return;
    }
    if (!input.writable() || binding == nullptr) {
      return rebind(input, draft_.add_buffer(own_name(input), input.bytes));
    }
    std::vector<uint8_t> bytes = job_.buffers[binding->resource].as<uint8_t>();
    std::copy_n(
        input.bytes.data(),
        std::min(input.bytes.size(), binding->size.value_or(bytes.size() - binding->offset)),
        bytes.data() + binding->offset);
    job_.buffers[binding->resource] = Blob(std::move(bytes));
    draft_.from_host.rewind();
  }

  void take_resources(const Inputs& inputs) {
    for (const BufferInput& input : inputs.buffers) {
      take_buffer(input, *inputs.wiring);
    }
    for (const TextureInput& input : inputs.textures) {
      if (!inputs.wiring->textures.contains(binding_key(input.point))) {
        rebind(input, draft_.add_texture(own_name(input), input.texture));
      }
    }
    for (const SamplerInput& input : inputs.samplers) {
      job_.samplers.push_back(input.sampler);
      rebind(input, job_.samplers.size() - 1);
    }
    for (const BufferInput& input : inputs.immediates) {
      either(&Draw::immediates, &Dispatch::immediates) = input.bytes.as<uint8_t>();
    }
  }

  // The state that the scene leaves at its default stays as it was recorded.
  static void take_state(const Inputs& inputs, const DrawState& state, Draw& draw) {
    const DrawState usual;
    if (const std::optional<DrawCall>& counts = state.call) {
      draw.vertex_count = counts->vertices;
      draw.instance_count = counts->instances;
      draw.first_vertex = counts->first_vertex;
      draw.first_instance = counts->first_instance;
      draw.indirect.reset();
    }
    draw.topology = inputs.draw->topology;
    draw.cull = state.cull != usual.cull ? state.cull : draw.cull;
    draw.front_face = state.front_face != usual.front_face ? state.front_face : draw.front_face;
    if (draw.depth && state.depth_test != usual.depth_test) {
      draw.depth->comparison = state.depth_test;
    }
  }

  FrameDraft& draft_;
  Job& job_;
  const CallOutline& call_;
  JobCall made_;
};

}  // namespace

Outcome<Inputs> recorded_inputs(const Plan& plan, Scene scene, const JobCall& call,
                                const Job& job) {
  const auto wiring = std::make_shared<Wiring>();
  const Draw* draw = std::get_if<Draw>(&call);
  if ((draw != nullptr) != (plan.find(Stage::vertex) != nullptr)) {
    return Failure(
        FailureKind::usage,
        fmt::format("it was recorded as a {}, which '{}' cannot run in",
                    draw != nullptr ? "draw" : "dispatch", plan.chosen().interface.name));
  }
  for (const PlannedStage& stage : plan.stages) {
    for (const Resource& resource : stage.interface.resources) {
      wire_resource(resource, call, job, scene, *wiring);
    }
  }
  if (const auto& block = draw != nullptr ? draw->immediates : std::get<Dispatch>(call).immediates;
      !block.empty()) {
    wiring->buffers[std::string(immediates_key)] = {Blob(block)};
  }
  if (draw != nullptr) {
    wire_draw(*plan.find(Stage::vertex), *draw, job, scene, *wiring);
  } else {
    scene.dispatch = scene.dispatch.value_or(std::get<Dispatch>(call).workgroups);
  }
  scene.each_frame = false;
  return make_wired_inputs(plan, scene, wiring);
}

JobCall recorded_call(FrameDraft& draft, const CallOutline& call) {
  const JobCall& recorded = draft.scene.recorded->job.calls[*call.choice->recorded];
  return !call.plan || is_as_recorded(draft.scene.shared, call, recorded)
             ? recorded
             : Chooser(draft, call, recorded).apply();
}

Blob bound_bytes(const JobBinding& binding, const Blob& buffer) {
  const bool is_all = binding.offset == 0 && binding.size.value_or(buffer.size()) == buffer.size();
  return is_all || buffer.empty()
             ? buffer
             : Blob::of(buffer.bytes().subspan(binding.offset,
                                               binding.size.value_or(std::dynamic_extent)));
}

const JobBinding* binding_for(const JobCall& call, BindingPoint point, BindingKind kind) {
  const std::span<const JobBinding> all = bindings_of(call);
  const auto found = std::ranges::find(all, point, &JobBinding::point);
  return found != all.end() && resource_kind(found->kind) == resource_kind(kind) ? &*found
                                                                                 : nullptr;
}

}  // namespace shadestep::building

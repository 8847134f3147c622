#include "renderer/plan/binding.h"

#include <algorithm>
#include <cmath>

#include "renderer/job/targets.h"
#include "renderer/plan/add_buffer.h"

namespace shadestep {
namespace {

std::optional<Blend> blend_of(BlendMode mode) {
  using enum BlendFactor;
  constexpr std::optional<Blend> blends[] = {
      std::nullopt,
      Blend{{src_alpha, one_minus_src_alpha}, {one, one_minus_src_alpha}},
      Blend{{one, one_minus_src_alpha}, {one, one_minus_src_alpha}},
      Blend{{one, one}, {one, one}},
      Blend{{one, one_minus_src1}, {one, one_minus_src1_alpha}},
  };
  return blends[static_cast<size_t>(mode)];
}

// The job's first resources become the inputs'.
void place_resources(const Inputs& inputs, Job& job) {
  const auto place = [](const auto& from, auto& to, const auto& contents) {
    to.resize(std::max(to.size(), from.size()));
    std::ranges::transform(from, to.begin(), contents);
  };
  place(inputs.buffers, job.buffers,
        [](const BufferInput& input) { return input.carried.value_or(input.bytes); });
  place(inputs.textures, job.textures,
        [](const TextureInput& input) { return input.carried.value_or(input.texture); });
  place(inputs.samplers, job.samplers, [](const SamplerInput& input) { return input.sampler; });
}

std::vector<JobBinding> bindings_for(const Inputs& inputs, bool for_draw) {
  std::vector<JobBinding> all;
  const auto bind = [&](const auto& list) {
    for (const ResourceInput& input : list) {
      // The draw reads what feeds an input. The compute stage has its own until the next frame.
      const auto bound = std::ranges::find_if(list, [&](const ResourceInput& other) {
        return for_draw && !input.fed_by.empty() ? other.name == input.fed_by && other.in_compute
                                                 : &other == &input;
      });
      if (for_draw ? input.in_draw : input.in_compute) {
        all.push_back({input.point, input.kind, static_cast<uint32_t>(bound - list.begin())});
      }
    }
  };
  bind(inputs.buffers);
  bind(inputs.textures);
  bind(inputs.samplers);
  return all;
}

std::vector<uint8_t> immediates_for(const Inputs& inputs, bool for_draw) {
  const auto found = std::ranges::find(inputs.immediates, true,
                                       for_draw ? &BufferInput::in_draw : &BufferInput::in_compute);
  return found == inputs.immediates.end() ? std::vector<uint8_t>() : found->bytes.as<uint8_t>();
}

void add_geometry(const DrawInput& input, Draw& draw, Job& job) {
  for (const AttributeInput& attribute : input.attributes) {
    const VertexFormat format = vertex_format(channel_kind(attribute.type), attribute.type.count());
    const auto& feed = attribute.fed_by;
    draw.vertex_buffers.push_back(
        {feed ? feed->buffer : add_buffer(job, attribute.bytes),
         feed ? feed->offset : 0,
         feed ? feed->stride : 4 * attribute.type.count(),
         attribute.per_instance,
         {{attribute.location, 0, feed ? feed->format.value_or(format) : format}}});
  }
  if (!input.indices.empty()) {
    draw.indices = {.buffer = add_buffer(job, input.indices), .format = input.index_format};
  }
}

// A triangle that is clipped becomes two, with a seam of helper invocations between them. So the
// screen's triangle stays whole, in a viewport of twice the size.
void widen_viewport(Draw& draw, std::array<uint32_t, 2> size) {
  const Area all = draw.scissor.value_or(Area{0, 0, size[0], size[1]});
  const Viewport wanted = draw.viewport.value_or(
      Viewport{0, 0, static_cast<float>(size[0]), static_cast<float>(size[1])});
  if (draw.viewport) {
    const auto edge = [](float at, uint32_t low, uint32_t length) {
      return static_cast<uint32_t>(std::clamp<double>(std::ceil(at - 0.5), low, low + length));
    };
    const uint32_t left = edge(wanted.x, all.x, all.width);
    const uint32_t top = edge(wanted.y, all.y, all.height);
    draw.scissor = {left, top, edge(wanted.x + wanted.width, all.x, all.width) - left,
                    edge(wanted.y + wanted.height, all.y, all.height) - top};
  }
  draw.viewport = {wanted.x, wanted.y, 2 * wanted.width, 2 * wanted.height};
}

Area within(Area area, std::array<uint32_t, 2> size) {
  const uint32_t x = std::min(area.x, size[0]);
  const uint32_t y = std::min(area.y, size[1]);
  return {x, y, std::min(area.width, size[0] - x), std::min(area.height, size[1] - y)};
}

Draw draw_for(const PlannedStages& plan, const Inputs& inputs, Job& job) {
  const DrawState& state = inputs.scene.draw;
  const DrawInput& input = *inputs.draw;
  Draw draw{
      .bindings = bindings_for(inputs, true),
      .immediates = immediates_for(inputs, true),
      .vertex_count = input.call.vertices,
      .first_vertex = input.call.first_vertex,
      .instance_count = input.call.instances,
      .first_instance = input.call.first_instance,
      .topology = input.topology,
      .cull = state.cull,
      .front_face = state.front_face,
      .unclipped_depth = state.unclipped_depth,
      .alpha_to_coverage = state.alpha_to_coverage,
      .sample_mask = state.sample_mask,
      .viewport = state.viewport,
      .scissor = state.scissor ? std::optional(within(*state.scissor, inputs.size)) : std::nullopt,
      .min_depth = static_cast<float>(state.depth_range[0]),
      .max_depth = static_cast<float>(state.depth_range[1]),
      .blend_constant = state.blend_constant};
  add_geometry(input, draw, job);
  if (plan.find(Stage::vertex)->origin == StageOrigin::generated &&
      input.shape == MeshShape::screen) {
    widen_viewport(draw, inputs.size);
  }
  return draw;
}

void add_targets(const PlannedStages& plan, const Inputs& inputs, Job& job) {
  const DrawState& state = inputs.scene.draw;
  Draw& draw = *job.draw();
  Texture shape{.width = inputs.size[0], .height = inputs.size[1], .samples = state.samples};
  for (const Varying* output : color_outputs(plan)) {
    shape.format = color_format(output->type, state);
    attach_new_texture(
        job, draw.colors.emplace_back(color_target(*output, state, inputs.draw->blend)), shape);
  }
  shape.format = depth_format(state);
  attach_new_texture(job, draw.depth.emplace(depth_target(state)), shape);
}

}  // namespace

Job bind_without_targets(const PlannedStages& plan, const Inputs& inputs) {
  Job job;
  place_resources(inputs, job);
  if (inputs.dispatch) {
    job.calls.emplace_back(Dispatch{.bindings = bindings_for(inputs, false),
                                    .immediates = immediates_for(inputs, false),
                                    .workgroups = inputs.dispatch->workgroups});
  }
  if (inputs.draw) {
    job.calls.emplace_back(draw_for(plan, inputs, job));
  }
  return job;
}

Job bind_inputs(const PlannedStages& plan, const Inputs& inputs) {
  if (inputs.call) {
    Job job = *inputs.call;
    place_resources(inputs, job);
    return job;
  }
  Job job = bind_without_targets(plan, inputs);
  if (inputs.draw) {
    add_targets(plan, inputs, job);
  }
  return job;
}

std::vector<const Varying*> color_outputs(const PlannedStages& plan) {
  std::vector<const Varying*> outputs;
  for (const Varying& output : plan.find(Stage::fragment)->interface.outputs) {
    if (output.location && output.blend_src != 1U) {
      outputs.push_back(&output);
    }
  }
  std::ranges::sort(outputs, {}, [](const Varying* output) { return *output->location; });
  return outputs;
}

TextureFormat color_format(Type output, const DrawState& state) {
  const ChannelKind kind = channel_kind(output);
  return state.srgb && kind == ChannelKind::float_ && output.count() > 2
             ? TextureFormat::rgba8unorm_srgb
             : texture_format(vertex_format(kind, output.count()));
}

TextureFormat depth_format(const DrawState& state) {
  return state.stencil ? TextureFormat::depth32float_stencil8 : TextureFormat::depth32float;
}

ColorTarget color_target(const Varying& output, const DrawState& state, BlendMode blend) {
  const bool is_float = output.type.scalar().is_float();
  const uint32_t channels = output.type.count();
  // The channels that the shader does not write keep what they held.
  const uint32_t written = (1U << channels) - 1;
  ColorTarget target{.location = *output.location,
                     .clear = is_float && channels > 2 ? state.background : Texel{},
                     .write_mask = static_cast<uint8_t>(state.write_mask & written)};
  if (is_float && state.blend_factors) {
    target.blend = state.blend_factors;
  } else if (is_float && (channels == 4 || blend == BlendMode::additive)) {
    target.blend = blend_of(blend);
  }
  return target;
}

DepthTarget depth_target(const DrawState& state) {
  const bool reversed =
      state.depth_test == Comparison::greater || state.depth_test == Comparison::greater_equal;
  DepthTarget target{.clear = reversed ? 0.0F : 1.0F,
                     .comparison = state.depth_test,
                     .write = state.depth_write,
                     .bias = state.bias};
  if (const std::optional<StencilChoice>& stencil = state.stencil) {
    target.stencil = {.clear = 0,
                      .front = stencil->front,
                      .back = stencil->back.value_or(stencil->front),
                      .read_mask = stencil->read_mask,
                      .write_mask = stencil->write_mask,
                      .reference = stencil->reference};
  }
  return target;
}

}  // namespace shadestep

// Binds the inputs to a step's code. The target's rules that concern the host are applied here.

#include "renderer/plan/step_job.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "compiler/guards/guards.h"
#include "renderer/job/targets.h"

namespace shadestep {
namespace {

using enum BlendFactor;

// By BlendMode.
constexpr std::optional<Blend> blends[] = {
    std::nullopt,
    Blend{{src_alpha, one_minus_src_alpha}, {one, one_minus_src_alpha}},
    Blend{{one, one_minus_src_alpha}, {one, one_minus_src_alpha}},
    Blend{{one, one}, {one, one}},
    Blend{{one, one_minus_src1}, {one, one_minus_src1_alpha}},
};

ColorTarget color_target(Job& job, Texture shape, const Varying& output, const DrawState& state,
                         BlendMode blend) {
  using enum TextureFormat;
  constexpr TextureFormat formats[][4] = {{r32float, rg32float, rgba32float, rgba32float},
                                          {r32sint, rg32sint, rgba32sint, rgba32sint},
                                          {r32uint, rg32uint, rgba32uint, rgba32uint}};
  const Type scalar = output.type.scalar();
  const uint32_t channels = output.type.count();
  shape.format = formats[scalar.is_float() ? 0 : scalar.is(TypeKind::i32) ? 1 : 2][channels - 1];
  ColorTarget target{.location = *output.location,
                     .clear = Texel{},
                     .write_mask = static_cast<uint8_t>((1U << channels) - 1)};
  if (scalar.is_float() && channels > 2) {
    target.clear = state.background;
    shape.format = state.srgb ? rgba8unorm_srgb : shape.format;
  }
  if (scalar.is_float() && (channels == 4 || blend == BlendMode::additive)) {
    target.blend = blends[static_cast<size_t>(blend)];
  }
  attach_new_texture(job, target, shape);
  return target;
}

class JobBuilder {
 public:
  JobBuilder(const Plan& plan, const Inputs& inputs, const StepCode& code)
      : plan_(plan), inputs_(inputs), made_{.code = code} {}

  StepJob build(std::span<const ExtraBuffer> extra_buffers) {
    Job& job = made_.job;
    for (const BufferInput& buffer : inputs_.buffers) {
      job.buffers.push_back(buffer.carried.value_or(buffer.bytes));
    }
    for (const TextureInput& texture : inputs_.textures) {
      job.textures.push_back(texture.carried.value_or(texture.texture));
    }
    for (const SamplerInput& sampler : inputs_.samplers) {
      job.samplers.push_back(sampler.sampler);
    }
    for (const ExtraBuffer& extra : extra_buffers) {
      made_.extra_buffers.push_back(add_unseen(extra.point, extra.bytes));
    }
    for (const WrittenStage& stage : made_.code.stages) {
      const Blob zeros(std::vector<uint8_t>(sizeof(GuardStatus)));
      made_.status_buffers.push_back(stage.status ? std::optional(add_unseen(*stage.status, zeros))
                                                  : std::nullopt);
    }
    if (inputs_.dispatch) {
      job.calls.emplace_back(dispatch());
    }
    if (inputs_.draw) {
      job.calls.emplace_back(draw());
    }
    return std::move(made_);
  }

 private:
  uint32_t add_buffer(const Blob& bytes) {
    made_.job.buffers.push_back(bytes);
    return static_cast<uint32_t>(made_.job.buffers.size() - 1);
  }

  uint32_t add_unseen(BindingPoint point, const Blob& bytes) {
    unseen_.push_back({point, BindingKind::writable_buffer, add_buffer(bytes)});
    return unseen_.back().resource;
  }

  const WrittenStage& written(Stage stage) const {
    return made_.code.stages[static_cast<size_t>(plan_.find(stage) - plan_.stages.data())];
  }

  std::vector<JobBinding> bindings(bool for_draw) const {
    std::vector<JobBinding> all = unseen_;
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
    bind(inputs_.buffers);
    bind(inputs_.textures);
    bind(inputs_.samplers);
    return all;
  }

  uint32_t host_value(const HostValue& value, std::span<const JobBinding> bound) const {
    const DrawCall call = inputs_.draw ? inputs_.draw->call : DrawCall{};
    const auto [min_depth, max_depth] = inputs_.scene.draw.depth_range;
    switch (value.kind) {
      case HostValue::Kind::first_vertex:
        return call.first_vertex;
      case HostValue::Kind::first_instance:
        return call.first_instance;
      case HostValue::Kind::min_depth:
        return std::bit_cast<uint32_t>(static_cast<float>(std::min(min_depth, max_depth)));
      case HostValue::Kind::max_depth:
        return std::bit_cast<uint32_t>(static_cast<float>(std::max(min_depth, max_depth)));
      case HostValue::Kind::buffer_size:
        break;
    }
    const auto binding = std::ranges::find(bound, value.buffer, &JobBinding::point);
    return binding == bound.end()
               ? 0
               : static_cast<uint32_t>(made_.job.buffers[binding->resource].size());
  }

  std::vector<uint8_t> immediates(bool for_draw, std::span<const JobBinding> bound) const {
    std::vector<uint8_t> block;
    const auto reach = [&](uint64_t end) {
      block.resize(std::max(block.size(), round_up(end, 4)));
    };
    for (const BufferInput& input : inputs_.immediates) {
      if (for_draw ? input.in_draw : input.in_compute) {
        reach(input.bytes.size());
        std::ranges::copy(input.bytes.bytes(), block.begin());
      }
    }
    for (const PlannedStage& stage : plan_.stages) {
      if (for_draw == (stage.stage() == Stage::compute)) {
        continue;
      }
      const PassResult& step = stage.at(plan_.steps[made_.code.step].tree);
      for (const HostValue& value : step.facts.immediates) {
        const uint32_t bits = host_value(value, bound);
        reach(value.offset + sizeof bits);
        std::memcpy(&block[value.offset], &bits, sizeof bits);
      }
    }
    return block;
  }

  Dispatch dispatch() const {
    Dispatch made{.compute = written(Stage::compute).code,
                  .bindings = bindings(false),
                  .workgroups = inputs_.dispatch->workgroups,
                  .workgroup_bytes = plan_.find(Stage::compute)->interface.workgroup_bytes,
                  .subgroup_size = written(Stage::compute).subgroup_size};
    made.immediates = immediates(false, made.bindings);
    return made;
  }

  // Where a target's index counts from 0, so does the draw, and the vertex buffers start further
  // in.
  void add_geometry(Draw& made) {
    const DrawCall& call = inputs_.draw->call;
    const TargetRules& rules = rules_of(plan_.target);
    made.vertex_count = call.vertices;
    made.instance_count = call.instances;
    made.first_vertex = rules.vertex_index_from_zero ? 0 : call.first_vertex;
    made.first_instance = rules.instance_index_from_zero ? 0 : call.first_instance;
    for (const AttributeInput& attribute : inputs_.draw->attributes) {
      const Type scalar = attribute.type.scalar();
      const auto& feed = attribute.fed_by;
      const uint32_t stride = feed ? feed->stride : 4 * attribute.type.count();
      const uint64_t skipped = attribute.per_instance ? call.first_instance - made.first_instance
                                                      : call.first_vertex - made.first_vertex;
      made.vertex_buffers.push_back({feed ? feed->buffer : add_buffer(attribute.bytes),
                                     (feed ? feed->offset : 0) + skipped * stride,
                                     stride,
                                     attribute.per_instance,
                                     {{attribute.location, 0,
                                       vertex_format(scalar.is_float() ? ChannelKind::float_
                                                     : scalar.is(TypeKind::i32) ? ChannelKind::sint
                                                                                : ChannelKind::uint,
                                                     attribute.type.count())}}});
    }
  }

  Draw draw() {
    const Scene& scene = inputs_.scene;
    const DrawState& state = scene.draw;
    const bool reversed =
        state.depth_test == Comparison::greater || state.depth_test == Comparison::greater_equal;
    Draw made{
        .vertex = written(Stage::vertex).code,
        .fragment = written(Stage::fragment).code,
        .bindings = bindings(true),
        .topology = inputs_.draw->topology,
        .cull = state.cull,
        .front_face = state.front_face,
        .alpha_to_coverage = state.alpha_to_coverage,
        .min_depth = static_cast<float>(state.depth_range[0]),
        .max_depth = static_cast<float>(state.depth_range[1]),
        .depth = DepthTarget{.clear = reversed ? 0.0F : 1.0F, .comparison = state.depth_test}};
    const Texture shape{.format = TextureFormat::depth32float,
                        .width = scene.size[0],
                        .height = scene.size[1],
                        .samples = state.samples};
    made.immediates = immediates(true, made.bindings);
    add_geometry(made);
    // A triangle that is clipped becomes two, with a seam of helper invocations between them. So
    // the screen's triangle stays whole, in a viewport of twice the size.
    if (plan_.find(Stage::vertex)->origin == StageOrigin::generated &&
        inputs_.draw->shape == MeshShape::screen) {
      made.viewport = {0, 0, 2 * static_cast<float>(shape.width),
                       2 * static_cast<float>(shape.height)};
    }
    for (const Varying& output : plan_.find(Stage::fragment)->interface.outputs) {
      if (output.location && output.blend_src != 1U) {
        made.colors.push_back(color_target(made_.job, shape, output, state, inputs_.draw->blend));
      }
    }
    std::ranges::sort(made.colors, {}, &ColorTarget::location);
    attach_new_texture(made_.job, *made.depth, shape);
    return made;
  }

  const Plan& plan_;
  const Inputs& inputs_;
  StepJob made_;
  std::vector<JobBinding> unseen_;
};

}  // namespace

StepJob make_job(const Plan& plan, const Inputs& inputs, const StepCode& code,
                 std::span<const ExtraBuffer> extra_buffers) {
  return JobBuilder(plan, inputs, code).build(extra_buffers);
}

}  // namespace shadestep

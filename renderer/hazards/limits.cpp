// The names, the defaults and the ways of counting are those of the WebGPU specification.

#include "renderer/hazards/limits.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/tree/walk.h"
#include "renderer/job/targets.h"

namespace shadestep::hazards {
namespace {

struct DefaultLimit {
  std::string_view name;
  uint64_t most = 0;
};

constexpr DefaultLimit stage_variables{"maxInterStageShaderVariables", 16};
constexpr DefaultLimit vertex_attributes{"maxVertexAttributes", 16};
constexpr DefaultLimit buffer_size{"maxBufferSize", 256U << 20U};
constexpr uint64_t offset_alignment = 256;

enum class SlotKind : uint8_t { uniform, storage, sampled, storage_texture, sampler };

struct SlotLimit {
  SlotKind kind;
  std::string_view plural;
  DefaultLimit limit;
};

constexpr SlotLimit slot_limits[] = {
    {SlotKind::uniform, "uniform buffers", {"maxUniformBuffersPerShaderStage", 12}},
    {SlotKind::storage, "storage buffers", {"maxStorageBuffersPerShaderStage", 8}},
    {SlotKind::sampled, "sampled textures", {"maxSampledTexturesPerShaderStage", 16}},
    {SlotKind::storage_texture, "storage textures", {"maxStorageTexturesPerShaderStage", 4}},
    {SlotKind::sampler, "samplers", {"maxSamplersPerShaderStage", 16}}};

uint32_t slots_used(const Resource& resource, SlotKind kind) {
  using enum SlotKind;
  const bool is_texture = resource.type.is(TypeKind::texture);
  if (is_texture && resource.type.texture_kind() == TextureKind::external) {
    return kind == sampled ? 4 : static_cast<uint32_t>(kind == uniform || kind == sampler);
  }
  const SlotKind own = resource.space == AddressSpace::uniform                ? uniform
                       : resource.space == AddressSpace::storage              ? storage
                       : !is_texture                                          ? sampler
                       : resource.type.texture_kind() == TextureKind::storage ? storage_texture
                                                                              : sampled;
  return own == kind ? 1 : 0;
}

bool takes_stage_variable(BuiltinValue value) {
  using enum BuiltinValue;
  constexpr BuiltinValue counted[] = {front_facing,    sample_index,           sample_mask,
                                      primitive_index, subgroup_invocation_id, subgroup_size};
  return std::ranges::count(counted, value) != 0;
}

uint64_t bytes_per_sample(const Job& job, const Draw& draw) {
  using enum TextureFormat;
  uint64_t total = 0;
  for (const ColorTarget& color : draw.colors) {
    const TextureFormat format = with_srgb(format_of(job, color.attachment), false);
    const TexelLayout layout = texel_layout(format);
    const bool is_packed =
        format == rgb10a2unorm || format == rgb10a2uint || format == rg11b10ufloat;
    const bool is_widened = format == rgba8unorm || format == rgba8snorm || format == bgra8unorm;
    total = round_up(total, is_packed ? 4 : std::max(layout.bytes / layout.channels, 1));
    total += is_packed || is_widened ? 8 : layout.bytes;
  }
  return total;
}

class LimitChecker {
 public:
  LimitChecker(const PlannedStage& stage, const Job& job, const JobCall& call)
      : program_(stage.shader.program), stage_(stage.interface), job_(job), call_(call) {}

  std::vector<Hazard> run(HostChoices chosen) {
    check_slots();
    for (const Resource& resource : stage_.resources) {
      check_resource(resource);
    }
    if (const std::optional<Resource>& block = stage_.immediates) {
      require(block->declaration, {"maxImmediateSize", 64}, block->type.size(),
              fmt::format("`{}` takes {} bytes", block->name, block->type.size()));
    }
    if (const auto* dispatch = std::get_if<Dispatch>(&call_)) {
      check_workgroup(*dispatch);
      check_workgroup_memory();
    } else if (const auto& draw = std::get<Draw>(call_); stage_.stage == Stage::vertex) {
      check_vertex_stage(draw);
      check_vertex_buffers(chosen.vertex_buffers ? draw : Draw{});
    } else {
      check_fragment_stage();
      check_targets(draw, chosen.target_formats);
    }
    return std::move(found_);
  }

 private:
  // The limits that one place passes share a hazard.
  void add(Node node, const std::string& message) {
    const auto same = std::ranges::find(found_, node, [](const Hazard& h) { return h.first.node; });
    if (same != found_.end()) {
      same->message += "; " + message;
      return;
    }
    found_.push_back({.kind = HazardKind::webgpu_limit,
                      .severity = Severity::warning,
                      .first = {node},
                      .message = message,
                      .advice = "stay within it, or ask for more in `requiredLimits`, which not "
                                "every adapter can give"});
  }

  // Says whether the limit is passed.
  bool require(Node node, DefaultLimit limit, uint64_t needed, std::string_view what) {
    if (needed > limit.most) {
      add(node, fmt::format("{}, and the default `{}` is {}", what, limit.name, limit.most));
    }
    return needed > limit.most;
  }

  Node stage_attribute() const {
    constexpr AttributeKind kinds[] = {AttributeKind::vertex, AttributeKind::fragment,
                                       AttributeKind::compute};
    return stage_.entry.attribute(kinds[static_cast<size_t>(stage_.stage)]);
  }

  void check_slots() {
    for (const auto& [kind, plural, limit] : slot_limits) {
      uint64_t used = 0;
      Node first_past;
      for (const Resource& resource : stage_.resources) {
        used += slots_used(resource, kind);
        first_past = first_past || used <= limit.most ? first_past : Node(resource.declaration);
      }
      require(first_past, limit, used, fmt::format("`{}` uses {} {}", stage_.name, used, plural));
    }
  }

  void check_resource(const Resource& resource) {
    const auto [group, number] = resource.point;
    require(resource.declaration, {"maxBindGroups", 4}, uint64_t{group} + 1,
            fmt::format("`@group({})` needs {} bind groups", group, uint64_t{group} + 1));
    require(resource.declaration, {"maxBindingsPerBindGroup", 1000}, uint64_t{number} + 1,
            fmt::format("`@binding({})` needs {} bindings", number, uint64_t{number} + 1));
    const std::span<const JobBinding> bindings = bindings_of(call_);
    const auto bound = std::ranges::find(bindings, resource.point, &JobBinding::point);
    if (bound != bindings.end() && is_buffer(bound->kind)) {
      check_buffer(resource, *bound);
    } else if (bound != bindings.end() && is_texture(bound->kind)) {
      check_texture(resource.declaration, "`" + resource.name + "`",
                    job_.textures[bound->resource]);
    }
  }

  void check_buffer(const Resource& resource, const JobBinding& binding) {
    const bool is_uniform = resource.space == AddressSpace::uniform;
    const uint64_t whole = job_.buffers[binding.resource].size();
    const uint64_t bound = binding.size.value_or(whole - std::min(whole, binding.offset));
    require(resource.declaration,
            is_uniform ? DefaultLimit{"maxUniformBufferBindingSize", 64U << 10U}
                       : DefaultLimit{"maxStorageBufferBindingSize", 128U << 20U},
            bound, fmt::format("`{}` is bound to {} bytes", resource.name, bound));
    require(resource.declaration, buffer_size, whole,
            fmt::format("the buffer of `{}` has {} bytes", resource.name, whole));
    if (binding.offset % offset_alignment != 0) {
      add(resource.declaration,
          fmt::format(
              "`{}` is bound at byte {}, and the default `min{}BufferOffsetAlignment` is {}",
              resource.name, binding.offset, is_uniform ? "Uniform" : "Storage", offset_alignment));
    }
  }

  void check_texture(Node node, std::string_view name, const Texture& texture) {
    const uint32_t side = std::max({texture.width, texture.height, texture.depth});
    require(node,
            texture.dimension == TextureDimension::d1 ? DefaultLimit{"maxTextureDimension1D", 8192}
            : texture.dimension == TextureDimension::d3
                ? DefaultLimit{"maxTextureDimension3D", 2048}
                : DefaultLimit{"maxTextureDimension2D", 8192},
            side, fmt::format("{} has a side of {} texels", name, side));
    require(node, {"maxTextureArrayLayers", 256}, texture.layers,
            fmt::format("{} has {} layers", name, texture.layers));
  }

  void check_workgroup(const Dispatch& dispatch) {
    constexpr DefaultLimit sides[] = {{"maxComputeWorkgroupSizeX", 256},
                                      {"maxComputeWorkgroupSizeY", 256},
                                      {"maxComputeWorkgroupSizeZ", 64}};
    const Node size = stage_.entry.attribute(AttributeKind::workgroup_size);
    uint64_t invocations = 1;
    for (const uint32_t side : stage_.workgroup_size) {
      invocations = std::min<uint64_t>(invocations * side, UINT32_MAX);
    }
    require(size, {"maxComputeInvocationsPerWorkgroup", 256}, invocations,
            fmt::format("a workgroup has {} invocations", invocations));
    for (size_t axis = 0; axis < 3; ++axis) {
      require(size, sides[axis], stage_.workgroup_size[axis],
              fmt::format("its size in {} is {}", "xyz"[axis], stage_.workgroup_size[axis]));
    }
    const uint32_t count = dispatch.indirect ? 0 : std::ranges::max(dispatch.workgroups);
    require(stage_attribute(), {"maxComputeWorkgroupsPerDimension", 65535}, count,
            fmt::format("the dispatch has {} workgroups along one axis", count));
  }

  // The interface has the bytes after every pass, when overrides have sized their arrays.
  void check_workgroup_memory() {
    const auto weight = [](Variable variable) {
      return std::pair(variable.store_type().has(TypeTrait::has_override_extent),
                       variable.store_type().size());
    };
    Variable largest;
    for (const Node global : reachable_globals(program_, stage_.entry)) {
      if (const Variable variable{global}; global.is(Kind::var) &&
                                           variable.space() == AddressSpace::workgroup &&
                                           (!largest || weight(largest) < weight(variable))) {
        largest = variable;
      }
    }
    if (largest) {
      const uint64_t bytes = weight(largest).first
                                 ? stage_.workgroup_bytes
                                 : reflect(program_, stage_.entry).workgroup_bytes;
      require(largest, {"maxComputeWorkgroupStorageSize", 16384}, bytes,
              fmt::format("workgroup memory takes {} bytes", bytes));
    }
  }

  // `taken` slots go to other things, and `taken_locations` of those shorten the range of numbers.
  void check_locations(std::span<const Varying> all, DefaultLimit limit, std::string_view plural,
                       uint64_t taken = 0, uint64_t taken_locations = 0) {
    const Varying* last = nullptr;
    uint64_t count = 0;
    for (const Varying& each : all) {
      count += each.location && each.blend_src != 1U ? 1 : 0;
      last = each.location > (last != nullptr ? last->location : std::nullopt) ? &each : last;
    }
    if (last == nullptr) {
      return;
    }
    const Node node = last->declaration.is(Kind::function) ? stage_attribute() : last->declaration;
    const uint64_t reach = uint64_t{*last->location} + 1 + taken_locations;
    const std::string others =
        taken == 0 ? "" : fmt::format(", with {} for built-in values", taken);
    if (!require(node, limit, count + taken,
                 fmt::format("`{}` has {} {}{}", stage_.name, count + taken, plural, others))) {
      require(node, limit, reach,
              fmt::format("`@location({})` needs {} {}", *last->location, reach, plural));
    }
  }

  void check_vertex_stage(const Draw& draw) {
    const auto clips =
        std::ranges::find(stage_.outputs, BuiltinValue::clip_distances, &Varying::builtin);
    const uint64_t for_clips = clips == stage_.outputs.end() ? 0 : (clips->type.count() + 3) / 4;
    check_locations(stage_.inputs, vertex_attributes, "vertex attributes");
    check_locations(stage_.outputs, stage_variables, "outputs",
                    for_clips + (draw.topology == Topology::point_list ? 1 : 0), for_clips);
  }

  void check_vertex_buffers(const Draw& draw) {
    const size_t count = draw.vertex_buffers.size();
    require(stage_attribute(), {"maxVertexBuffers", 8}, count,
            fmt::format("the draw has {} vertex buffers", count));
    const uint64_t groups =
        stage_.resources.empty() ? 0 : uint64_t{stage_.resources.back().point.group} + 1;
    require(stage_attribute(), {"maxBindGroupsPlusVertexBuffers", 24}, groups + count,
            fmt::format("it has {} bind groups and vertex buffers", groups + count));
    uint64_t stride = 0;
    uint64_t bytes = 0;
    for (const VertexBuffer& buffer : draw.vertex_buffers) {
      stride = std::max<uint64_t>(stride, buffer.stride);
      bytes = std::max<uint64_t>(bytes, job_.buffers[buffer.buffer].size());
    }
    require(stage_attribute(), {"maxVertexBufferArrayStride", 2048}, stride,
            fmt::format("its vertices lie {} bytes apart", stride));
    require(stage_attribute(), buffer_size, bytes,
            fmt::format("a vertex buffer has {} bytes", bytes));
  }

  void check_fragment_stage() {
    const auto built_in = std::ranges::count_if(stage_.inputs, [](const Varying& input) {
      return input.builtin && takes_stage_variable(*input.builtin);
    });
    check_locations(stage_.inputs, stage_variables, "inputs", static_cast<uint64_t>(built_in));
    check_locations(stage_.outputs, {"maxColorAttachments", 8}, "colour targets");
  }

  void check_targets(const Draw& draw, bool formats_are_chosen) {
    if (const std::vector<Attachment> targets = attachments_of(draw); !targets.empty()) {
      check_texture(stage_attribute(), "its target", job_.textures[targets.front().texture]);
    }
    const uint64_t bytes = formats_are_chosen ? bytes_per_sample(job_, draw) : 0;
    require(stage_attribute(), {"maxColorAttachmentBytesPerSample", 32}, bytes,
            fmt::format("the colour targets cost {} bytes a sample", bytes));
  }

  const Program& program_;
  const Interface& stage_;
  const Job& job_;
  const JobCall& call_;
  std::vector<Hazard> found_;
};

}  // namespace

std::vector<Hazard> find_passed_limits(const PlannedStage& stage, const Job& job,
                                       const JobCall& call, HostChoices chosen) {
  return LimitChecker(stage, job, call).run(chosen);
}

}  // namespace shadestep::hazards

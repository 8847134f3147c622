#include "renderer/device/pipeline_cache.h"

#include <algorithm>
#include <chrono>
#include <type_traits>
#include <vector>

namespace shadestep::vulkan {
namespace {

constexpr size_t pipelines_kept = 4096;
// Of those whose code the parent has dropped. Each edit leaves some, and an undo finds them again.
constexpr size_t stale_pipelines_kept = 96;

// The values have no padding.
template <typename... Values>
void add_to_key(PipelineCache::Key& key, const Values&... values) {
  static_assert(
      ((std::has_unique_object_representations_v<Values> || std::is_scalar_v<Values>) && ...));
  (key.state.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

void add_layout(PipelineCache::Key& key, std::span<const JobBinding> bindings) {
  add_to_key(key, bindings.size());
  for (const JobBinding& binding : bindings) {
    add_to_key(key, binding.point, binding.kind);
  }
}

void add_vertex_input(PipelineCache::Key& key, const Draw& draw) {
  add_to_key(key, draw.vertex_buffers.size());
  for (const VertexBuffer& vertices : draw.vertex_buffers) {
    add_to_key(key, vertices.stride, vertices.per_instance, vertices.attributes.size());
    for (const VertexAttribute& attribute : vertices.attributes) {
      add_to_key(key, attribute.location, attribute.offset, attribute.format);
    }
  }
}

void add_targets(PipelineCache::Key& key, const Draw& draw, const Resources& resources) {
  add_to_key(key, target_shape(draw, resources).samples, draw.colors.size());
  for (const ColorTarget& target : draw.colors) {
    add_to_key(key, target.location, resources.format_of(target.attachment), target.write_mask,
               target.blend.has_value(), target.blend.value_or(Blend{}));
  }
  if (const std::optional<DepthTarget>& depth = draw.depth) {
    const StencilState stencil = depth->stencil.value_or(StencilState{});
    add_to_key(key, resources.format_of(depth->attachment), depth->comparison, depth->write,
               depth->bias.constant, depth->bias.slope, depth->bias.clamp,
               depth->stencil.has_value(), stencil.front, stencil.back);
  }
}

}  // namespace

size_t PipelineCache::Hash::operator()(const Key& key) const {
  return std::hash<std::string>{}(key.state) + key.stages[0].spirv.fingerprint() +
         3 * key.stages[1].spirv.fingerprint();
}

std::shared_ptr<const Pipeline> PipelineCache::get(const Dispatch& dispatch) {
  Key key{{dispatch.compute}};
  add_to_key(key, VK_PIPELINE_BIND_POINT_COMPUTE, dispatch.subgroup_size);
  add_layout(key, dispatch.bindings);
  return find_or_build(std::move(key), [&] { return build_pipeline(gpu_, dispatch); });
}

std::shared_ptr<const Pipeline> PipelineCache::get(const Draw& draw, const Resources& resources) {
  Key key{{draw.vertex, draw.fragment}};
  add_to_key(key, VK_PIPELINE_BIND_POINT_GRAPHICS, draw.topology, restarts_strips(draw), draw.cull,
             draw.front_face, draw.unclipped_depth, draw.alpha_to_coverage, draw.sample_mask);
  add_layout(key, draw.bindings);
  add_vertex_input(key, draw);
  add_targets(key, draw, resources);
  return find_or_build(std::move(key), [&] { return build_pipeline(gpu_, draw, resources); });
}

std::shared_ptr<const Pipeline> PipelineCache::find_or_build(
    Key key, const std::function<Pipeline()>& build) {
  const std::array code{key.stages[0].spirv.data(), key.stages[1].spirv.data()};
  auto found = entries_.find(key);
  if (found == entries_.end()) {
    const auto start = std::chrono::steady_clock::now();
    auto built = std::make_shared<const Pipeline>(build());
    ++costs_.pipelines;
    costs_.milliseconds +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    make_room();
    found = entries_.emplace(std::move(key), Entry{std::move(built)}).first;
  }
  found->second.last_use = ++uses_;
  found->second.code = code;
  live_code_.insert(code.begin(), code.end());
  return found->second.pipeline;
}

void PipelineCache::make_room() {
  const auto is_stale = [&](const Entry& entry) {
    return std::ranges::any_of(entry.code, [&](const uint8_t* code) {
      return code != nullptr && !live_code_.contains(code);
    });
  };
  std::vector<uint64_t> stale_uses;
  uint64_t oldest = uses_;
  for (const auto& [key, entry] : entries_) {
    oldest = std::min(oldest, entry.last_use);
    if (is_stale(entry)) {
      stale_uses.push_back(entry.last_use);
    }
  }
  std::ranges::sort(stale_uses, std::greater());
  const uint64_t stale_until =
      stale_uses.size() > stale_pipelines_kept ? stale_uses[stale_pipelines_kept] : 0;
  const bool is_full = entries_.size() == pipelines_kept;
  std::erase_if(entries_, [&](const auto& each) {
    const Entry& entry = each.second;
    return (is_full && entry.last_use == oldest) ||
           (entry.last_use <= stale_until && is_stale(entry));
  });
}

}  // namespace shadestep::vulkan

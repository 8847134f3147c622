#include "renderer/frame/conflicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace shadestep::building {
namespace {

using Interval = std::array<uint64_t, 2>;

struct PartClaim {
  ResourceId resource;
  std::string key;
  std::string_view doing;
  bool writes = false;
  Interval span{};  // Bytes, or levels.
  Interval layers{0, 1};
};

bool overlap(Interval a, Interval b) { return a[0] < b[1] && b[0] < a[1]; }

PartClaim claim_of(const CallOutline& call, const JobBinding& binding, const Job& job) {
  PartClaim claim{binding.id(), call.variable_at(binding.point).key(),
                  is_writable(binding.kind)                      ? "written"
                  : binding.kind == BindingKind::sampled_texture ? "sampled"
                                                                 : "read",
                  is_writable(binding.kind)};
  if (is_buffer(binding.kind)) {
    claim.span = {binding.offset, binding.size ? binding.offset + *binding.size : UINT64_MAX};
  } else if (is_texture(binding.kind)) {
    const TextureView& view = binding.view;
    const Texture seen = shape_in_view(job.textures[binding.resource], view);
    claim.span = {view.first_level, view.first_level + seen.levels};
    claim.layers = {view.first_layer, view.first_layer + seen.layers * seen.depth};
  }
  return claim;
}

void claim_for_draw(const Draw& draw, std::vector<PartClaim>& claims) {
  const auto add_target = [&](const auto& target, const char* key, bool writes) {
    for (const auto& part : {std::optional(target.attachment), target.resolve}) {
      if (part) {
        claims.push_back({{ResourceKind::texture, part->texture},
                          key,
                          "drawn into",
                          writes || part == target.resolve,
                          {part->level, part->level + 1},
                          {part->layer, part->layer + 1}});
      }
    }
  };
  for (const ColorTarget& color : draw.colors) {
    add_target(color, "colors", true);
  }
  if (draw.depth) {
    add_target(*draw.depth, "depth", draw.depth->changes_depth() || draw.depth->changes_stencil());
  }
  for (const VertexBuffer& buffer : draw.vertex_buffers) {
    claims.push_back({{ResourceKind::buffer, buffer.buffer},
                      "attributes",
                      "read",
                      false,
                      {buffer.offset, UINT64_MAX}});
  }
  if (draw.indices) {
    claims.push_back({{ResourceKind::buffer, draw.indices->buffer},
                      "indices",
                      "read",
                      false,
                      {draw.indices->offset, UINT64_MAX}});
  }
}

}  // namespace

void check_conflicts(const CallOutline& call, const JobCall& made, const Job& job,
                     const std::function<std::string(ResourceId)>& name_of) {
  std::vector<PartClaim> claims;
  const Draw* draw = std::get_if<Draw>(&made);
  if (draw != nullptr) {
    claim_for_draw(*draw, claims);
  }
  if (const auto& from = draw != nullptr ? draw->indirect : std::get<Dispatch>(made).indirect) {
    claims.push_back(
        {{ResourceKind::buffer, from->buffer}, "indirect", "read", false, {0, UINT64_MAX}});
  }
  for (const JobBinding& binding : bindings_of(made)) {
    claims.push_back(claim_of(call, binding, job));
  }
  for (size_t i = 0; i < claims.size(); ++i) {
    for (const PartClaim& other : std::span(claims).first(i)) {
      const PartClaim& claim = claims[i];
      if (claim.resource == other.resource && (claim.writes || other.writes) &&
          overlap(claim.span, other.span) && overlap(claim.layers, other.layers)) {
        call.fail(claim.key,
                  fmt::format("'{}' is {} here, and {} through {}; one call cannot do both, so use "
                              "a second {}, and swap or copy",
                              name_of(claim.resource), claim.doing, other.doing, other.key,
                              claim.resource.kind == ResourceKind::buffer ? "buffer" : "texture"));
      }
    }
  }
}

}  // namespace shadestep::building

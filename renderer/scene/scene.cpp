// How a scene's choices are spelled, and which numbers they may hold.

#include "renderer/scene/scene.h"

#include <fmt/format.h>

#include <bit>

#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

constexpr std::string_view patterns[] = {"test-card", "checker", "normals", "depth",      "sky",
                                         "noise",     "white",   "black",   "coordinates"};
constexpr std::string_view blend_modes[] = {"none", "alpha", "premultiplied", "additive",
                                            "dual-source"};
constexpr std::string_view topologies[] = {"point-list", "line-list", "line-strip", "triangle-list",
                                           "triangle-strip"};
constexpr std::string_view cull_modes[] = {"none", "front", "back"};
constexpr std::string_view front_faces[] = {"ccw", "cw"};
constexpr std::string_view comparisons[] = {"never",   "less",      "equal",         "less-equal",
                                            "greater", "not-equal", "greater-equal", "always"};
constexpr std::string_view filters[] = {"nearest", "linear"};
constexpr std::string_view address_modes[] = {"repeat", "mirror-repeat", "clamp-to-edge"};

struct Range {
  std::string what;
  double value;
  double low;
  double high;
};

std::vector<Range> ranges_in(const Scene& scene) {
  std::vector<Range> ranges;
  const auto add = [&](std::string what, double value, double low, double high) {
    ranges.push_back({std::move(what), value, low, high});
  };
  add("the picture's width", scene.size[0], 1, limits::picture_side);
  add("the picture's height", scene.size[1], 1, limits::picture_side);
  add("the near end of the depth range", scene.draw.depth_range[0], 0, 1);
  add("the far end of the depth range", scene.draw.depth_range[1], 0, 1);
  add("the number of samples", scene.draw.samples, 1, 16);
  add("the camera's pitch", scene.camera.pitch, -90, 90);
  add("the camera's distance", scene.camera.distance, 1e-6, 1e9);
  add("the camera's field of view", scene.camera.field_of_view, 1, 179);
  add("the loop budget", scene.loop_budget.value_or(1), 1, UINT32_MAX);
  if (const auto& call = scene.draw.call) {
    add("the first vertex plus the number of vertices", 0.0 + call->first_vertex + call->vertices,
        0, limits::draw_count);
    add("the first instance plus the number of instances",
        0.0 + call->first_instance + call->instances, 0, limits::draw_count);
    add("the number of vertices in all instances", 1.0 * call->vertices * call->instances, 0,
        limits::drawn_vertices);
  }
  if (const auto& groups = scene.dispatch) {
    double all = 1;
    for (const uint32_t count : *groups) {
      add("the number of workgroups along one axis", count, 0, limits::workgroups_per_axis);
      all *= count;
    }
    add("the number of workgroups", all, 0, limits::workgroups);
  }
  for (const auto& [name, texture] : scene.textures) {
    for (const uint32_t side : texture.size.value_or(std::array{1U, 1U})) {
      add(fmt::format("the size of texture '{}'", name), side, 1, limits::image_side);
    }
  }
  for (const auto& [name, sampler] : scene.samplers) {
    add(fmt::format("the anisotropy of sampler '{}'", name), sampler.anisotropy, 1, 16);
    add(fmt::format("the lowest level of sampler '{}'", name), sampler.min_level, 0,
        sampler.max_level);
  }
  return ranges;
}

}  // namespace

Spellings spellings(Pattern) { return patterns; }
Spellings spellings(BlendMode) { return blend_modes; }
Spellings spellings(Topology) { return topologies; }
Spellings spellings(CullMode) { return cull_modes; }
Spellings spellings(FrontFace) { return front_faces; }
Spellings spellings(Comparison) { return comparisons; }
Spellings spellings(Filter) { return filters; }
Spellings spellings(AddressMode) { return address_modes; }

std::optional<Failure> check_scene(const Scene& scene) {
  for (const Range& range : ranges_in(scene)) {
    const bool inside = range.value >= range.low && range.value <= range.high;
    if (!inside) {
      return Failure(FailureKind::usage,
                     fmt::format("{} is {}, but must be from {} to {}", range.what, range.value,
                                 range.low, range.high));
    }
  }
  if (!std::has_single_bit(scene.draw.samples)) {
    return Failure(FailureKind::usage,
                   fmt::format("the number of samples is {}, but must be 1, 2, 4, 8 or 16",
                               scene.draw.samples));
  }
  return std::nullopt;
}

}  // namespace shadestep

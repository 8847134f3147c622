// Which numbers a scene may hold, and which calls make sense.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "renderer/job/whole_texture.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

// What is wrong, if anything.
using Mistake = std::optional<std::string>;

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
  if (const auto& stencil = scene.draw.stencil) {
    add("the stencil's reference", stencil->reference, 0, UINT8_MAX);
  }
  if (const auto& viewport = scene.draw.viewport) {
    add("the viewport's width", viewport->width, 0, limits::image_side);
    add("the viewport's height", viewport->height, 0, limits::image_side);
  }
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
  for (const auto& [name, buffer] : scene.buffers) {
    add(fmt::format("the size of buffer '{}'", name), static_cast<double>(buffer.size.value_or(4)),
        4, limits::buffer_bytes);
  }
  for (const auto& [name, texture] : scene.textures) {
    const auto of_it = [&, &key = name](std::string_view what) {
      return fmt::format("the {} of texture '{}'", what, key);
    };
    add(of_it("depth"), texture.depth.value_or(1), 1, limits::texture_layers);
    add(of_it("number of layers"), texture.layers.value_or(1), 1, limits::texture_layers);
    add(of_it("number of levels"), texture.levels.value_or(1), 1,
        std::bit_width(limits::image_side));
    add(of_it("number of samples"), texture.samples.value_or(1), 1, 16);
    for (const uint32_t side : texture.size.value_or(std::array{1U, 1U})) {
      add(of_it("size"), side, 1, limits::image_side);
    }
  }
  for (const auto& [name, sampler] : scene.samplers) {
    add(fmt::format("the anisotropy of sampler '{}'", name), sampler.anisotropy, 1, 16);
    add(fmt::format("the lowest level of sampler '{}'", name), sampler.min_level, 0,
        sampler.max_level);
  }
  return ranges;
}

// With what it leaves open at its least.
uint64_t bytes_of(const TextureChoice& choice, std::array<uint32_t, 2> picture) {
  const auto [width, height] = choice.size.value_or(picture);
  const Texture shape{.format = choice.format.value_or(TextureFormat::rgba8unorm),
                      .width = width,
                      .height = height,
                      .depth = choice.depth.value_or(1),
                      .layers = choice.layers.value_or(1),
                      .levels = choice.levels.value_or(1),
                      .samples = choice.samples.value_or(1)};
  return choice.file.empty() && choice.files.empty() ? total_bytes(shape) : 0;
}

// Adds the sizes that it gives to `bytes`.
Mistake mistake_in_choices(const Scene& scene, uint64_t& bytes) {
  for (const Range& range : ranges_in(scene)) {
    const bool inside = range.value >= range.low && range.value <= range.high;
    if (!inside) {
      return fmt::format("{} is {}, but must be from {} to {}", range.what, range.value, range.low,
                         range.high);
    }
  }
  std::vector<uint32_t> samples{scene.draw.samples};
  for (const auto& [name, texture] : scene.textures) {
    const uint64_t size = bytes_of(texture, scene.size);
    if (size > limits::texture_bytes) {
      return fmt::format("texture '{}' would take {} MiB, and the limit is {} MiB", name,
                         size >> 20U, limits::texture_bytes >> 20U);
    }
    bytes += size;
    samples.push_back(texture.samples.value_or(1));
  }
  for (const uint32_t count : samples) {
    if (!std::has_single_bit(count)) {
      return fmt::format("the number of samples is {}, but must be 1, 2, 4, 8 or 16", count);
    }
  }
  for (const auto& [name, buffer] : scene.buffers) {
    bytes += buffer.size.value_or(0);
  }
  if (bytes > limits::frame_bytes) {
    return fmt::format("the buffers and textures would take {} MiB, and the limit is {} MiB",
                       bytes >> 20U, limits::frame_bytes >> 20U);
  }
  return std::nullopt;
}

Mistake mistake_in_wires(const CallChoice& call) {
  if (call.copy && call.clear) {
    return "a call is a copy or a clear, but not both";
  }
  if (call.copy.has_value() != call.to.has_value()) {
    return "a copy needs both 'copy' and 'to'";
  }
  if (call.colors && call.colors->size() > limits::color_targets) {
    return fmt::format("there are {} colour targets, and the limit is {}", call.colors->size(),
                       limits::color_targets);
  }
  const auto lacks_name = [](const auto& wire) { return wire && wire->resource.empty(); };
  const auto is_unnamed = [](const auto& bound) { return bound.second.resource.empty(); };
  if (std::ranges::any_of(call.bind, is_unnamed) || lacks_name(call.copy) || lacks_name(call.to) ||
      lacks_name(call.clear) || lacks_name(call.indirect) || lacks_name(call.scene.indices)) {
    return "a buffer or texture is given with no 'name'";
  }
  std::set<std::string_view> swapped;
  for (const auto& pair : call.swap) {
    for (const std::string& name : pair) {
      if (!swapped.insert(name).second) {
        return fmt::format("'swap' names '{}' twice", name);
      }
    }
  }
  return std::nullopt;
}

Mistake mistake_in_call(const CallChoice& call, uint64_t& runs, uint64_t& bytes) {
  if (call.repeat < 1 || call.repeat > limits::call_runs) {
    return fmt::format("'repeat' is {}, but must be from 1 to {}", call.repeat, limits::call_runs);
  }
  runs += call.recorded ? 0 : call.repeat;
  if (runs > limits::call_runs) {
    return fmt::format("with this call the frame has {} runs of calls, and the limit is {}", runs,
                       limits::call_runs);
  }
  const Mistake mistake = mistake_in_wires(call);
  return mistake ? mistake : mistake_in_choices(call.scene, bytes);
}

Mistake mistake_in_frame(const FrameScene& frame, uint64_t& bytes) {
  const std::vector<CallChoice>& calls = *frame.calls;
  if (!frame.recorded && calls.size() > limits::calls) {
    return fmt::format("there are {} calls, and the limit is {}", calls.size(), limits::calls);
  }
  if (!frame.recorded && std::ranges::none_of(calls, &CallChoice::runs_shader)) {
    return "a frame needs a call that runs a shader";
  }
  return mistake_in_choices(frame.shared, bytes);
}

std::optional<Failure> failure_at(const std::string& place, const Mistake& mistake) {
  if (!mistake) {
    return std::nullopt;
  }
  return Failure(FailureKind::usage, place.empty() ? *mistake : place + ": " + *mistake);
}

}  // namespace

std::optional<Failure> check_scene(const Scene& scene, const std::string& file) {
  uint64_t bytes = 0;
  if (!scene.frame) {
    return failure_at(file, mistake_in_choices(scene, bytes));
  }
  const FrameScene frame = frame_of(scene);
  if (const Mistake mistake = mistake_in_frame(frame, bytes)) {
    return failure_at(file, mistake);
  }
  uint64_t runs = 0;
  for (const CallChoice& call : *frame.calls) {
    if (const Mistake mistake = mistake_in_call(call, runs, bytes)) {
      return failure_at(call.place.text.empty() ? file : call.place.text, mistake);
    }
  }
  return std::nullopt;
}

}  // namespace shadestep

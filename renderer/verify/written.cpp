#include "renderer/verify/written.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "renderer/job/targets.h"

namespace shadestep {
namespace {

template <typename Input>
Written named(const std::vector<Input>& inputs, BindingPoint point, bool in_compute) {
  const std::string binding = binding_key(point);
  Written written{.place = binding + (in_compute ? " of the dispatch" : " of the draw"),
                  .name = binding};
  for (const Input& input : inputs) {
    if (input.point == point && (in_compute ? input.in_compute : input.in_draw)) {
      written.name = input.name;
      written.type = input.type;
    }
  }
  return written;
}

// To within half a step of an 8-bit format.
bool is_clear(const Texture& picture, const Texel& clear) {
  const auto near = [](double a, double b) { return std::abs(a - b) <= 0.5 / 255; };
  const Texel first = texel_at(picture, 0, 0);
  for (uint32_t i = 1; i < picture.width * picture.height; ++i) {
    if (texel_at(picture, i % picture.width, i / picture.width) != first) {
      return false;
    }
  }
  return std::ranges::equal(first, clear, near);
}

bool same_texels(const Texture& given, const Texture& left) {
  return given.texels.empty()
             ? std::ranges::all_of(left.texels.bytes(), [](uint8_t byte) { return byte == 0; })
             : given.texels == left.texels;
}

// Whether the samples that passed say anything about the user's stages.
bool draw_shows(const Plan& plan, const Job& job, const Drawn& drawn) {
  const Draw& draw = *job.draw();
  for (size_t i = 0; i < draw.colors.size(); ++i) {
    const ColorTarget& color = draw.colors[i];
    const Texture& before = job.textures[color.attachment.texture];
    if (!color.blend || (color.clear ? !is_clear(drawn.colors[i], *color.clear)
                                     : !same_texels(before, drawn.colors[i]))) {
      return true;
    }
  }
  return draw.colors.empty() && std::ranges::any_of(plan.stages, [](const PlannedStage& stage) {
           return stage.origin != StageOrigin::generated && stage.stage() != Stage::compute &&
                  (stage.interface.discards || !stage.interface.outputs.empty());
         });
}

}  // namespace

std::vector<Written> collect_written(const Plan& plan, const Inputs& inputs, const Job& job,
                                     const Result& result, size_t own_buffers) {
  const Drawn drawn = last_drawn(job, result);
  std::vector<Written> all;
  for (size_t i = 0; i < drawn.colors.size(); ++i) {
    const uint32_t location = job.draw()->colors[i].location;
    all.push_back({.place = fmt::format("location {}", location),
                   .name = color_name(plan, location),
                   .texture = drawn.colors[i],
                   .attachment = true});
  }
  std::set<std::pair<BindingKind, uint32_t>> seen;
  const auto collect = [&](const std::vector<JobBinding>& bindings, bool in_compute) {
    for (const auto& [point, kind, resource, offset, size, view] : bindings) {
      if (!seen.emplace(kind, resource).second) {
        continue;
      }
      if (kind == BindingKind::writable_buffer && resource < own_buffers) {
        all.emplace_back(named(inputs.buffers, point, in_compute)).bytes = result.buffers[resource];
      } else if (kind == BindingKind::writable_texture) {
        all.emplace_back(named(inputs.textures, point, in_compute)).texture =
            result.textures[resource];
      }
    }
  };
  if (job.dispatch() != nullptr) {
    collect(job.dispatch()->bindings, true);
  }
  if (job.draw() != nullptr) {
    collect(job.draw()->bindings, false);
  }
  if (drawn.depth) {
    all.push_back({.place = "depth", .name = "depth", .texture = drawn.depth, .attachment = true});
  }
  return all;
}

std::vector<Written> collect_written(const Plan& plan, const Inputs& inputs, const StepRun& run) {
  return collect_written(plan, inputs, run.job.job, run.result, inputs.buffers.size());
}

const Written* counterpart(const Written& written, const std::vector<Written>& others) {
  const auto found = std::ranges::find_if(others, [&](const Written& other) {
    return other.place == written.place && other.texture.has_value() == written.texture.has_value();
  });
  return found == others.end() ? nullptr : &*found;
}

bool shows_output(const Plan& plan, const Job& job, const Result& result, size_t own_buffers) {
  const size_t own = std::min(own_buffers, job.buffers.size());
  for (uint32_t i = 0; i < job.textures.size(); ++i) {
    if (!is_target(job, i) && !same_texels(job.textures[i], result.textures[i])) {
      return true;
    }
  }
  const Drawn drawn = last_drawn(job, result);
  return (drawn.statistics.samples_passed != 0 && draw_shows(plan, job, drawn)) ||
         !std::ranges::equal(std::span(job.buffers).first(own),
                             std::span(result.buffers).first(own));
}

}  // namespace shadestep

#include "renderer/job/targets.h"

#include <algorithm>

#include "renderer/job/final_attachment.h"

namespace shadestep {
namespace {

void attach_new(Job& job, auto& target, Texture shape) {
  target.attachment = {static_cast<uint32_t>(job.textures.size())};
  job.textures.push_back(shape);
  if (shape.samples > 1) {
    shape.samples = 1;
    target.resolve = Attachment{static_cast<uint32_t>(job.textures.size())};
    target.store = false;
    job.textures.push_back(shape);
  }
}

const Attachment& first_attachment(const Draw& draw) {
  return draw.colors.empty() ? draw.depth.value().attachment : draw.colors[0].attachment;
}

Texture left_in(const Result& result, const auto& target) {
  Attachment attachment = final_attachment(target);
  const Texture& texture = result.textures[attachment.texture];
  // A look at an area gives the attachment's level alone.
  attachment.level = std::min(attachment.level, texture.levels - 1);
  return texture_in_view(texture, attachment.view());
}

}  // namespace

void attach_new_texture(Job& job, ColorTarget& target, const Texture& shape) {
  attach_new(job, target, shape);
}

void attach_new_texture(Job& job, DepthTarget& target, const Texture& shape) {
  attach_new(job, target, shape);
  if (target.stencil) {
    target.stencil->store = target.store;
  }
}

Draw targets_alone(const Draw& draw) {
  Draw rest{.vertex_count = 0, .colors = draw.colors, .depth = draw.depth};
  for (ColorTarget& color : rest.colors) {
    color.blend.reset();
  }
  return rest;
}

std::vector<Attachment> attachments_of(const Draw& draw) {
  std::vector<Attachment> all;
  const auto add = [&](const auto& target) {
    all.push_back(target.attachment);
    if (target.resolve) {
      all.push_back(*target.resolve);
    }
  };
  std::ranges::for_each(draw.colors, add);
  if (draw.depth) {
    add(*draw.depth);
  }
  return all;
}

bool is_target(const Job& job, uint32_t texture) {
  return std::ranges::any_of(job.calls, [&](const JobCall& call) {
    const auto* draw = std::get_if<Draw>(&call);
    return draw != nullptr &&
           std::ranges::count(attachments_of(*draw), texture, &Attachment::texture) != 0;
  });
}

std::array<uint32_t, 2> target_size(const Job& job, const Draw& draw) {
  const Attachment& first = first_attachment(draw);
  const std::array<uint32_t, 3> extent = level_extent(job.textures[first.texture], first.level);
  return {extent[0], extent[1]};
}

uint32_t target_samples(const Job& job, const Draw& draw) {
  return job.textures[first_attachment(draw).texture].samples;
}

TextureFormat format_of(const Job& job, const Attachment& attachment) {
  return attachment.format.value_or(job.textures[attachment.texture].format);
}

Drawn last_drawn(const Job& job, const Result& result) {
  Drawn drawn;
  const Draw* draw = job.draw();
  if (draw == nullptr) {
    return drawn;
  }
  for (const ColorTarget& target : draw->colors) {
    drawn.colors.push_back(left_in(result, target));
  }
  if (draw->depth) {
    drawn.depth = left_in(result, *draw->depth);
  }
  for (size_t i = 0; i < std::min(job.calls.size(), result.statistics.size()); ++i) {
    if (std::get_if<Draw>(&job.calls[i]) == draw) {
      drawn.statistics = result.statistics[i];
    }
  }
  return drawn;
}

}  // namespace shadestep

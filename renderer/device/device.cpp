#include "renderer/device/device.h"

#include <fmt/core.h>

#include <chrono>

#include "compiler/check/check.h"
#include "compiler/spirv/writer.h"
#include "renderer/device/handle.h"
#include "renderer/device/requirements.h"
#include "renderer/job/job.h"
#include "renderer/job/soundness.h"
#include "renderer/job/targets.h"
#include "renderer/job/uses.h"

namespace shadestep::vulkan {
namespace {

constexpr std::string_view vertex_shader = R"(
@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
})";

constexpr std::string_view fragment_shader = R"(
@group(0) @binding(0) var layers: {};
@fragment fn main(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) -> {} {{
  return textureLoad(layers, vec2u(at.xy), sample, 0);
}})";

StageCode compile(std::string_view wgsl) {
  const Outcome<SpirvModule> module =
      write_spirv(shadestep::check(Source("fill", wgsl)).program, {.entry = "main"});
  if (!module) {
    throw Error(FailureKind::internal, module.failure().message());
  }
  return {Blob::of(module->words)};
}

// A draw that gives each sample of a multisampled texture the texel from the layer with its number,
// in the job's texture 0.
Draw sample_fill(const Texture& texture) {
  Draw draw{.vertex = compile(vertex_shader),
            .bindings = {{{0, 0}, BindingKind::sampled_texture, 0}}};
  if (texel_layout(texture.format).depth) {
    draw.fragment =
        compile(fmt::format(fragment_shader, "texture_depth_2d_array", "@builtin(frag_depth) f32"));
    draw.depth = DepthTarget{.clear = 1.0F, .comparison = Comparison::always};
    return draw;
  }
  const ChannelKind kind = texel_layout(texture.format).kind;
  const char* scalar = kind == ChannelKind::uint   ? "u32"
                       : kind == ChannelKind::sint ? "i32"
                                                   : "f32";
  draw.fragment = compile(fmt::format(fragment_shader, fmt::format("texture_2d_array<{}>", scalar),
                                      fmt::format("@location(0) vec4<{}>", scalar)));
  draw.colors = {{.attachment = {.format = texture.format}, .clear = Texel{}}};
  return draw;
}

VkImageUsageFlags attachment_usage(const Texture& texture) {
  return texel_layout(texture.format).depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                            : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
}

Attachments find_attachments(const Job& job, Draw& draw, const Resources& resources) {
  const auto find = [&](auto& target) {
    target.attachment.format = shadestep::format_of(job, target.attachment);
    return Target{resources.images[target.attachment.texture],
                  target.resolve ? resources.images[target.resolve->texture] : nullptr};
  };
  Attachments attachments{.shape = job.textures[attachments_of(draw)[0].texture]};
  for (ColorTarget& target : draw.colors) {
    attachments.colors.push_back(find(target));
  }
  if (draw.depth) {
    attachments.depth = find(*draw.depth);
  }
  return attachments;
}

// Vulkan cannot copy into a multisampled image, so its samples are drawn from a texture's layers.
void fill_samples(const std::shared_ptr<const Image>& image, CommandRecorder& recorder) {
  Texture layers = image->texture();
  layers.dimension = TextureDimension::d2_array;
  std::swap(layers.layers, layers.samples);
  const auto source = recorder.new_image(layers, VK_IMAGE_USAGE_SAMPLED_BIT);
  recorder.upload(*source);
  recorder.draw(sample_fill(image->texture()), {.images = {source}},
                {.colors = {{image}}, .depth = {image}, .shape = image->texture()});
}

}  // namespace

ResidentResult Device::run(const Job& job, const Residence& residence) {
  if (const auto flaw = find_flaw(job)) {
    throw Error(FailureKind::usage, "cannot run these inputs: " + *flaw);
  }
  require_sizes(gpu_, job);
  Resources resources{.samplers = job.samplers};
  CommandRecorder recorder(gpu_, pipelines_);
  for (const Blob& contents : job.buffers) {
    resources.buffers.emplace_back(gpu_, contents.size(), contents);
  }
  for (uint32_t i = 0; i < job.textures.size(); ++i) {
    resources.images.push_back(image_for(job, i, recorder));
  }
  for (JobCall call : job.calls) {
    if (auto* draw = std::get_if<Draw>(&call)) {
      recorder.draw(*draw, resources, find_attachments(job, *draw, resources));
    } else {
      recorder.dispatch(std::get<Dispatch>(call), resources);
    }
  }
  std::vector<std::shared_ptr<const Buffer>> downloads;
  for (const Look& look : residence.looks) {
    const auto [kind, index] = look.version.resource;
    downloads.push_back(kind == ResourceKind::texture && job.textures[index].samples == 1
                            ? recorder.download(*resources.images[index], look.area)
                            : nullptr);
  }
  ResidentResult result{.statistics = std::vector<DrawStatistics>(job.calls.size())};
  const auto start = std::chrono::steady_clock::now();
  recorder.submit();
  result.milliseconds =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  for (size_t i = 0; i < downloads.size(); ++i) {
    const auto [kind, index] = residence.looks[i].version.resource;
    if (kind == ResourceKind::buffer) {
      result.seen.emplace_back(resources.buffers[index].read());
      continue;
    }
    Texture seen = resources.images[index]->texture(residence.looks[i].area);
    seen.texels = downloads[i] ? downloads[i]->read() : Blob();
    result.seen.emplace_back(seen);
  }
  if (job.draw() != nullptr) {
    result.statistics.back() = recorder.statistics();
  }
  last_images_ = resources.images;
  return result;
}

std::shared_ptr<const Image> Device::image_for(const Job& job, uint32_t index,
                                               CommandRecorder& recorder) const {
  const Texture& texture = job.textures[index];
  if (is_target(job, index)) {
    return recorder.new_image(texture, attachment_usage(texture));
  }
  const bool stored = is_bound_as(job, BindingKind::writable_texture, index) ||
                      is_bound_as(job, BindingKind::read_only_texture, index);
  const bool sampled = !stored || is_bound_as(job, BindingKind::sampled_texture, index);
  const VkImageUsageFlags usage = (stored ? VK_IMAGE_USAGE_STORAGE_BIT : 0) |
                                  (sampled ? VK_IMAGE_USAGE_SAMPLED_BIT : 0) |
                                  (texture.samples > 1 ? attachment_usage(texture) : 0);
  for (const auto& image : last_images_) {
    if (!stored && image->usage() == usage && image->texture() == texture) {
      return image;
    }
  }
  auto image = recorder.new_image(texture, usage);
  if (texture.samples > 1) {
    fill_samples(image, recorder);
  } else {
    recorder.upload(*image);
  }
  return image;
}

}  // namespace shadestep::vulkan

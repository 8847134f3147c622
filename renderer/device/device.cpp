#include "renderer/device/device.h"

#include <fmt/core.h>

#include <chrono>

#include "compiler/check/check.h"
#include "compiler/spirv/writer.h"
#include "renderer/device/handle.h"
#include "renderer/device/requirements.h"
#include "renderer/job/job.h"
#include "renderer/job/soundness.h"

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
            .bindings = {{{0, 0}, BindingKind::sampled_texture, 0}},
            .samples = texture.samples,
            .width = texture.width,
            .height = texture.height};
  if (texture.encoding == Encoding::depth) {
    draw.fragment =
        compile(fmt::format(fragment_shader, "texture_depth_2d_array", "@builtin(frag_depth) f32"));
    draw.depth = DepthTarget{.comparison = Comparison::always};
    return draw;
  }
  const ChannelKind kind = texel_layout(texture.format).kind;
  const char* scalar = kind == ChannelKind::uint   ? "u32"
                       : kind == ChannelKind::sint ? "i32"
                                                   : "f32";
  draw.fragment = compile(fmt::format(fragment_shader, fmt::format("texture_2d_array<{}>", scalar),
                                      fmt::format("@location(0) vec4<{}>", scalar)));
  draw.colors = {{.format = texture.format, .encoding = texture.encoding}};
  return draw;
}

VkImageUsageFlags attachment_usage(const Texture& texture) {
  return texture.encoding == Encoding::depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                             : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
}

Attachment new_attachment(const Draw& draw, TexelFormat format, Encoding encoding,
                          CommandRecorder& recorder) {
  Texture texture{
      .format = format, .encoding = encoding, .width = draw.width, .height = draw.height};
  const auto single = recorder.new_image(texture, attachment_usage(texture));
  if (draw.samples == 1) {
    return {single};
  }
  texture.samples = draw.samples;
  return {recorder.new_image(texture, attachment_usage(texture)), single};
}

Attachments new_attachments(const Draw& draw, CommandRecorder& recorder) {
  Attachments attachments;
  for (const ColorTarget& target : draw.colors) {
    attachments.colors.push_back(new_attachment(draw, target.format, target.encoding, recorder));
  }
  if (draw.depth) {
    attachments.depth = new_attachment(draw, TexelFormat::r32float, Encoding::depth, recorder);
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
                {.colors = {{image}}, .depth = {image}});
}

// Textures of the result, and the buffers that their texels will arrive in.
class Downloads {
 public:
  explicit Downloads(CommandRecorder& recorder) : recorder_(recorder) {}

  void add(const Image& image, Texture& into, std::optional<Area> only = {}) {
    into = image.texture(only);
    pending_.emplace_back(&into, recorder_.download(image, only));
  }
  void add(const Attachment& attachment, Texture& into, std::optional<Area> only) {
    add(attachment.resolved ? *attachment.resolved : *attachment.drawn, into, only);
  }
  void finish() const {
    for (const auto& [texture, buffer] : pending_) {
      texture->texels = buffer->read();
    }
  }

 private:
  CommandRecorder& recorder_;
  std::vector<std::pair<Texture*, std::shared_ptr<const Buffer>>> pending_;
};

Result submit_and_read(const Job& job, const Resources& resources, const Attachments& attachments,
                       CommandRecorder& recorder) {
  Result result{job.buffers, job.textures, std::vector<Texture>(attachments.colors.size())};
  Downloads downloads(recorder);
  for (uint32_t i = 0; i < job.textures.size(); ++i) {
    if (is_bound_as(job, BindingKind::writable_texture, i)) {
      downloads.add(*resources.images[i], result.textures[i]);
    }
  }
  for (size_t i = 0; i < attachments.colors.size(); ++i) {
    downloads.add(attachments.colors[i], result.colors[i], job.draw->only);
  }
  if (attachments.depth.drawn) {
    downloads.add(attachments.depth, result.depth.emplace(), job.draw->only);
  }

  const auto start = std::chrono::steady_clock::now();
  recorder.submit();
  result.milliseconds =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();

  downloads.finish();
  for (uint32_t i = 0; i < job.buffers.size(); ++i) {
    if (is_bound_as(job, BindingKind::writable_buffer, i)) {
      result.buffers[i] = resources.buffers[i].read();
    }
  }
  if (job.draw) {
    result.statistics = recorder.statistics();
  }
  return result;
}

}  // namespace

Result Device::run(const Job& job) {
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
  if (job.dispatch) {
    recorder.dispatch(*job.dispatch, resources);
  }
  Attachments attachments;
  if (job.draw) {
    attachments = new_attachments(*job.draw, recorder);
    recorder.draw(*job.draw, resources, attachments);
  }
  Result result = submit_and_read(job, resources, attachments, recorder);
  last_images_ = resources.images;
  return result;
}

std::shared_ptr<const Image> Device::image_for(const Job& job, uint32_t index,
                                               CommandRecorder& recorder) const {
  const Texture& texture = job.textures[index];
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

#include "renderer/device/samples.h"

#include <fmt/core.h>

#include <utility>

#include "renderer/job/shader_scalars.h"

namespace shadestep::vulkan {
namespace {

constexpr const char* covering_triangle = R"(
@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1);
})";

constexpr std::string_view sample_from_layer = R"(
@group(0) @binding(0) var layers: texture_2d_array<{}>;
var<immediate> bit: u32;
@fragment fn main(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) {} {{
  let texel = textureLoad(layers, vec2u(at.xy), sample, 0);
  {}
}})";

constexpr std::string_view layer_from_sample = R"(
@group(0) @binding(0) var samples: texture_multisampled_2d<{0}>;
var<immediate> sample: u32;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4<{0}> {{
  return textureLoad(samples, vec2u(at.xy), sample);
}})";

const char* scalar_of(const Image& layers) {
  return wgsl_scalar(texel_layout(layers.format()).kind);
}

// From image 1 into image 0.
Draw covering_draw(CommandRecorder& recorder, const std::string& fragment,
                   const TextureView& source = {}) {
  return {.vertex = recorder.own_code(covering_triangle),
          .fragment = recorder.own_code(fragment),
          .bindings = {{.kind = BindingKind::sampled_texture, .resource = 1, .view = source}}};
}

// A shader cannot give a stencil value, so each bit has a draw that discards where it is clear.
void draw_stencil_bits(CommandRecorder& recorder, const Resources& resources) {
  Draw draw = covering_draw(
      recorder, fmt::format(sample_from_layer, "u32", "", "if (texel.x & bit) == 0 { discard; }"));
  const StencilFace set{.pass = StencilOperation::replace};
  for (uint32_t bit = 1; bit <= 0x80; bit *= 2) {
    draw.immediates = {static_cast<uint8_t>(bit)};
    draw.depth = DepthTarget{.comparison = Comparison::always, .write = false};
    draw.depth->stencil = {
        bit == 1 ? std::optional(0U) : std::nullopt, true, set, set, 0xFF, bit, 0xFF};
    recorder.draw(draw, resources);
  }
}

}  // namespace

SharedImage new_layers_for(CommandRecorder& recorder, const Texture& multisampled, Aspect aspect) {
  Texture layers = multisampled;
  layers.dimension = TextureDimension::d2_array;
  layers.format = plain_format(aspect_format(multisampled.format, aspect));
  std::swap(layers.layers, layers.samples);
  return recorder.new_image(layers);
}

void layers_to_samples(CommandRecorder& recorder, const SharedImage& layers,
                       const SharedImage& samples, Aspect aspect) {
  const Resources resources{.images = {samples, layers}};
  const char* scalar = scalar_of(*layers);
  if (aspect == Aspect::stencil_only) {
    draw_stencil_bits(recorder, resources);
  } else if (aspect == Aspect::depth_only) {
    Draw draw = covering_draw(
        recorder,
        fmt::format(sample_from_layer, scalar, "-> @builtin(frag_depth) f32", "return texel.x;"));
    draw.depth = DepthTarget{.comparison = Comparison::always};
    recorder.draw(draw, resources);
  } else {
    Draw draw = covering_draw(
        recorder, fmt::format(sample_from_layer, scalar,
                              fmt::format("-> @location(0) vec4<{}>", scalar), "return texel;"));
    draw.colors = {{.attachment = {.format = layers->format()}}};
    recorder.draw(draw, resources);
  }
}

void samples_to_layers(CommandRecorder& recorder, const SharedImage& samples, Aspect aspect,
                       const SharedImage& layers) {
  Draw draw = covering_draw(recorder, fmt::format(layer_from_sample, scalar_of(*layers)),
                            {.format = with_srgb(samples->format(), false), .aspect = aspect});
  for (uint32_t sample = 0; sample < samples->shape().samples; ++sample) {
    draw.immediates = {static_cast<uint8_t>(sample)};
    draw.colors = {{.attachment = {.layer = sample}}};
    recorder.draw(draw, {.images = {layers, samples}});
  }
}

}  // namespace shadestep::vulkan

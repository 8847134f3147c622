#include "renderer/device/interface.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/device/formats.h"
#include "renderer/job/combined.h"
#include "renderer/job/shader_scalars.h"

namespace shadestep::vulkan {
namespace {

const char* descriptor_name(VkDescriptorType type) {
  switch (type) {
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
      return "uniform buffer";
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
      return "storage buffer";
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
      return "texture";
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
      return "storage texture";
    case VK_DESCRIPTOR_TYPE_SAMPLER:
      return "sampler";
    default:
      return "combined texture and sampler";
  }
}

[[noreturn]] void throw_mismatch(const StageBinary& binary, std::string_view expected,
                                 std::string_view place, std::string_view given) {
  throw Error(FailureKind::usage,
              fmt::format("the {} stage's binary expects {} at {}, and the inputs have {} there",
                          spelling(binary.stage), expected, place, given));
}

std::string location_name(uint32_t location) { return fmt::format("@location({})", location); }

std::string texture_text(TextureDimension dimension, bool multisampled, std::string_view texels) {
  return fmt::format("a {}{} texture of {}", multisampled ? "multisampled " : "",
                     spelling(dimension), texels);
}

void require_attributes(const StageBinary& binary, const Draw& draw) {
  std::map<uint32_t, VertexFormat> given;
  for (const VertexBuffer& vertices : draw.vertex_buffers) {
    for (const VertexAttribute& attribute : vertices.attributes) {
      given[attribute.location] = attribute.format;
    }
  }
  for (const auto& [location, kind] : binary.inputs) {
    const auto format = given.find(location);
    if (format == given.end() || kind_in_shader(vertex_layout(format->second)) != kind) {
      throw_mismatch(binary, fmt::format("an attribute of {}", wgsl_scalar(kind)),
                     location_name(location),
                     format == given.end() ? "none" : spelling(format->second));
    }
  }
}

void require_targets(const StageBinary& binary, const Draw& draw, const Resources& resources) {
  for (const ColorTarget& target : draw.colors) {
    const TextureFormat format = resources.format_of(target.attachment);
    const auto output = binary.outputs.find(target.location);
    if (output != binary.outputs.end() && output->second != kind_in_shader(texel_layout(format))) {
      throw_mismatch(binary, fmt::format("a target of {}", wgsl_scalar(output->second)),
                     location_name(target.location), spelling(format));
    }
  }
}

}  // namespace

std::string name_of(BindingPoint point) {
  return fmt::format("@group({}) @binding({})", point.group, point.binding);
}

VkDescriptorType descriptor_of(const JobBinding& binding, std::span<const JobBinding> all) {
  return is_combined_texture(binding, all) ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                                           : descriptor_type(binding.kind);
}

void require_supplied(const StageBinary& binary, std::span<const JobBinding> bindings) {
  for (const auto& [point, type] : binary.used) {
    const auto given = std::ranges::find(bindings, point, &JobBinding::point);
    if (given == bindings.end() || descriptor_of(*given, bindings) != type) {
      throw_mismatch(binary, fmt::format("a {}", descriptor_name(type)), name_of(point), "none");
    }
  }
}

void require_matching_ends(std::span<const StageBinary> binaries, const Draw& draw,
                           const Resources& resources) {
  require_attributes(binaries[0], draw);
  if (binaries.size() > 1) {
    require_targets(binaries[1], draw, resources);
  }
}

void require_matching_textures(const StageBinary& binary, std::span<const JobBinding> bindings,
                               const Resources& resources) {
  const auto binding_at = [&](BindingPoint point) -> const JobBinding& {
    return *std::ranges::find(bindings, point, &JobBinding::point);
  };
  const auto sampler_at = [&](BindingPoint point) {
    const auto last =
        std::ranges::find(bindings.rbegin(), bindings.rend(), point, &JobBinding::point);
    return resources.samplers[last->resource];
  };
  const auto shape_at = [&](BindingPoint point) {
    const Texture& whole = resources.images[binding_at(point).resource]->shape();
    return shape_in_view(whole, bound_view(binding_at(point), whole));
  };
  for (const auto& [point, type] : binary.images) {
    const Texture given = shape_at(point);
    const TextureFormat stored =
        given.format == TextureFormat::bgra8unorm ? TextureFormat::rgba8unorm : given.format;
    if (given.dimension != type.dimension || (given.samples > 1) != type.multisampled ||
        kind_in_shader(texel_layout(given.format)) != type.kind ||
        type.storage_format.value_or(stored) != stored) {
      throw_mismatch(binary,
                     texture_text(type.dimension, type.multisampled,
                                  type.storage_format ? spelling(*type.storage_format)
                                                      : wgsl_scalar(type.kind)),
                     name_of(point),
                     texture_text(given.dimension, given.samples > 1, spelling(given.format)));
    }
  }
  for (const auto& [texture, sampler] : binary.sampled_with) {
    if (binary.images.contains(texture) && binary.used.contains(sampler) &&
        sampler_at(sampler).comparison && !texel_layout(shape_at(texture).format).depth) {
      throw_mismatch(binary, "a depth texture to compare with", name_of(texture),
                     spelling(shape_at(texture).format));
    }
  }
}

TextureView bound_view(const JobBinding& binding, const Texture& shape) {
  TextureView view = binding.view;
  if (view.aspect == Aspect::all && texel_layout(shape.format).depth) {
    view.aspect = Aspect::depth_only;
  }
  if (binding.kind != BindingKind::sampled_texture) {
    view.levels = 1;
  }
  return view;
}

}  // namespace shadestep::vulkan

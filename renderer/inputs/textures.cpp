#include "renderer/inputs/textures.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "renderer/inputs/guesser.h"
#include "renderer/inputs/naming.h"
#include "renderer/inputs/patterns.h"
#include "renderer/inputs/toy.h"
#include "renderer/job/shader_scalars.h"
#include "renderer/job/whole_texture.h"
#include "renderer/scene/files.h"
#include "renderer/scene/limits.h"

namespace shadestep::guessing {
namespace {

using Size = std::array<uint32_t, 2>;

bool is_storage(Type type) { return type && type.texture_kind() == TextureKind::storage; }

TextureFormat format_for(Type type, const TextureChoice& choice, std::optional<Pattern> pattern) {
  using enum TextureFormat;
  if (is_storage(type)) {
    return storage_format(type);
  }
  if (is_depth(type)) {
    return depth32float;
  }
  const TextureFormat given = pattern ? rgba8unorm : choice.image.format;
  if (type && type.element() && type.element().is_integer()) {
    const bool is_signed = type.element().is(TypeKind::i32);
    if (given == rgba8unorm) {
      return is_signed ? rgba16sint : rgba8uint;
    }
    return is_signed ? rgba32sint : rgba32uint;
  }
  // Every device can sample 32-bit floats, and they hold 16-bit and HDR images without loss.
  const bool needs_precision = given != rgba8unorm || (pattern == Pattern::depth && !choice.srgb);
  return needs_precision ? rgba32float : with_srgb(rgba8unorm, choice.srgb);
}

Size size_for(TextureDimension dimension, const TextureRequest& request,
              const ImageLayers& layers) {
  const Texture& image = request.choice.image;
  if (!layers.places.empty()) {
    return {layers.width, layers.height};
  }
  if (!image.texels.empty()) {
    const uint32_t side = image.width == 2 * image.height ? (image.height + 1) / 2 : image.height;
    return is_cube(dimension) ? Size{side, side} : Size{image.width, image.height};
  }
  return request.choice.size.value_or(dimension == TextureDimension::d2   ? request.usual_size
                                      : dimension == TextureDimension::d3 ? Size{32, 32}
                                                                          : Size{128, 128});
}

TextureDimension dimension_for(Type type, const TextureChoice& choice) {
  const TextureDimension seen = dimension_of(type);
  const bool is_layered =
      choice.layers.value_or(1) > 1 || (!type && (choice.image.layers > 1 || choice.tiles));
  return choice.dimension.value_or(seen != TextureDimension::d2   ? seen
                                   : choice.depth.value_or(1) > 1 ? TextureDimension::d3
                                   : is_layered                   ? TextureDimension::d2_array
                                                                  : seen);
}

Texture shape_for(const TextureInput& input, const TextureRequest& request) {
  const Type type = input.type;
  const TextureChoice& choice = request.choice;
  Texture shape{.dimension = dimension_for(type, choice),
                .format = choice.format.value_or(format_for(type, choice, input.pattern))};
  const ImageLayers layers = layers_of(choice, shape.dimension, input.name);
  const Size size = size_for(shape.dimension, request, layers);
  shape.width = size[0];
  shape.height = is_cube(shape.dimension) ? size[0] : size[1];
  const auto planes = [&](uint32_t usual) {
    return layers.places.empty() ? usual : static_cast<uint32_t>(layers.places.size());
  };
  if (shape.dimension == TextureDimension::d1) {
    shape.height = 1;
  } else if (shape.dimension == TextureDimension::d3) {
    shape.depth = choice.depth.value_or(planes(std::min({size[0], size[1], 32U})));
  } else if (shape.dimension != TextureDimension::d2) {
    shape.layers =
        choice.layers.value_or(planes(shape.dimension == TextureDimension::cube_array ? 12 : 6));
  }
  shape.samples = choice.samples.value_or(is_multisampled(type) ? 4 : 1);
  const auto most_levels =
      static_cast<uint32_t>(std::bit_width(std::max({shape.width, shape.height, shape.depth})));
  const bool has_one = request.is_written || is_storage(type) || shape.samples > 1 ||
                       shape.dimension == TextureDimension::d1 ||
                       (type && type.texture_kind() == TextureKind::external);
  shape.levels = choice.levels.value_or(has_one ? 1 : most_levels);
  if (shape.levels > most_levels) {
    throw Failure(FailureKind::usage,
                  fmt::format("texture '{}' would have {} levels, and {} x {} texels have {}",
                              input.name, shape.levels, shape.width, shape.height, most_levels));
  }
  return shape;
}

void check_shape(const TextureInput& input) {
  const Texture& shape = input.texture;
  const uint64_t bytes = total_bytes(shape);
  std::string why;
  if (bytes > limits::texture_bytes) {
    why = fmt::format("would take {} MiB, and the limit is {}", bytes >> 20U,
                      limits::texture_bytes >> 20U);
  } else if (is_cube(shape.dimension) &&
             (shape.dimension == TextureDimension::cube ? shape.layers != 6
                                                        : shape.layers % 6 != 0)) {
    why = fmt::format("has {} layers, and a cube takes six", shape.layers);
  } else if (shape.samples > 1 && (shape.levels > 1 || shape.dimension != TextureDimension::d2)) {
    why = "is multisampled, so it can have only one level and one layer";
  } else if (texel_layout(shape.format).is_compressed()) {
    why = fmt::format("cannot be made in the compressed format {}", spelling(shape.format));
  }
  if (!why.empty()) {
    throw Failure(FailureKind::usage, fmt::format("texture '{}' {}", input.name, why));
  }
}

void guess_pattern(TextureInput& input, const TextureRequest& request) {
  const TextureDimension dimension = dimension_of(input.type);
  const Naming naming{words_of(input.name)};
  // A table of colours that holds its own coordinates changes no colour.
  const bool is_table = dimension == TextureDimension::d3 && naming.matches("lut");
  const std::optional<Pattern> named = is_table ? Pattern::coordinates : texture_pattern(naming);
  if (request.starts_empty) {
    input.pattern = Pattern::black;
    input.guess = input.writable() ? "The shader only writes it, so it starts as zeros."
                                   : "The frame writes it, so it starts as zeros.";
    return;
  }
  input.pattern = is_depth(input.type)                ? Pattern::depth
                  : named                             ? *named
                  : is_cube(dimension)                ? Pattern::sky
                  : dimension == TextureDimension::d3 ? Pattern::noise
                                                      : Pattern::test_card;
  input.guess = fmt::format("The {} pattern, going by its {}.", spelling(*input.pattern),
                            named == input.pattern ? "name" : "type");
}

// A previous texture that has this shape and was painted from the same pattern or image.
const Texture* already_painted(const Guesser& guesser, const TextureInput& input) {
  const Inputs* previous = guesser.previous;
  if (previous == nullptr ||
      (!input.pattern && previous->scene.textures != guesser.scene.textures)) {
    return nullptr;
  }
  Texture shape = input.texture;
  for (const TextureInput& old : previous->textures) {
    shape.texels = old.texture.texels;
    const bool same_source =
        old.pattern == input.pattern &&
        !(previous->wiring && previous->wiring->textures.contains(binding_key(old.point))) &&
        (input.pattern || (old.name == input.name && old.point == input.point));
    if (same_source && !shape.texels.empty() && old.texture == shape) {
      return &old.texture;
    }
  }
  return nullptr;
}

void make_own(const Guesser& guesser, TextureInput& input, const TextureChoice& choice) {
  // One that is addressed in whole texels, or filtered into another, most likely matches the
  // picture.
  const bool in_texels = input.kind != BindingKind::sampled_texture || input.in_compute ||
                         guesser.texel_addressed.contains(input.declaration);
  const TextureRequest request{
      choice, in_texels ? guesser.scene.size : Size{256, 256}, input.writable(),
      input.writable() && input.type.access() == Access::write, toy_of(guesser.plan)};
  shape_texture(input, request);
  if (const std::string why = texture_misfit(input.type, input.texture); !why.empty()) {
    throw Failure(FailureKind::usage, fmt::format("texture '{}' {}", input.name, why));
  }
  if (!needs_paint(input, request)) {
    return;
  }
  if (const Texture* old = already_painted(guesser, input)) {
    input.texture = *old;
  } else {
    paint_texture(input, choice);
  }
}

}  // namespace

bool is_depth(Type type) {
  return type && (type.texture_kind() == TextureKind::depth ||
                  type.texture_kind() == TextureKind::depth_multisampled);
}

bool is_multisampled(Type type) {
  return type && type.is(TypeKind::texture) &&
         (type.texture_kind() == TextureKind::multisampled ||
          type.texture_kind() == TextureKind::depth_multisampled);
}

TextureDimension dimension_of(Type type) {
  return !type || type.texture_kind() == TextureKind::external ? TextureDimension::d2
                                                               : type.dimension();
}

TextureFormat storage_format(Type type) {
  return texture_format(type.format() == TexelFormat::bgra8unorm ? TexelFormat::rgba8unorm
                                                                 : type.format());
}

void shape_texture(TextureInput& input, TextureRequest request) {
  if (holds_raw_texels(request.choice) && !request.choice.image.texels.empty()) {
    input.texture = shape_of(request.choice.image);
    return;
  }
  follow_toy(input.name, request);
  if (request.choice.image.texels.empty()) {
    input.pattern = request.choice.pattern;
    if (!input.pattern) {
      guess_pattern(input, request);
    }
  }
  input.texture = shape_for(input, request);
  input.texture.linear = request.toy != nullptr && input.name == toy_screen;
  check_shape(input);
}

bool needs_paint(const TextureInput& input, const TextureRequest& request) {
  const bool is_toys_pass = request.toy != nullptr && input.name == toy_pass_in;
  return input.pattern != Pattern::black ||
         !(request.is_written || request.starts_empty || is_toys_pass);
}

void paint_texture(TextureInput& input, const TextureChoice& choice) {
  if (holds_raw_texels(choice) && !input.pattern) {
    input.texture.texels = choice.image.texels;
    return;
  }
  input.texture = input.pattern
                      ? paint_pattern(input.texture, *input.pattern)
                      : paint_image(input.texture, choice.image,
                                    layers_of(choice, input.texture.dimension, input.name),
                                    choice.srgb && !is_storage(input.type));
}

std::string texture_misfit(Type type, const Texture& shape) {
  const TexelLayout layout = texel_layout(shape.format);
  const ChannelKind wanted =
      is_storage(type) || !type.element() ? ChannelKind::float_ : channel_kind(type.element());
  const bool format_fits = is_storage(type) ? shape.format == storage_format(type) ||
                                                  shape.format == texture_format(type.format())
                           : is_depth(type) ? layout.depth
                                            : wanted == kind_in_shader(layout);
  const std::string what =
      !format_fits ? fmt::format("has the format {}", spelling(shape.format))
      : is_multisampled(type) != (shape.samples > 1)
          ? fmt::format("has {} sample{}", shape.samples, shape.samples > 1 ? "s" : "")
      : dimension_of(type) != shape.dimension ? fmt::format("is {}", spelling(shape.dimension))
                                              : "";
  return what.empty() ? "" : fmt::format("{}, which does not suit a {}", what, type.name());
}

void make_textures(Guesser& guesser) {
  for (TextureInput& input : guesser.inputs.textures) {
    const TextureChoice* chosen = guesser.choice(guesser.scene.textures, input);
    if (const auto wired = guesser.wiring.textures.find(binding_key(input.point));
        wired != guesser.wiring.textures.end()) {
      input.texture = wired->second.texture;
      input.pattern = wired->second.pattern;
      input.guess = wired->second.guess;
    } else {
      make_own(guesser, input, chosen != nullptr ? *chosen : TextureChoice{});
    }
  }
}

}  // namespace shadestep::guessing

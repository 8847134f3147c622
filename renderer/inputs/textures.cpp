// Chooses each texture's shape and format from its type, and its contents from the scene or its
// name.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "renderer/inputs/guesser.h"
#include "renderer/inputs/naming.h"
#include "renderer/inputs/patterns.h"
#include "renderer/inputs/toy.h"
#include "renderer/scene/limits.h"

namespace shadestep::guessing {
namespace {

using Size = std::array<uint32_t, 2>;

bool is_depth(Type type) {
  return type.texture_kind() == TextureKind::depth ||
         type.texture_kind() == TextureKind::depth_multisampled;
}

bool is_multisampled(Type type) {
  return type.texture_kind() == TextureKind::multisampled ||
         type.texture_kind() == TextureKind::depth_multisampled;
}

TextureDimension dimension_of(Type type) {
  return type.texture_kind() == TextureKind::external ? TextureDimension::d2 : type.dimension();
}

TextureFormat format_for(Type type, const TextureChoice& choice, std::optional<Pattern> pattern) {
  if (type.texture_kind() == TextureKind::storage) {
    return type.format() == TexelFormat::bgra8unorm ? TextureFormat::rgba8unorm
                                                    : texture_format(type.format());
  }
  if (is_depth(type)) {
    return TextureFormat::depth32float;
  }
  const TextureFormat given = pattern ? TextureFormat::rgba8unorm : choice.image.format;
  if (type.element() && type.element().is_integer()) {
    const bool is_signed = type.element().is(TypeKind::i32);
    if (given == TextureFormat::rgba8unorm) {
      return is_signed ? TextureFormat::rgba16sint : TextureFormat::rgba8uint;
    }
    return is_signed ? TextureFormat::rgba32sint : TextureFormat::rgba32uint;
  }
  // Every device can sample 32-bit floats, and they hold 16-bit and HDR images without loss.
  const bool needs_precision =
      given != TextureFormat::rgba8unorm || (pattern == Pattern::depth && !choice.srgb);
  return needs_precision ? TextureFormat::rgba32float : TextureFormat::rgba8unorm;
}

// One that is addressed in whole texels, or filtered into another, most likely matches the picture.
Size size_for(const Guesser& guesser, const TextureInput& input, const TextureChoice& choice) {
  const TextureDimension dimension = dimension_of(input.type);
  const Texture& image = choice.image;
  if (!image.texels.empty()) {
    const uint32_t side = image.width == 2 * image.height ? (image.height + 1) / 2 : image.height;
    return is_cube(dimension) ? Size{side, side} : Size{image.width, image.height};
  }
  if (choice.size) {
    return *choice.size;
  }
  if (dimension == TextureDimension::d2) {
    const bool in_texels = input.kind != BindingKind::sampled_texture || input.in_compute ||
                           guesser.texel_addressed.contains(input.declaration);
    return in_texels ? guesser.scene.size : Size{256, 256};
  }
  return dimension == TextureDimension::d3 ? Size{32, 32} : Size{128, 128};
}

Texture shape_for(const TextureInput& input, const TextureChoice& choice, Size size) {
  const Type type = input.type;
  Texture shape{.dimension = dimension_of(type),
                .format = format_for(type, choice, input.pattern),
                .width = size[0],
                .height = size[1]};
  const bool sampled = input.kind == BindingKind::sampled_texture;
  if (choice.srgb && sampled && shape.format == TextureFormat::rgba8unorm) {
    shape.format = TextureFormat::rgba8unorm_srgb;
  }
  if (shape.dimension == TextureDimension::d1) {
    shape.height = 1;
  } else if (shape.dimension == TextureDimension::d3) {
    shape.depth = std::min({size[0], size[1], 32U});
  } else if (shape.dimension != TextureDimension::d2) {
    shape.layers = shape.dimension == TextureDimension::cube_array ? 12 : 6;
    shape.height = is_cube(shape.dimension) ? shape.width : shape.height;
  }
  if (is_multisampled(type)) {
    shape.samples = 4;
  } else if (sampled && shape.dimension != TextureDimension::d1 &&
             type.texture_kind() != TextureKind::external) {
    shape.levels = static_cast<uint32_t>(std::bit_width(std::max(shape.width, shape.height)));
  }
  return shape;
}

void guess_pattern(TextureInput& input) {
  const TextureDimension dimension = dimension_of(input.type);
  const Naming naming{words_of(input.name)};
  // A table of colours that holds its own coordinates changes no colour.
  const bool is_table = dimension == TextureDimension::d3 && naming.matches("lut");
  const std::optional<Pattern> named = is_table ? Pattern::coordinates : texture_pattern(naming);
  if (input.writable() && input.type.access() == Access::write) {
    input.pattern = Pattern::black;
    input.guess = "The shader only writes it, so it starts as zeros.";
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
const Texture* already_painted(const Guesser& guesser, const TextureInput& input, Texture shape) {
  const Inputs* previous = guesser.previous;
  if (previous == nullptr ||
      (!input.pattern && previous->scene.textures != guesser.scene.textures)) {
    return nullptr;
  }
  for (const TextureInput& old : previous->textures) {
    shape.texels = old.texture.texels;
    const bool same_source =
        old.pattern == input.pattern &&
        (input.pattern || (old.name == input.name && old.point == input.point));
    if (same_source && !shape.texels.empty() && old.texture == shape) {
      return &old.texture;
    }
  }
  return nullptr;
}

}  // namespace

void make_textures(Guesser& guesser) {
  for (TextureInput& input : guesser.inputs.textures) {
    const TextureChoice* chosen = guesser.choice(guesser.scene.textures, input);
    const TextureChoice choice = chosen != nullptr ? *chosen : TextureChoice{};
    if (choice.image.texels.empty()) {
      input.pattern = choice.pattern;
      if (!choice.pattern) {
        guess_pattern(input);
      }
    }
    Texture shape = shape_for(input, choice, size_for(guesser, input, choice));
    const bool is_toys_pass = guess_toy_texture(guesser, input, shape);
    if (const uint64_t bytes = level_offset(shape, shape.levels); bytes > limits::texture_bytes) {
      throw Failure(FailureKind::usage,
                    fmt::format("texture '{}' would take {} MiB, and the limit is {}", input.name,
                                bytes >> 20U, limits::texture_bytes >> 20U));
    }
    if ((input.writable() || is_toys_pass) && input.pattern == Pattern::black) {
      input.texture = shape;
    } else if (const Texture* old = already_painted(guesser, input, shape)) {
      input.texture = *old;
    } else {
      input.texture = input.pattern
                          ? paint_pattern(shape, *input.pattern)
                          : paint_image(shape, choice.image,
                                        choice.srgb && input.kind == BindingKind::sampled_texture);
    }
  }
}

}  // namespace shadestep::guessing

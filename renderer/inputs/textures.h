// Chooses a texture's shape and format from its type, and its contents from the scene or its name.

#pragma once

#include <array>

#include "compiler/link/toy_settings.h"
#include "renderer/inputs/inputs.h"

namespace shadestep::guessing {

// Of a texture variable's type.
bool is_depth(Type type);
bool is_multisampled(Type type);
TextureDimension dimension_of(Type type);
TextureFormat storage_format(Type type);

struct TextureRequest {
  TextureChoice choice;
  std::array<uint32_t, 2> usual_size{};  // Of a 2D texture.
  bool is_written = false;
  bool starts_empty = false;  // Unless the choice has contents.
  const ToySettings* toy = nullptr;
};

// Gives the input its pattern, its guess, and a texture with no texels. It has no type if no shader
// sees the texture. Throws a Failure for a shape that cannot be.
void shape_texture(TextureInput& input, TextureRequest request);
// If not, it stays zeros.
bool needs_paint(const TextureInput& input, const TextureRequest& request);
void paint_texture(TextureInput& input, const TextureChoice& choice);

// Why a variable of this type cannot see a texture of that shape, or nothing.
std::string texture_misfit(Type type, const Texture& shape);

}  // namespace shadestep::guessing

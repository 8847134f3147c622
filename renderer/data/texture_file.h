// Textures to and from files, with their exact values where the format can hold them.

#pragma once

#include <string>
#include <string_view>

#include "compiler/source/failure.h"
#include "renderer/job/texture.h"

namespace shadestep {

// An image as decode_image reads it, or an EXR, NPY, CSV or TSV file. An NPY or CSV may have
// layers.
Outcome<Texture> decode_texture(std::string_view bytes, std::string_view path);

// Whether `encode_texture` keeps the values whole, and does not make a PNG of them.
bool holds_exact_values(std::string_view path);
// The first level, by the extension of `path`. An EXR has the layers or slices one under another.
Outcome<std::string> encode_texture(const Texture& texture, std::string_view path);

}  // namespace shadestep

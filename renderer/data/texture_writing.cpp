// Saves the values that a texture stores, with no sRGB conversion, in 32 bits each.

#include <bit>

#include "renderer/data/csv.h"
#include "renderer/data/exr.h"
#include "renderer/data/npy.h"
#include "renderer/data/reading.h"
#include "renderer/data/texture_file.h"
#include "renderer/image/image_file.h"
#include "renderer/job/whole_texture.h"

namespace shadestep {
namespace {

void each_texel(const Texture& texture, const auto& visit) {
  for (uint32_t plane = 0; plane < plane_count(texture); ++plane) {
    for (uint32_t y = 0; y < texture.height; ++y) {
      for (uint32_t x = 0; x < texture.width; ++x) {
        const Texel texel = texel_at(texture, x, y, plane);
        visit(std::array{x, y, plane},
              std::span(texel).first(texel_layout(texture.format).channels));
      }
    }
  }
}

std::vector<uint32_t> words_in(const Texture& texture) {
  const bool is_integer = texel_layout(texture.format).is_integer();
  std::vector<uint32_t> words;
  each_texel(texture, [&](auto /*place*/, std::span<const double> texel) {
    for (const double number : texel) {
      words.push_back(is_integer ? static_cast<uint32_t>(static_cast<int64_t>(number))
                                 : std::bit_cast<uint32_t>(static_cast<float>(number)));
    }
  });
  return words;
}

std::string texture_as_csv(const Texture& texture, char separator) {
  const TexelLayout layout = texel_layout(texture.format);
  const size_t axes = plane_count(texture) > 1 ? 3 : 2;
  std::vector<std::string> names{"x", "y", "layer"};
  names.resize(axes);
  for (size_t channel = 0; channel < layout.channels; ++channel) {
    names.emplace_back(1, "rgba"[channel]);
  }
  CsvWriter csv(names, separator);
  each_texel(texture, [&](std::array<uint32_t, 3> place, std::span<const double> texel) {
    for (size_t axis = 0; axis < axes; ++axis) {
      csv.add(place[axis], false);
    }
    for (const double number : texel) {
      csv.add(number, !layout.is_integer());
    }
    csv.end_line();
  });
  return csv.finish();
}

std::string texture_as_npy(const Texture& texture) {
  const TexelLayout layout = texel_layout(texture.format);
  const std::array<size_t, 4> shape{plane_count(texture), texture.height, texture.width,
                                    layout.channels};
  const std::vector<uint32_t> words = words_in(texture);
  return encode_npy(!layout.is_integer()               ? "'<f4'"
                    : layout.kind == ChannelKind::sint ? "'<i4'"
                                                       : "'<u4'",
                    std::span(shape).subspan(shape[0] > 1 ? 0 : 1),
                    {reinterpret_cast<const char*>(words.data()), words.size() * 4});
}

std::string texture_as_exr(const Texture& texture) {
  const TexelLayout layout = texel_layout(texture.format);
  if (layout.kind == ChannelKind::sint) {
    reading::refuse("an EXR cannot hold signed integers; save them as .npy or .csv");
  }
  return encode_exr({texture.width, texture.height * plane_count(texture), layout.channels,
                     layout.is_integer(), words_in(texture)});
}

}  // namespace

bool holds_exact_values(std::string_view path) {
  const DataFormat format = data_format(path);
  return format == DataFormat::csv || format == DataFormat::tsv || format == DataFormat::npy ||
         format == DataFormat::exr;
}

Outcome<std::string> encode_texture(const Texture& texture, std::string_view path) try {
  if (texel_layout(texture.format).is_compressed()) {
    reading::refuse("a texture of format {} is compressed, and cannot be saved",
                    spelling(texture.format));
  }
  switch (data_format(path)) {
    case DataFormat::csv:
      return texture_as_csv(texture, ',');
    case DataFormat::tsv:
      return texture_as_csv(texture, '\t');
    case DataFormat::npy:
      return texture_as_npy(texture);
    case DataFormat::exr:
      return texture_as_exr(texture);
    default:
      return encode_png(to_picture(texture, default_view(texture)));
  }
} catch (const Failure& cause) {
  return reading::in_file(path, cause);
}

}  // namespace shadestep

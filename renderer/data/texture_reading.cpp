// Makes a texture of an array, or of a table with a line for each texel or each row.

#include <algorithm>
#include <cmath>

#include "renderer/data/exr.h"
#include "renderer/data/limits.h"
#include "renderer/data/npy.h"
#include "renderer/data/reading.h"
#include "renderer/data/texture_file.h"
#include "renderer/image/image_file.h"
#include "renderer/image/limits.h"

namespace shadestep {
namespace {

// The numbers are in the order of their texels.
struct TexelArray {
  std::array<size_t, 4> shape{};  // Layers, height, width and channels.
  std::vector<double> numbers;
};

const std::vector<double>* column_named(const NumberTable& table, std::string_view name) {
  const auto found = std::ranges::find(table.series, name, &Series::name);
  if (found != table.series.end() && !found->fault.empty()) {
    reading::refuse("{}", found->fault);
  }
  return found == table.series.end() ? nullptr : &found->numbers;
}

// Columns x, y and perhaps layer say where each line's r, g, b and a go.
TexelArray from_listed_texels(const NumberTable& table) {
  const std::vector<double>* places[] = {column_named(table, "layer"), column_named(table, "y"),
                                         column_named(table, "x")};
  std::vector<const std::vector<double>*> channels;
  for (const char* name : {"r", "g", "b", "a"}) {
    channels.push_back(column_named(table, name));
  }
  channels.erase(std::ranges::find(channels, nullptr), channels.end());
  if (places[1] == nullptr || places[2] == nullptr || channels.empty()) {
    reading::refuse(
        "a texture's table has the columns x, y, r, g, b and a, or is a grid with no header");
  }
  const size_t lines = places[2]->size();
  if (std::ranges::any_of(channels, [&](auto* each) { return each->size() != lines; }) ||
      std::ranges::any_of(places, [&](auto* each) { return each && each->size() != lines; })) {
    reading::refuse("its last lines have empty cells; write nan for a missing number");
  }
  TexelArray array{{1, 1, 1, channels.size()}};
  std::vector<size_t> indices(lines);
  for (size_t axis = 0; axis < 3; ++axis) {
    for (size_t line = 0; places[axis] != nullptr && line < lines; ++line) {
      const double place = (*places[axis])[line];
      if (place != std::floor(place) || place < 0 || place >= limits::image_side) {
        reading::refuse("{} is not a texel's coordinate", place);
      }
      array.shape[axis] = std::max(array.shape[axis], static_cast<size_t>(place) + 1);
    }
    for (size_t line = 0; places[axis] != nullptr && line < lines; ++line) {
      indices[line] =
          indices[line] * array.shape[axis] + static_cast<size_t>((*places[axis])[line]);
    }
  }
  std::vector<size_t> sorted = indices;
  std::ranges::sort(sorted);
  if (array.shape[0] * array.shape[1] * array.shape[2] != lines ||
      std::ranges::adjacent_find(sorted) != sorted.end()) {
    reading::refuse("its {} lines do not give each of {} x {} texels once", lines, array.shape[2],
                    array.shape[1]);
  }
  array.numbers.resize(lines * channels.size());
  for (size_t i = 0; i < array.numbers.size(); ++i) {
    const size_t line = i / channels.size();
    array.numbers[indices[line] * channels.size() + i % channels.size()] =
        (*channels[i % channels.size()])[line];
  }
  return array;
}

// A last axis of up to 4 is the channels, unless there are only two axes.
TexelArray from_grid(NumberTable& table) {
  Series& series = table.series[0];
  std::vector<size_t> shape = table.shape;
  if (table.commas_may_be_decimal) {
    reading::refuse("it has lines like 1,5, which may be one number or two; write 1.5 or 1, 5");
  }
  if (shape.empty()) {
    const size_t width = series.columns > 0 ? series.columns : series.numbers.size();
    shape = {series.numbers.size() / width, width};
  }
  if (shape.size() < 3 || shape.back() > 4) {
    shape.push_back(1);
  }
  if (shape.size() > 4) {
    reading::refuse(
        "its shape is {}, and a texture's is (layers, height, width, channels) or a part of that, "
        "with up to 4 channels",
        shape_in_python(table.shape));
  }
  TexelArray array{{1, 1, 1, 1}, std::move(series.numbers)};
  std::ranges::copy_backward(shape, array.shape.end());
  return array;
}

// For text, which does not say what its numbers are, and for integers, which may have 64 bits.
NumberKind narrowest_kind(const std::vector<double>& numbers) {
  const auto all_whole_from = [&](double low) {
    return std::ranges::all_of(numbers, [&](double number) {
      return number == std::floor(number) && number >= low && number < low + 0x1p32 &&
             (number != 0 || !std::signbit(number));
    });
  };
  return all_whole_from(0)         ? NumberKind::unsigned_integer
         : all_whole_from(-0x1p31) ? NumberKind::signed_integer
                                   : NumberKind::real;
}

Texture texture_of(const TexelArray& array, NumberKind kind) {
  const auto [layers, height, width, channels] = array.shape;
  constexpr size_t side = limits::image_side;
  if (width > side || height > side || layers > limits::image_layers ||
      layers * height * width > side * side / 4) {
    reading::refuse(
        "it is {} x {} x {} texels, and the limit is {} a side, {} layers and {} in all", width,
        height, layers, side, limits::image_layers, side * side / 4);
  }
  if (kind == NumberKind::unknown || kind == NumberKind::unsigned_integer ||
      kind == NumberKind::signed_integer) {
    kind = narrowest_kind(array.numbers);
  }
  constexpr TextureFormat formats[] = {TextureFormat::rgba8unorm, TextureFormat::rgba16unorm,
                                       TextureFormat::rgba32uint, TextureFormat::rgba32sint,
                                       TextureFormat::rgba32float};
  Texture texture{.dimension = layers > 1 ? TextureDimension::d2_array : TextureDimension::d2,
                  .format = formats[static_cast<size_t>(kind) - 1],
                  .width = static_cast<uint32_t>(width),
                  .height = static_cast<uint32_t>(height),
                  .layers = static_cast<uint32_t>(layers)};
  const double one = kind == NumberKind::byte ? 255 : kind == NumberKind::u16 ? 65535 : 1;
  const size_t size = texel_layout(texture.format).bytes;
  std::vector<uint8_t> bytes(level_offset(texture, 1));
  for (size_t i = 0; i < bytes.size() / size; ++i) {
    Texel texel{0, 0, 0, 1};
    for (size_t channel = 0; channel < channels; ++channel) {
      texel[channel] = array.numbers[i * channels + channel] / one;
    }
    encode_texel(texture.format, texel, &bytes[i * size]);
  }
  texture.texels = Blob(std::move(bytes));
  return texture;
}

}  // namespace

Outcome<Texture> decode_texture(std::string_view bytes, std::string_view path) try {
  const bool is_png = bytes.starts_with("\x89PNG");
  if (is_png || !(holds_exact_values(path) || is_npy(bytes) || is_exr(bytes))) {
    return decode_image(bytes, path);
  }
  Outcome<NumberTable> table = read_number_table(bytes, path);
  if (!table) {
    return table.failure();
  }
  return texture_of(table->has_names() ? from_listed_texels(*table) : from_grid(*table),
                    table->kind);
} catch (const Failure& cause) {
  return reading::in_file(path, cause);
}

}  // namespace shadestep

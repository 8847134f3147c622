#include "renderer/data/exr.h"

#include <fmt/ranges.h>
#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cstdlib>
#include <cstring>

#include "renderer/data/npy.h"
#include "renderer/data/reading.h"
#include "renderer/image/limits.h"

namespace shadestep {
namespace {

// The file's channel for each of ours, or -1. A renderer may call them `Layer.Combined.R`.
std::vector<int> colour_channels(const EXRHeader& header) {
  std::vector<std::string> names;
  for (const EXRChannelInfo& channel : std::span(header.channels, header.num_channels)) {
    if (channel.x_sampling != 1 || channel.y_sampling != 1) {
      reading::refuse("its channel '{}' is subsampled; save it as RGB", channel.name);
    }
    names.emplace_back(channel.name);
  }
  if (names.size() == 1) {
    return {0};
  }
  std::vector<std::string> layers;
  for (const std::string& name : names) {
    if (name == "R" || name.ends_with(".R")) {
      layers.push_back(name.substr(0, name.size() - 1));
    }
  }
  if (layers.size() != 1 && std::ranges::count(layers, "") == 0) {
    reading::refuse("it has no single set of channels R, G, B and A, but {:.200}",
                    fmt::to_string(fmt::join(names, ", ")));
  }
  std::vector<int> channels;
  for (const char letter : std::string_view("RGBA")) {
    const auto found = std::ranges::find(names, (layers.size() == 1 ? layers[0] : "") + letter);
    channels.push_back(found == names.end() ? -1 : static_cast<int>(found - names.begin()));
  }
  while (channels.back() < 0) {
    channels.pop_back();
  }
  return channels;
}

EXRHeader exr_header(std::span<const uint8_t> file) {
  EXRVersion version{};
  EXRHeader header{};
  const char* error = "";
  if (ParseEXRVersionFromMemory(&version, file.data(), file.size()) != TINYEXR_SUCCESS) {
    reading::refuse("it is not an EXR file");
  }
  if (version.multipart != 0 || version.non_image != 0) {
    reading::refuse("it is a deep or multi-part EXR; save one flat image");
  }
  if (ParseEXRHeaderFromMemory(&header, &version, file.data(), file.size(), &error) !=
      TINYEXR_SUCCESS) {
    reading::refuse("{}; of EXR's compressions, RLE, ZIP and PIZ are read",
                    reading::without_ends(error, ".\n"));
  }
  const int64_t width = int64_t{header.data_window.max_x} - header.data_window.min_x + 1;
  const int64_t height = int64_t{header.data_window.max_y} - header.data_window.min_y + 1;
  constexpr int64_t side = limits::image_side / 2;
  if (width < 1 || height < 1 || width > side * side || width * height > side * side) {
    reading::refuse("it is {} x {} pixels, and the limit is {} x {}", width, height, side, side);
  }
  // The library would turn such an image upside down, although each line says where it belongs.
  header.line_order = 0;
  return header;
}

// It runs in a process of its own, which frees what the library allocates.
std::string exr_as_npy(std::span<const uint8_t> file) {
  EXRHeader header = exr_header(file);
  const std::vector<int> channels = colour_channels(header);
  const auto is_whole = [&](int channel) {
    return channel < 0 || header.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT;
  };
  const bool is_integer = std::ranges::all_of(channels, is_whole);
  std::ranges::replace(std::span(header.requested_pixel_types, header.num_channels),
                       TINYEXR_PIXELTYPE_HALF, TINYEXR_PIXELTYPE_FLOAT);
  EXRImage image{};
  const char* error = "";
  if (LoadEXRImageFromMemory(&image, &header, file.data(), file.size(), &error) !=
      TINYEXR_SUCCESS) {
    reading::refuse("the image is damaged or cut short");
  }
  const std::array<size_t, 3> shape{static_cast<size_t>(image.height),
                                    static_cast<size_t>(image.width), channels.size()};
  std::string words(shape[0] * shape[1] * shape[2] * 4, '\0');
  EXRTile whole{.width = image.width, .height = image.height, .images = image.images};
  const bool is_tiled = image.tiles != nullptr;
  const size_t stride = is_tiled ? static_cast<size_t>(header.tile_size_x) : shape[1];
  for (const EXRTile& tile :
       std::span(is_tiled ? image.tiles : &whole, is_tiled ? image.num_tiles : 1)) {
    const auto width = static_cast<size_t>(tile.width);
    const size_t corner = static_cast<size_t>(tile.offset_y * header.tile_size_y) * shape[1] +
                          static_cast<size_t>(tile.offset_x) * stride;
    for (size_t i = 0; i < width * static_cast<size_t>(tile.height) * shape[2]; ++i) {
      const int channel = channels[i % shape[2]];
      const size_t x = i / shape[2] % width;
      const size_t y = i / shape[2] / width;
      uint32_t word = 0;
      if (channel >= 0) {
        std::memcpy(&word, tile.images[channel] + (y * stride + x) * 4, 4);
      }
      word = !is_integer && is_whole(channel) ? std::bit_cast<uint32_t>(static_cast<float>(word))
                                              : word;
      std::memcpy(&words.at(((corner + y * shape[1] + x) * shape[2] + i % shape[2]) * 4), &word, 4);
    }
  }
  return encode_npy(is_integer ? "'<u4'" : "'<f4'", shape, words);
}

}  // namespace

bool is_exr(std::string_view bytes) { return bytes.starts_with("\x76\x2F\x31\x01"); }

NumberTable read_exr(std::string_view bytes) {
  return read_npy(reading::isolated(
      [&] { return exr_as_npy({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()}); }));
}

std::string encode_exr(const ExrImage& image) {
  // A file lists its channels in the order of the alphabet, which is ours reversed.
  std::vector<EXRChannelInfo> channels(image.channels);
  std::vector<std::vector<uint32_t>> planes(image.channels);
  std::vector<unsigned char*> pointers;
  for (size_t i = 0; i < image.channels; ++i) {
    const size_t ours = image.channels - 1 - i;
    channels[i].name[0] = image.channels == 1 ? 'Y' : "RGBA"[ours];
    for (size_t word = ours; word < image.words.size(); word += image.channels) {
      planes[i].push_back(image.words[word]);
    }
    pointers.push_back(reinterpret_cast<unsigned char*>(planes[i].data()));
  }
  std::vector<int> types(image.channels,
                         image.is_integer ? TINYEXR_PIXELTYPE_UINT : TINYEXR_PIXELTYPE_FLOAT);
  const EXRHeader header{.channels = channels.data(),
                         .pixel_types = types.data(),
                         .num_channels = static_cast<int>(image.channels),
                         .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP,
                         .requested_pixel_types = types.data()};
  const EXRImage pixels{.images = pointers.data(),
                        .width = static_cast<int>(image.width),
                        .height = static_cast<int>(image.height),
                        .num_channels = header.num_channels};
  unsigned char* memory = nullptr;
  const size_t size = SaveEXRImageToMemory(&pixels, &header, &memory, nullptr);
  std::string file(memory, memory + size);
  std::free(memory);
  return file;
}

}  // namespace shadestep

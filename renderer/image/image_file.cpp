// Image files through stb.

#include "renderer/image/image_file.h"

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <memory>
#include <span>

#include "renderer/image/limits.h"
#include "renderer/image/orientation.h"

namespace shadestep {
namespace {

struct FreePixels {
  void operator()(void* pixels) const { stbi_image_free(pixels); }
};

// Feeds stb, and notes whether it wanted more than the file has. Left alone, it takes what is
// missing as zeros: most formats then give a black half in silence, and HDR never ends.
struct Reader {
  std::string_view rest;
  bool pads = false;
  bool ran_out = false;
  const char* look_ahead = nullptr;  // stb's own buffer, which may be filled in part.

  static int read(void* user, char* into, int size) {
    Reader& self = *static_cast<Reader*>(user);
    self.look_ahead = self.look_ahead == nullptr ? into : self.look_ahead;
    const size_t count = self.rest.copy(into, static_cast<size_t>(size));
    self.rest.remove_prefix(count);
    self.ran_out |= count < (into == self.look_ahead ? 1 : static_cast<size_t>(size));
    if (count == 0 && self.pads) {
      std::fill_n(into, size, '\1');
      return size;
    }
    return static_cast<int>(count);
  }
  static void skip(void* user, int count) {
    std::string_view& rest = static_cast<Reader*>(user)->rest;
    rest.remove_prefix(std::min(rest.size(), static_cast<size_t>(count)));
  }
  static int at_end(void* user) { return static_cast<Reader*>(user)->rest.empty() ? 1 : 0; }
};

// All four channels, through one of stb's loaders. Empty if it fails.
template <typename Channel>
std::vector<Channel> decode(Reader reader, Channel* (*loader)(const stbi_io_callbacks*, void*, int*,
                                                              int*, int*, int)) {
  constexpr stbi_io_callbacks callbacks{Reader::read, Reader::skip, Reader::at_end};
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<Channel, FreePixels> pixels(
      loader(&callbacks, &reader, &width, &height, &channels, 4));
  const size_t count =
      pixels && !reader.ran_out ? static_cast<size_t>(width) * static_cast<size_t>(height) * 4 : 0;
  return {pixels.get(), pixels.get() + count};
}

}  // namespace

Outcome<Texture> decode_image(std::string_view bytes, std::string_view file_name) {
  const auto refuse = [&](std::string_view cause) {
    return Failure(FailureKind::usage, fmt::format("{}: {}", file_name, cause));
  };
  const std::span file(reinterpret_cast<const stbi_uc*>(bytes.data()), bytes.size());
  const int size = static_cast<int>(file.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  // stb also opens PGM and PPM, but with the two bytes of a 16-bit channel swapped.
  const bool is_deep_pnm =
      bytes.starts_with('P') && stbi_is_16_bit_from_memory(file.data(), size) != 0;
  if (is_deep_pnm || stbi_info_from_memory(file.data(), size, &width, &height, &channels) == 0) {
    return refuse("it is not a PNG, JPEG, BMP, TGA, GIF or Radiance HDR image");
  }
  // A BMP that is stored top down has a negative height.
  Texture image{.width = static_cast<uint32_t>(width),
                .height = static_cast<uint32_t>(std::abs(height))};
  const bool is_hdr = stbi_is_hdr_from_memory(file.data(), size) != 0;
  const bool is_deep = is_hdr || stbi_is_16_bit_from_memory(file.data(), size) != 0;
  image.format = is_hdr    ? TextureFormat::rgba32float
                 : is_deep ? TextureFormat::rgba16unorm
                           : TextureFormat::rgba8unorm;
  const uint32_t limit = is_deep ? limits::image_side / 2 : limits::image_side;
  if (image.width > limit || image.height > limit) {
    return refuse(fmt::format("it is {} x {} pixels, and the limit is {} a side", image.width,
                              image.height, limit));
  }
  image.texels = is_hdr ? Blob::of(decode({.rest = bytes, .pads = true}, stbi_loadf_from_callbacks))
                 : is_deep ? Blob::of(decode({bytes}, stbi_load_16_from_callbacks))
                           : Blob(decode({bytes}, stbi_load_from_callbacks));
  if (image.texels.empty() || image.texels.size() != level_offset(image, 1)) {
    return refuse("the image is damaged or cut short");
  }
  return upright(std::move(image), bytes);
}

std::string encode_png(const Picture& picture) {
  std::string png;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), static_cast<size_t>(count));
  };
  stbi_write_png_to_func(append, &png, static_cast<int>(picture.width),
                         static_cast<int>(picture.height), 4, picture.rgba.data(), 0);
  return png;
}

}  // namespace shadestep

#include "renderer/image/orientation.h"

#include <libexif/exif-data.h>

#include <algorithm>
#include <memory>
#include <string>

namespace shadestep {
namespace {

// A PNG's `eXIf` chunk, behind the header that it would have in a JPEG.
std::string exif_of_png(std::string_view file) {
  constexpr size_t signature = 8;
  constexpr size_t framing = 12;  // A chunk's length, name and checksum.
  for (size_t at = signature; at + framing <= file.size();) {
    const size_t length =
        exif_get_long(reinterpret_cast<const uint8_t*>(&file[at]), EXIF_BYTE_ORDER_MOTOROLA);
    if (file.substr(at + 4, 4) == "eXIf") {
      return std::string("Exif\0\0", 6).append(file.substr(at + 8, length));
    }
    at += framing + length;
  }
  return "";
}

// From 1, which is upright, to 8.
int exif_orientation(std::string_view bytes) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const uint8_t*>(bytes.data()),
                              static_cast<unsigned>(bytes.size())),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  return entry != nullptr && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
             ? exif_get_short(entry->data, exif_data_get_byte_order(data.get()))
             : 1;
}

}  // namespace

Texture upright(Texture image, std::string_view file) {
  const int orientation =
      file.starts_with("\x89PNG") ? exif_orientation(exif_of_png(file)) : exif_orientation(file);
  if (orientation < 2 || orientation > 8) {
    return image;
  }
  // Which way the stored columns and rows run, and whether they change places.
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const bool swaps = orientation >= 5;

  const size_t size = texel_layout(image.format).bytes;
  std::vector<uint8_t> turned(image.texels.size());
  const uint8_t* texel = image.texels.data();
  for (size_t row = 0; row < image.height; ++row) {
    for (size_t column = 0; column < image.width; ++column, texel += size) {
      const size_t x = from_right ? image.width - 1 - column : column;
      const size_t y = from_bottom ? image.height - 1 - row : row;
      std::copy_n(texel, size,
                  &turned[(swaps ? x * image.height + y : y * image.width + x) * size]);
    }
  }
  if (swaps) {
    std::swap(image.width, image.height);
  }
  image.texels = Blob(std::move(turned));
  return image;
}

}  // namespace shadestep

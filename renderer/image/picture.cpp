// Maps texels to screen colours, so that nothing unusual hides: not NaN, and not a tiny difference.

#include "renderer/image/picture.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "renderer/job/srgb.h"

namespace shadestep {
namespace {

using Rgba = std::array<uint8_t, 4>;
constexpr double infinity = std::numeric_limits<double>::infinity();

// One plane of a texture's first level.
class Plane {
 public:
  Plane(const Texture& texture, uint32_t plane)
      : format_(texture.format),
        stride_(texel_layout(format_).bytes),
        size_(size_t{texture.width} * texture.height) {
    if (!texel_layout(format_).is_compressed() &&
        (plane + size_t{1}) * size_ * stride_ <= texture.texels.size()) {
      first_ = texture.texels.data() + plane * size_ * stride_;
    }
  }

  size_t size() const { return size_; }
  Texel operator[](size_t index) const {
    if (first_ == nullptr) {
      return {};
    }
    if (format_ == TextureFormat::rgba32float) {  // Nearly every picture, on every frame.
      float channels[4];
      std::memcpy(channels, first_ + index * stride_, sizeof channels);
      return {channels[0], channels[1], channels[2], channels[3]};
    }
    return decode_texel(format_, first_ + index * stride_);
  }

 private:
  TextureFormat format_;
  size_t stride_;
  size_t size_;
  const uint8_t* first_ = nullptr;
};

uint8_t to_byte(double fraction) {
  return fraction >= 1 ? 255 : fraction > 0 ? static_cast<uint8_t>(std::lrint(fraction * 255)) : 0;
}

Rgba not_finite(double value, size_t diagonal) {
  if (diagonal % 8 >= 6) {
    return {0, 0, 0, 255};
  }
  return std::isnan(value) ? Rgba{255, 0, 255, 255}
         : value > 0       ? Rgba{0, 255, 255, 255}
                           : Rgba{255, 255, 0, 255};
}

Rgba colour_of(const Texel& texel, const PictureView& view, size_t diagonal) {
  const bool grey = std::ranges::count(view.channels, true) == 1;
  const double scale = view.high == view.low ? 1 : 1 / (view.high - view.low);
  Rgba pixel{0, 0, 0, 255};
  for (size_t c = 0; c < 4; ++c) {
    if (!view.channels[c]) {
      continue;
    }
    if (!std::isfinite(texel[c])) {
      return not_finite(texel[c], diagonal);
    }
    const double fraction = (texel[c] - view.low) * scale;
    const double shown = view.linear && c < 3 ? srgb_from_linear(fraction) : fraction;
    if (grey) {
      pixel[0] = pixel[1] = pixel[2] = to_byte(shown);
    } else {
      pixel[c] = to_byte(c == 3 ? texel[c] : shown);
    }
  }
  return pixel;
}

bool is_usual(const PictureView& view) {
  return !view.linear && view.low == 0 && view.high == 1 &&
         view.channels == std::array{true, true, true, false};
}

// A faster colour_of for a finite texel in the usual view. A user waits for it after every key.
Rgba usual_colour(const Texel& texel) {
  const auto byte = [](double value) {
    return static_cast<uint8_t>((static_cast<int>(std::min(std::max(value, 0.0), 1.0) * 510) + 1) /
                                2);
  };
  return {byte(texel[0]), byte(texel[1]), byte(texel[2]), 255};
}

bool shows_not_finite(const Texel& texel, const PictureView& view) {
  for (size_t c = 0; c < texel.size(); ++c) {
    if (view.channels[c] && !std::isfinite(texel[c])) {
      return true;
    }
  }
  return false;
}

// Relative to the larger value, or to 1, as `verify` measures it.
double distance(const Texel& a, const Texel& b) {
  double largest = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i] && !(std::isnan(a[i]) && std::isnan(b[i]))) {
      const double apart = std::abs(a[i] - b[i]) / std::max({1.0, std::abs(a[i]), std::abs(b[i])});
      largest = std::max(largest, std::isnan(apart) ? infinity : apart);
    }
  }
  return largest;
}

}  // namespace

Picture to_picture(const Texture& texture, const PictureView& view) {
  const Plane texels(texture, view.plane);
  Picture picture{texture.width, texture.height, std::vector<uint8_t>(texels.size() * 4)};
  const bool usual = is_usual(view);
  uint8_t* pixels = picture.rgba.data();
  for (size_t i = 0; i < texels.size(); ++i) {
    const Texel texel = texels[i];
    const bool finite = std::isfinite(texel[0] + texel[1] + texel[2] + texel[3]);
    picture.not_finite += !finite && shows_not_finite(texel, view) ? 1 : 0;
    const Rgba pixel = usual && finite
                           ? usual_colour(texel)
                           : colour_of(texel, view, i % texture.width + i / texture.width);
    std::memcpy(pixels + i * 4, pixel.data(), 4);
  }
  return picture;
}

PictureView default_view(const Texture& texture) {
  const TexelLayout layout = texel_layout(texture.format);
  const PictureView view{
      .channels = {true, layout.is_color() && layout.channels > 1, layout.channels > 2, false},
      .linear = texture.linear};
  return layout.is_integer() || layout.depth ? fit_range(texture, view) : view;
}

PictureView fit_range(const Texture& texture, PictureView view) {
  const Plane texels(texture, view.plane);
  double low = infinity;
  double high = -infinity;
  for (size_t i = 0; i < texels.size(); ++i) {
    const Texel texel = texels[i];
    for (size_t c = 0; c < 4; ++c) {
      if (view.channels[c] && std::isfinite(texel[c])) {
        low = std::min(low, texel[c]);
        high = std::max(high, texel[c]);
      }
    }
  }
  view.low = low < high ? low : std::min(low, 0.0);
  view.high = low < high ? high : std::max(high, 1.0);
  return view;
}

PictureDifference picture_difference(const Texture& before, const Texture& after, double tolerance,
                                     uint32_t plane) {
  PictureView view = default_view(after);
  view.plane = plane;
  PictureDifference difference{.picture = to_picture(after, view)};
  const bool comparable = before.width == after.width && before.height == after.height;
  const Plane old_texels(before, plane);
  const Plane new_texels(after, plane);
  for (size_t i = 0; i < new_texels.size(); ++i) {
    uint8_t* pixel = &difference.picture.rgba[i * 4];
    const double apart = comparable ? distance(old_texels[i], new_texels[i]) : infinity;
    if (apart > tolerance) {
      ++difference.pixels;
      difference.largest = std::max(difference.largest, apart);
      pixel[0] = 255;
      pixel[1] = to_byte(0.45 + 0.55 * apart);
      pixel[2] = to_byte(apart);
    } else {
      std::fill_n(pixel, 3, static_cast<uint8_t>((pixel[0] + pixel[1] + pixel[2]) / 12));
    }
  }
  return difference;
}

}  // namespace shadestep

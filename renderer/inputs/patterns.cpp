// Each pattern is a function from a place in the texture to a colour.

#include "renderer/inputs/patterns.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "renderer/image/mip_levels.h"
#include "renderer/inputs/values.h"
#include "renderer/job/srgb.h"
#include "renderer/job/whole_texture.h"

namespace shadestep::guessing {
namespace {

using std::numbers::pi;

struct TexelPlace {
  uint32_t x, y, plane;
  double u, v, w;  // From 0 to 1. Only a 3D texture has a w other than the middle.
  TextureDimension dimension;

  // Where it lies in a panorama.
  std::pair<double, double> panorama() const {
    if (!is_cube(dimension)) {
      return {u, v};
    }
    const double s = 2 * u - 1;
    const double t = 2 * v - 1;
    const double faces[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    const auto& [right, up, front] = faces[plane % 6];
    return {0.5 + std::atan2(front, right) / (2 * pi),
            std::atan2(std::hypot(right, front), up) / pi};
  }
};

Texel grey(double level) { return {level, level, level, 1}; }

Texel mix(const Texel& a, const Texel& b, double t) {
  Texel mixed;
  for (size_t i = 0; i < 4; ++i) {
    mixed[i] = a[i] + (b[i] - a[i]) * std::clamp(t, 0.0, 1.0);
  }
  return mixed;
}

bool odd_square(double u, double v, double squares) {
  return (static_cast<int>(u * squares) + static_cast<int>(v * squares)) % 2 != 0;
}

// Red grows with u and green with v, an F shows mirroring, and four holes are cut out.
Texel test_card(const TexelPlace& at) {
  const auto inside = [&](double left, double top, double right, double bottom) {
    return at.u >= left && at.u < right && at.v >= top && at.v < bottom;
  };
  if (inside(0.375, 0.25, 0.46875, 0.75) || inside(0.375, 0.25, 0.6875, 0.34375) ||
      inside(0.375, 0.4375, 0.625, 0.53125)) {
    return grey(1);
  }
  const double shade = odd_square(at.u, at.v, 8) ? 0.7 : 1;
  Texel texel{shade * (0.15 + 0.85 * at.u), shade * (0.15 + 0.8 * at.v), shade * (0.9 - 0.7 * at.u),
              1};
  std::rotate(texel.begin(), texel.begin() + at.plane % 3, texel.begin() + 3);
  const double across = std::abs(at.u - 0.5) - 0.3125;
  const double down = std::abs(at.v - 0.5) - 0.3125;
  texel[3] = across * across + down * down < 0.01 ? 0 : 1;
  return texel;
}

// Four by four domes, in tangent space.
Texel normals(const TexelPlace& at) {
  const double x = 2 * std::fmod(at.u * 4, 1) - 1;
  const double y = 1 - 2 * std::fmod(at.v * 4, 1);
  const double tilt = x * x + y * y < 0.64 ? 0.8 : 0;
  const double z = std::sqrt(1 - tilt * tilt * (x * x + y * y));
  return {0.5 + 0.5 * tilt * x, 0.5 + 0.5 * tilt * y, 0.5 + 0.5 * z, 1};
}

// Two balls, the small one nearer, over a floor that recedes to the far plane.
Texel depth(const TexelPlace& at) {
  const auto ball = [&](double u, double v, double radius, double centre) {
    const double inside = radius * radius - (at.u - u) * (at.u - u) - (at.v - v) * (at.v - v);
    return inside > 0 ? centre - std::sqrt(inside) : 1;
  };
  return grey(std::min({1 - 0.04 * at.v, ball(0.45, 0.5, 0.33, 0.9), ball(0.62, 0.62, 0.13, 0.3)}));
}

Texel sky(const TexelPlace& at) {
  const auto [u, v] = at.panorama();
  const Texel horizon{0.95, 0.85, 0.72, 1};
  if (v > 0.5) {
    const double reach = std::min(std::tan((1 - v) * pi), 60.0);
    const bool odd =
        odd_square(64 + reach * std::cos(2 * pi * u), 64 + reach * std::sin(2 * pi * u), 1);
    return mix(odd ? Texel{0.2, 0.3, 0.22, 1} : Texel{0.42, 0.5, 0.32, 1}, horizon, reach / 14);
  }
  const double from_sun = std::hypot(2 * (u - 0.72), v - 0.3);
  return mix(mix(horizon, {0.15, 0.35, 0.8, 1}, std::sqrt(1 - 2 * v) * 1.2), grey(1),
             2 - from_sun * 30);
}

// White noise or, in a volume, a rippled ball.
Texel noise(const TexelPlace& at) {
  if (at.dimension == TextureDimension::d3) {
    const double ripple = std::sin(at.u * 17) * std::sin(at.v * 13) * std::sin(at.w * 15);
    const double density = std::clamp(
        4 * (0.42 - std::hypot(at.u - 0.5, at.v - 0.5, at.w - 0.5)) + 0.5 * ripple, 0.0, 1.0);
    return {density, density * at.v, density * at.w, density};
  }
  const auto channel = [&](uint32_t c) { return random_fraction(at.x, at.y, at.plane * 4 + c); };
  return {channel(0), channel(1), channel(2), channel(3)};
}

constexpr Texel (*painters[])(const TexelPlace&) = {
    test_card,
    [](const TexelPlace& at) { return grey(odd_square(at.u, at.v, 8) ? 0.15 : 0.9); },
    normals,
    depth,
    sky,
    noise,
    [](const TexelPlace&) { return grey(1); },
    [](const TexelPlace&) { return grey(0); },
    [](const TexelPlace& at) { return Texel{at.u, at.v, at.w, 1}; },
};
static_assert(std::size(painters) == static_cast<size_t>(Pattern::coordinates) + 1);

// Stores what `colour` gives for each texel. In a format of integers, 1 is stored as `whole`.
Texture paint(Texture shape, double whole, const std::function<Texel(const TexelPlace&)>& colour) {
  const TexelLayout layout = texel_layout(shape.format);
  std::vector<uint8_t> bytes(total_bytes(shape));
  uint8_t* next = bytes.data();
  for (uint32_t plane = 0; plane < plane_count(shape); ++plane) {
    for (uint32_t y = 0; y < shape.height; ++y) {
      for (uint32_t x = 0; x < shape.width; ++x, next += layout.bytes) {
        Texel texel =
            colour({x, y, plane / shape.samples, (x + 0.5) / shape.width, (y + 0.5) / shape.height,
                    (plane % shape.depth + 0.5) / shape.depth, shape.dimension});
        for (double& channel : texel) {
          channel *= layout.is_integer() ? whole : 1;
        }
        encode_texel(shape.format, texel, next);
      }
    }
  }
  fill_mip_levels(shape, bytes);
  shape.texels = Blob(std::move(bytes));
  return shape;
}

}  // namespace

Texture paint_pattern(Texture shape, Pattern pattern) {
  return paint(std::move(shape), 255, painters[static_cast<size_t>(pattern)]);
}

Texture paint_image(Texture shape, const Texture& image, const ImageLayers& layers, bool srgb) {
  const bool is_depth = texel_layout(shape.format).depth;
  const bool is_16_bit = image.format == TextureFormat::rgba16unorm;
  const bool decodes = srgb && is_16_bit && !is_depth && shape.format == TextureFormat::rgba32float;
  // Integers hold the numbers that the file does, if they have room.
  const TexelLayout layout = texel_layout(shape.format);
  const bool has_room =
      layout.bytes / layout.channels >= (layout.kind == ChannelKind::uint ? 2 : 4);
  const double whole = texel_layout(image.format).is_integer() ? 1
                       : is_16_bit && has_room                 ? 65535
                                                               : 255;
  return paint(std::move(shape), whole, [&](const TexelPlace& at) {
    const auto [u, v] = image.width == 2 * image.height ? at.panorama() : std::pair(at.u, at.v);
    Texel texel =
        !layers.places.empty()
            ? layers.texel(image, at.x, at.y, at.plane)
            : texel_at(image, std::min(static_cast<uint32_t>(u * image.width), image.width - 1),
                       std::min(static_cast<uint32_t>(v * image.height), image.height - 1));
    if (decodes) {
      std::ranges::transform(std::span(texel).first(3), texel.begin(), linear_from_srgb);
    }
    texel[0] = is_depth ? std::clamp(texel[0], 0.0, 1.0) : texel[0];
    return texel;
  });
}

}  // namespace shadestep::guessing

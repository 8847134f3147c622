#include "renderer/example_models.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "renderer/scene/scene.h"

namespace shadestep::models {
namespace {

using PlanePoint = std::complex<double>;

double smoothstep(double low, double high, double x) {
  const double t = std::clamp((x - low) / (high - low), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

double fract(double x) { return x - std::floor(x); }
double centre(const Texture& picture, uint32_t pixel) { return (pixel + 0.5) / picture.width; }
bool near(double a, double b) { return std::abs(a - b) < 0.005; }
// Unlike std::max, it keeps a NaN.
double worse(double a, double b) { return std::isnan(a) || a > b ? a : b; }

double map_height(std::span<const float> table, double x, double y) {
  const auto noise = [&](double scale) {
    const double u = x * scale;
    const double v = y * scale;
    const auto along = [&](size_t row) {
      const auto at = [&](size_t column) -> double { return table[row % 32 * 32 + column % 32]; };
      const auto left = static_cast<size_t>(u);
      return std::lerp(at(left), at(left + 1), smoothstep(0, 1, fract(u)));
    };
    const auto top = static_cast<size_t>(v);
    return std::lerp(along(top), along(top + 1), smoothstep(0, 1, fract(v)));
  };
  const double out = std::hypot(x - 0.5, y - 0.5);
  return 0.7 * noise(5) + 0.25 * noise(13) + 0.07 * noise(31) - 2.2 * out * out - 0.22;
}

// How far a point is into the gap between two tiles. Negative on a tile.
double into_gap(double x, double y) {
  constexpr double tall = std::numbers::sqrt3;
  const auto from_middle = [&](double shift) {
    const double across = std::abs(fract(x * 19 + shift) - 0.5);
    const double up = std::abs(fract(y * 19 / tall + shift) - 0.5) * tall;
    return std::max(across, (across + up * tall) / 2);
  };
  return std::min(from_middle(0), from_middle(0.5)) - 0.47 +
         0.6 * std::pow(std::hypot(x - 0.5, y - 0.5), 3);
}

// `dx` and `dy` are the changes in height from one pixel to the next, of `side` across.
double map_green(double height, double dx, double dy, double side) {
  double ground = std::lerp(0.82, 0.6, smoothstep(0, 0.07, height));
  ground = std::lerp(ground, 0.45, smoothstep(0.18, 0.36, height));
  ground = std::lerp(ground, 0.95, smoothstep(0.42, 0.5, height));
  const double sea = std::lerp(0.2, 0.72, std::exp(height * 6));
  const double lit =
      height > 0 ? ground * (1 + (dx + dy) * side * 0.06) : sea * (1 + (dx + dy) * side * 0.012);
  const double inland = std::min(std::abs(height) / (2.5 * (std::abs(dx) + std::abs(dy))), 1.0);
  return std::lerp(std::lerp(1.0, lit, inland), 0.3, smoothstep(5, 20, std::hypot(dx, dy) * side));
}

struct LeafShadow {
  uint32_t x = 0;
  uint32_t y = 0;
  bool is_deep = false;  // Far from its leaflet's edge, and from the stem.
};

// Where the sun's rays through points of the fern meet the ground.
std::vector<LeafShadow> leaf_shadows() {
  constexpr std::array<double, 16> leaflets{0,    0,   0,    0.5,  0.75, 0.9,  1,    1,
                                            0.95, 0.9, 0.82, 0.72, 0.6,  0.48, 0.35, 0.2};
  std::vector<LeafShadow> all;
  for (int frond = 0; frond < 8; ++frond) {
    for (int point = 0; point < 500 * 101; ++point) {
      const double along = point % 500 / 500.0;
      const double across = std::floor(point / 500.0) / 50 - 1;
      const double side = std::abs(across);
      const double place = std::max(along * 16 - side, 0.0);
      const double gap =
          side + std::pow(2 * fract(place) - 1, 2) - leaflets.at(static_cast<size_t>(place));
      const double height = (0.8 + 0.1 * frond) * along * (2 - 1.2 * along);
      const PlanePoint ground =
          PlanePoint(along * (1.5 - 0.07 * frond), across * 0.24) * std::polar(1.0, frond * 2.4) +
          PlanePoint(0.85, 0.55) * height;
      if (gap < 0 || side < 0.08 * (1 - along)) {
        all.push_back({static_cast<uint32_t>((ground.real() + 2.5) / 5 * ground_side),
                       static_cast<uint32_t>((ground.imag() + 2.5) / 5 * ground_side),
                       gap < -0.6 && side > 0.2});
      }
    }
  }
  return all;
}

// Each bird is its position and then its velocity.
std::vector<PlanePoint> points_of(const Blob& birds) {
  const auto floats = birds.as<std::complex<float>>();
  return {floats.begin(), floats.end()};
}

PlanePoint wrapped(PlanePoint p) {
  return p - 2.0 * PlanePoint(std::round(p.real() / 2), std::round(p.imag() / 2));
}

std::vector<PlanePoint> flown(const std::vector<PlanePoint>& birds) {
  std::vector<PlanePoint> moved;
  for (size_t bird = 0; bird < birds.size(); bird += 2) {
    PlanePoint steering;
    double company = 0;
    for (size_t other = 0; other < birds.size(); other += 2) {
      const PlanePoint way = wrapped(birds[other] - birds[bird]) / 0.2;
      const double nearness = std::max(1 - std::abs(way), 0.0);
      steering += nearness * ((0.1 - 1.5 * std::pow(nearness, 3)) * way + 0.15 * birds[other + 1]);
      company += nearness;
    }
    const PlanePoint velocity = std::polar(1.0, std::arg(birds[bird + 1] + steering / company));
    moved.insert(moved.end(), {wrapped(birds[bird] + velocity * 0.008), velocity});
  }
  return moved;
}

}  // namespace

bool is_map_pixel_right(const Texture& picture, std::span<const float> floats, uint32_t x,
                        uint32_t y) {
  constexpr double rounding = 1e-3;
  const double green = texel_at(picture, x, y)[1];
  const double gap = into_gap(centre(picture, x), centre(picture, y));
  if (green == static_cast<float>(DrawState{}.background[1])) {
    return gap > -rounding;
  }
  const auto height = [&](uint32_t column, uint32_t row) {
    return map_height(floats, centre(picture, column), centre(picture, row));
  };
  // A derivative may be taken along either row and either column of the quad.
  const auto fits = [&](uint32_t column, uint32_t row) {
    return near(green, map_green(height(x, y), height(x | 1U, row) - height(x & ~1U, row),
                                 height(column, y | 1U) - height(column, y & ~1U), picture.width));
  };
  return gap < rounding &&
         (fits(x, y) || fits(x ^ 1U, y) || fits(x, y ^ 1U) || fits(x ^ 1U, y ^ 1U));
}

bool is_space_pixel_right(const Texture& picture, std::span<const float> floats, uint32_t x,
                          uint32_t y, size_t first) {
  double green = std::lerp(0.03, 0.06, centre(picture, y));
  for (size_t i = 0; i < 3; ++i) {
    const double own = floats[i * 8 + 1];
    const std::span<const float> scalars = floats.subspan(i * 8 + first);
    const double radius = scalars[3];
    const double u = (centre(picture, x) - scalars[1]) / radius;
    const double v = (centre(picture, y) - scalars[2]) / radius;
    const double w = std::sqrt(std::max(1 - u * u - v * v, 0.0));
    const double latitude = 0.3 * u + 0.9 * v + 0.3 * w + 0.03 * std::sin(9 * u);
    const double lit = own * (0.85 + 0.15 * std::sin(latitude * scalars[0] * 25)) *
                       (0.08 + 1.1 * std::max(-0.6 * u - 0.5 * v + 0.62 * w, 0.0));
    const double above = (std::hypot(u, v) - 1) * radius;
    green = std::lerp(lit, green, smoothstep(0, 0.004, above)) +
            0.3 * own * std::exp(-22 * std::abs(above));
  }
  return near(texel_at(picture, x, y)[1], green);
}

uint32_t petals_right(const Texture& picture, std::span<const float> floats, double count) {
  constexpr double out = 0.403;  // Only the outer ring of petals reaches this far.
  uint32_t right = 0;
  for (size_t petal = 0; petal < 12; ++petal) {
    const double angle = (static_cast<double>(petal) + 0.5) / count * 2 * std::numbers::pi;
    const Texel seen =
        texel_at(picture, static_cast<uint32_t>((0.5 + out * std::sin(angle)) * picture.width),
                 static_cast<uint32_t>((0.5 - out * std::cos(angle)) * picture.width));
    const std::span<const float> colour = floats.subspan(4 + petal * 4);
    const bool has_hue = near(seen[0] / seen[1], colour[0] / colour[1]) &&
                         near(seen[2] / seen[1], colour[2] / colour[1]);
    right += has_hue ? 1 : 0;
  }
  return right;
}

uint32_t seeds_right(const Texture& picture, uint32_t first, uint32_t end) {
  uint32_t right = 0;
  for (uint32_t seed = first; seed < end; ++seed) {
    // Just to one side of its middle, where the first of its triangles is.
    const PlanePoint at = PlanePoint(0.92 * std::sqrt(seed / 600.0), -0.012) *
                          std::polar(1.0, seed * 137.508 * std::numbers::pi / 180);
    const Texel seen = texel_at(picture, static_cast<uint32_t>((1 + at.real()) / 2 * picture.width),
                                static_cast<uint32_t>((1 - at.imag()) / 2 * picture.width));
    right += std::abs(seen[1] - std::lerp(0.12, 0.85, seed / 600.0)) < 1e-4 ? 1 : 0;
  }
  return right;
}

// From below, so that the ground hides the fern, for x and z from -2.5 to 2.5.
std::vector<double> view_of_ground() {
  return {0.4, 0, 0, 0, 0, 0, 0.25, 0, 0, -0.4, 0, 0, 0, 0, 0.5, 1};
}

FernShadow measure_fern_shadow(const Texture& picture) {
  // Blue over red tells the light, whatever the sand's own shade.
  const auto has_sun = [&](uint32_t x, uint32_t y, double sun) {
    const Texel color = texel_at(picture, x, y);
    const double wanted = 0.62 * std::lerp(0.5, 1, sun * sun) / std::lerp(0.2, 1, sun * sun);
    return std::abs(color[2] / color[0] - wanted) < 0.02;
  };
  double deep = 0;
  double shaded = 0;
  std::vector<bool> near_leaf(size_t{ground_side} * ground_side);
  for (const auto& [x, y, is_deep] : leaf_shadows()) {
    deep += is_deep ? 1 : 0;
    shaded += is_deep && has_sun(x, y, 0.5) ? 1 : 0;
    for (uint32_t i = 0; i < 25; ++i) {
      near_leaf.at((y + i / 5 - 2) * ground_side + x + i % 5 - 2) = true;
    }
  }
  uint32_t strays = 0;
  for (uint32_t i = 0; i < near_leaf.size(); ++i) {
    strays += near_leaf[i] || has_sun(i % ground_side, i / ground_side, 1) ? 0 : 1;
  }
  return {shaded / deep, strays};
}

double blur_error(const Texture& sharp, const Texture& blurred, int radius) {
  const auto side = static_cast<int>(sharp.width);
  double worst = 0;
  for (int i = 0; i < side * side; ++i) {
    double sum = 0;
    double weights = 0;
    for (int dx = -radius; dx <= radius; ++dx) {
      for (int dy = -radius; dy <= radius; ++dy) {
        const double weight = std::exp(-4.5 * (dx * dx + dy * dy) / (radius * radius));
        sum += weight * texel_at(sharp, std::clamp(i % side + dx, 0, side - 1),
                                 std::clamp(i / side + dy, 0, side - 1))[1];
        weights += weight;
      }
    }
    worst = worse(worst, std::abs(texel_at(blurred, i % side, i / side)[1] - sum / weights));
  }
  return worst;
}

double flock_error(const Blob& first_birds, const Blob& birds, uint32_t frames) {
  std::vector<PlanePoint> expected = points_of(first_birds);
  for (uint32_t frame = 0; frame < frames; ++frame) {
    expected = flown(expected);
  }
  const std::vector<PlanePoint> found = points_of(birds);
  double worst = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    worst = worse(worst, std::abs(expected[i] - found.at(i)));
  }
  return worst;
}

uint32_t birds_unseen(const Texture& picture, const Blob& birds) {
  const auto pixel = [&](double at) {
    return static_cast<uint32_t>(std::fmin(std::fmax((1 + at) / 2, 0), 0.9999) * picture.width);
  };
  const std::vector<PlanePoint> points = points_of(birds);
  uint32_t unseen = 0;
  for (size_t i = 0; i < points.size(); i += 2) {
    unseen += texel_at(picture, pixel(points[i].real()), pixel(-points[i].imag()))[2] > 0.6 ? 0 : 1;
  }
  return unseen;
}

}  // namespace shadestep::models

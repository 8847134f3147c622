// The examples that are frames, against the same results worked out here on the CPU.

#include <algorithm>
#include <cmath>
#include <complex>

#include "renderer/examples.h"
#include "renderer/project/project.h"
#include "renderer/scene/frame_scene.h"
#include "tests/renderer/device/on_device.h"

namespace shadestep::test {
namespace {

Project open_example(std::string_view name, const std::function<void(Scene&)>& change) {
  const Example& example = *std::ranges::find(examples(), name, &Example::name);
  Scene scene = example.scene();
  change(scene);
  Project project;
  const std::optional<Failure> failure =
      project.open(check_text(Source(example.file_name(), example.text())), {}, scene,
                   {.runner = validated(), .timeout = 60});
  REQUIRE_MESSAGE(!failure, failure->message());
  project.reach_frame();
  return project;
}

template <typename Contents>
Contents contents_of(Project& project, std::string_view name, std::optional<size_t> step = {}) {
  const Look look{{project.frame()->find(name).value(), UINT32_MAX}};
  return std::get<Contents>(value_of(project.look(step, std::array{look})).at(0));
}

constexpr int ground_side = 500;  // In pixels, for x and z from -2.5 to 2.5.

struct LeafShadow {
  int x = 0;
  int y = 0;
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
      const double gap = side + std::pow(2 * (place - std::floor(place)) - 1, 2) -
                         leaflets.at(static_cast<size_t>(place));
      const double height = (0.8 + 0.1 * frond) * along * (2 - 1.2 * along);
      const auto ground =
          std::complex(along * (1.5 - 0.07 * frond), across * 0.24) * std::polar(1.0, frond * 2.4) +
          std::complex(0.85, 0.55) * height;
      if (gap < 0 || side < 0.08 * (1 - along)) {
        all.push_back({static_cast<int>((ground.real() + 2.5) / 5 * ground_side),
                       static_cast<int>((ground.imag() + 2.5) / 5 * ground_side),
                       gap < -0.6 && side > 0.2});
      }
    }
  }
  return all;
}

TEST_CASE("examples: the fern's shadow lies where its rays meet the ground, once it is demoted") {
  // From below, so that the ground hides the fern.
  Project project = open_example("shadows", [](Scene& scene) {
    FrameScene frame = frame_of(scene);
    frame.shared.size = {ground_side, ground_side};
    frame.shared.values["view.view_projection"] = {0.4, 0,    0, 0, 0, 0, 0.25, 0,
                                                   0,   -0.4, 0, 0, 0, 0, 0.5,  1};
    scene = scene_of_call(frame, scene.call);
  });
  const std::vector<LeafShadow> leaves = leaf_shadows();
  // Blue over red tells the light, whatever the sand's own shade.
  const auto has_sun = [](const Texture& picture, int x, int y, double sun) {
    const Texel color = texel_at(picture, x, y);
    const double wanted = 0.62 * std::lerp(0.5, 1, sun * sun) / std::lerp(0.2, 1, sun * sun);
    return std::abs(color[2] / color[0] - wanted) < 0.02;
  };
  const auto shaded_share = [&](const Texture& picture) {
    const auto shaded = std::ranges::count_if(leaves, [&](const LeafShadow& leaf) {
      return leaf.is_deep && has_sun(picture, leaf.x, leaf.y, 0.5);
    });
    return static_cast<double>(shaded) /
           static_cast<double>(std::ranges::count(leaves, true, &LeafShadow::is_deep));
  };
  const auto picture = contents_of<Texture>(project, "picture");
  // Older drivers load nothing outside a triangle, which leaves specks along the edges.
  CHECK(shaded_share(picture) > 0.6);

  std::vector<bool> near_leaf(size_t{ground_side} * ground_side);
  for (const LeafShadow& leaf : leaves) {
    for (int i = 0; i < 25; ++i) {
      near_leaf.at((leaf.y + i / 5 - 2) * ground_side + leaf.x + i % 5 - 2) = true;
    }
  }
  uint32_t stray = 0;
  for (int i = 0; i < ground_side * ground_side; ++i) {
    stray += near_leaf[i] || has_sun(picture, i % ground_side, i / ground_side, 1) ? 0 : 1;
  }
  CHECK(stray == 0);

  const size_t demote = nearest_step(project.plan().steps, "demote-to-helper");
  CHECK(contents_of<Texture>(project, "picture", demote) == picture);
  CHECK(shaded_share(contents_of<Texture>(project, "picture", demote - 1)) < 0.1);
}

TEST_CASE("examples: two blurs along an axis make one square blur") {
  constexpr int side = 24;
  constexpr int radius = 5;
  Project project = open_example("blur", [](Scene& scene) {
    scene.size = {side, side};
    FrameScene frame = frame_of(scene);
    frame.shared.values["blur.radius"] = {radius};
    scene = scene_of_last_call(frame);
  });
  const auto sharp = contents_of<Texture>(project, "across.sharp");
  const auto picture = contents_of<Texture>(project, "picture");
  double worst = 0;
  double change = 0;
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
    const double green = texel_at(picture, i % side, i / side)[1];
    worst = std::max(worst, std::abs(green - sum / weights));
    change = std::max(change, std::abs(green - texel_at(sharp, i % side, i / side)[1]));
  }
  CHECK(worst < 0.002);
  CHECK(change > 0.1);
}

using Point = std::complex<double>;

Point wrapped(Point p) {
  return p - 2.0 * Point(std::round(p.real() / 2), std::round(p.imag() / 2));
}

// Each bird is its position and then its velocity.
std::vector<Point> flown(const std::vector<Point>& birds) {
  std::vector<Point> moved;
  for (size_t bird = 0; bird < birds.size(); bird += 2) {
    Point steering;
    double company = 0;
    for (size_t other = 0; other < birds.size(); other += 2) {
      const Point way = wrapped(birds[other] - birds[bird]) / 0.2;
      const double nearness = std::max(1 - std::abs(way), 0.0);
      steering += nearness * ((0.1 - 1.5 * std::pow(nearness, 3)) * way + 0.15 * birds[other + 1]);
      company += nearness;
    }
    const Point velocity = std::polar(1.0, std::arg(birds[bird + 1] + steering / company));
    moved.insert(moved.end(), {wrapped(birds[bird] + velocity * 0.008), velocity});
  }
  return moved;
}

TEST_CASE("examples: the flock flies by its rules, and is drawn where it has got to") {
  Project project = open_example("flock", [](Scene& scene) { scene.clock.frame = 4; });
  const auto points = [](const Blob& bytes) {
    const auto floats = bytes.as<std::complex<float>>();
    return std::vector<Point>(floats.begin(), floats.end());
  };
  const Frame& frame = *project.frame();
  // After the swap, this is the name of the buffer that the first frame read.
  std::vector<Point> birds = points(frame.job.buffers.at(frame.find("moved").value().index));
  REQUIRE(birds.size() == 2 * 384);
  for (int step = 0; step < 5; ++step) {
    birds = flown(birds);
  }
  const std::vector<Point> found = points(contents_of<Blob>(project, "birds"));
  const auto picture = contents_of<Texture>(project, "picture");
  double worst = 0;
  uint32_t unseen = 0;
  for (size_t i = 0; i < birds.size(); ++i) {
    worst = std::max(worst, std::abs(birds[i] - found.at(i)));
    if (i % 2 == 0) {
      const auto x = static_cast<uint32_t>((birds[i].real() + 1) * 255.99);
      const auto y = static_cast<uint32_t>((1 - birds[i].imag()) * 255.99);
      unseen += texel_at(picture, x, y)[2] < 0.6 ? 1 : 0;
    }
  }
  CHECK(worst < 0.002);
  CHECK(unseen == 0);
}

}  // namespace
}  // namespace shadestep::test

// The examples that are frames, against the same results worked out here on the CPU.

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

// Whether the fern is at this point of its plane, with a margin for its holes.
bool fern_covers(const std::vector<float>& noise, double x, double z, double margin) {
  const double side = std::abs(z);
  const double along = (x - side * 0.6) * 6;
  if ((side > 0.03 && along - std::floor(along) > 0.6) || side > 0.5 * (1 - x * x)) {
    return false;
  }
  const double u = x * 4 + 7.5;
  const double v = z * 4 + 7.5;
  const size_t at = static_cast<size_t>(v) * 16 + static_cast<size_t>(u);
  const auto row = [&](size_t first) {
    return std::lerp(double{noise.at(first)}, double{noise.at(first + 1)}, u - std::floor(u));
  };
  return std::lerp(row(at), row(at + 16), v - std::floor(v)) < 1 - margin;
}

TEST_CASE("examples: the fern's shadow lies where its rays meet the ground") {
  constexpr uint32_t side = 192;
  // From below, so that the ground hides the fern: x and z fill the picture, from -1.5 to 1.5.
  Project project = open_example("shadows", [](Scene& scene) {
    scene.size = {side, side};
    scene.values["view.view_projection"] = {1 / 1.5, 0,        0, 0, 0, 0, 0.5, 0,
                                            0,       -1 / 1.5, 0, 0, 0, 0, 0.5, 1};
  });
  REQUIRE_FALSE(project.reach_call());
  const Inputs& inputs = *project.inputs();
  const auto noise = inputs.buffers.at(find_buffer(inputs, "noise").value()).bytes.as<float>();
  const auto picture = contents_of<Texture>(project, "picture");
  std::array<uint32_t, 2> checked{};
  uint32_t wrong = 0;
  for (uint32_t i = 0; i < side * side; ++i) {
    // The sun is at (-0.5, 1, -0.6), and the fern is 1 above the ground.
    const double x = (i % side + 0.5) / side * 3 - 1.5 - 0.5;
    const double z = (std::floor(i / double{side}) + 0.5) / side * 3 - 1.5 - 0.6;
    bool all_covered = true;
    bool any_covered = false;
    for (int dx = -4; dx <= 4; ++dx) {
      for (int dz = -4; dz <= 4; ++dz) {
        all_covered &= fern_covers(noise, x + dx * 0.006, z + dz * 0.006, 0.27);
        any_covered |= fern_covers(noise, x + dx * 0.006, z + dz * 0.006, 0);
      }
    }
    if (all_covered || !any_covered) {
      const double red = texel_at(picture, i % side, i / side)[0];
      wrong += std::abs(red - 0.9 * (all_covered ? 0.35 : 1)) > 0.02 ? 1 : 0;
      ++checked.at(all_covered ? 1 : 0);
    }
  }
  CHECK(wrong == 0);
  CHECK(checked[0] > 20'000);
  CHECK(checked[1] > 200);

  const size_t demote = nearest_step(project.plan().steps, "demote-to-helper");
  CHECK(contents_of<Texture>(project, "picture", demote) == picture);
  CHECK_FALSE(contents_of<Texture>(project, "picture", demote - 1) == picture);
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

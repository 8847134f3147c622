// The examples that are frames, against the same results worked out on the host.

#include <algorithm>

#include "renderer/example_models.h"
#include "renderer/examples.h"
#include "renderer/project/project.h"
#include "renderer/scene/frame_scene.h"
#include "tests/renderer/device/on_device.h"
#include "tests/support/known_drivers.h"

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

TEST_CASE("examples: the fern's shadow lies where its rays meet the ground, once it is demoted") {
  Project project = open_example("shadows", [](Scene& scene) {
    FrameScene frame = frame_of(scene);
    frame.shared.size = {models::ground_side, models::ground_side};
    frame.shared.values["view.view_projection"] = models::view_of_ground();
    scene = scene_of_call(frame, scene.call);
  });
  const auto picture = contents_of<Texture>(project, "picture");
  // Older drivers load nothing outside a triangle, which leaves specks along the edges.
  CHECK(models::measure_fern_shadow(picture).shaded_share > 0.6);
  CHECK(models::measure_fern_shadow(picture).strays == 0);

  const size_t demote = nearest_step(project.plan().steps, "demote-to-helper");
  CHECK(contents_of<Texture>(project, "picture", demote) == picture);
  if (!hides_killing(value_of(shared_runner().device()).driver)) {
    const auto killed = contents_of<Texture>(project, "picture", demote - 1);
    CHECK(models::measure_fern_shadow(killed).shaded_share < 0.1);
  }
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
  CHECK(models::blur_error(sharp, picture, radius) < 0.002);
  CHECK(models::blur_error(sharp, sharp, radius) > 0.1);
}

TEST_CASE("examples: the flock flies by its rules, and is drawn where it has got to") {
  Project project = open_example("flock", [](Scene& scene) { scene.clock.frame = 4; });
  const Frame& frame = *project.frame();
  // After the swap, this is the name of the buffer that the first frame read.
  const Blob& first = frame.job.buffers.at(frame.find("moved").value().index);
  REQUIRE(first.size() == 384 * 16);
  const auto birds = contents_of<Blob>(project, "birds");
  const auto picture = contents_of<Texture>(project, "picture");
  CHECK(models::flock_error(first, birds, 5) < 0.002);
  CHECK(models::flock_error(first, birds, 4) > 0.002);
  CHECK(models::birds_unseen(picture, birds) == 0);
  CHECK(models::birds_unseen(picture, first) > 0);
}

}  // namespace
}  // namespace shadestep::test

// The examples after their last pass, against the host's models of them.

#include <algorithm>
#include <numeric>

#include "app/selftest/small_shader.h"
#include "compiler/source/needed.h"
#include "renderer/example_models.h"
#include "renderer/examples.h"
#include "renderer/project/project.h"
#include "renderer/scene/frame_scene.h"

namespace shadestep::selftest {
namespace {

class OpenedExample {
 public:
  OpenedExample(const TestedDevice& device, std::string_view name,
                const std::function<void(Scene&)>& change) {
    const Example& example = *std::ranges::find(examples(), name, &Example::name);
    Scene scene = example.scene();
    change(scene);
    const auto text = check_text(Source(example.file_name(), example.text()));
    const LoweringOptions options{.target = scene.target.value_or(Target::vulkan)};
    project_.adopt({needed(lower_text(text, options, scene, *device.runner)), scene, device.runner,
                    DiscardMode::kill, device.timeout});
    project_.reach_frame();
    needed(project_.failure());
  }
  OpenedExample(const TestedDevice& device, std::string_view name, uint32_t side)
      : OpenedExample(device, name, [&](Scene& scene) { scene.size = {side, side}; }) {}

  // These two are for a lone shader.
  Texture picture() {
    return needed(project_.run(project_.plan().steps.size() - 1))->outputs.at(0).texture;
  }
  std::vector<float> floats() const { return project_.inputs()->buffers.at(0).bytes.as<float>(); }

  Blob first_bytes(std::string_view name) const {
    return project_.frame()->job.buffers.at(project_.frame()->find(name).value().index);
  }
  template <typename Contents>
  Contents at_end(std::string_view name) {
    const Look look{{project_.frame()->find(name).value(), UINT32_MAX}};
    return std::get<Contents>(needed(project_.look(std::nullopt, std::array{look})).at(0));
  }

 private:
  Project project_;
};

void expect_below(std::string_view what, double found, double limit) {
  if (!(found < limit)) {
    throw WrongResult{fmt::format("{} is {:.4g}, and should be below {}", what, found, limit)};
  }
}

void check_map(const TestedDevice& device) {
  OpenedExample example(device, "discard", 128);
  const Texture picture = example.picture();
  expect_pixels(picture, [&, floats = example.floats()](uint32_t x, uint32_t y) {
    return models::is_map_pixel_right(picture, floats, x, y);
  });
}

void check_planets(const TestedDevice& device) {
  OpenedExample example(device, "padding", 128);
  const Texture picture = example.picture();
  expect_pixels(picture, [&, floats = example.floats()](uint32_t x, uint32_t y) {
    return models::is_space_pixel_right(picture, floats, x, y);
  });
}

void check_flower(const TestedDevice& device) {
  OpenedExample example(device, "array_length", 256);
  const Texture picture = example.picture();
  expect_equal("the count of petals in place", models::petals_right(picture, example.floats()),
               12U);
}

void check_seeds(const TestedDevice& device) {
  const Texture picture = OpenedExample(device, "first_index", 512).picture();
  expect_equal("the count of seeds in place", models::seeds_right(picture, 100, 600), 500U);
  expect_equal("the count of seeds in the hole", models::seeds_right(picture, 0, 100), 0U);
}

void check_fern(const TestedDevice& device) {
  OpenedExample example(device, "shadows", [](Scene& scene) {
    FrameScene frame = frame_of(scene);
    frame.shared.size = {models::ground_side, models::ground_side};
    frame.shared.values["view.view_projection"] = models::view_of_ground();
    scene = scene_of_call(frame, scene.call);
  });
  const models::FernShadow shadow = models::measure_fern_shadow(example.at_end<Texture>("picture"));
  expect_below("the share of the leaflets with no shadow", 1 - shadow.shaded_share, 0.4);
  expect_equal("the count of shaded pixels away from the fern", shadow.strays, 0U);
}

void check_blur(const TestedDevice& device) {
  constexpr int radius = 5;
  OpenedExample example(device, "blur", [](Scene& scene) {
    scene.size = {24, 24};
    FrameScene frame = frame_of(scene);
    frame.shared.values["blur.radius"] = {radius};
    scene = scene_of_last_call(frame);
  });
  const auto sharp = example.at_end<Texture>("across.sharp");
  expect_below("the largest error",
               models::blur_error(sharp, example.at_end<Texture>("picture"), radius), 0.002);
}

void check_flock(const TestedDevice& device) {
  OpenedExample example(device, "flock", [](Scene& scene) { scene.clock.frame = 4; });
  const auto birds = example.at_end<Blob>("birds");
  // After the swap, `moved` is the name of the buffer that the first frame read.
  expect_below("the largest error", models::flock_error(example.first_bytes("moved"), birds, 5),
               0.002);
  expect_equal("the count of birds that are not drawn",
               models::birds_unseen(example.at_end<Texture>("picture"), birds), 0U);
}

void check_prefix_sum(const TestedDevice& device) {
  OpenedExample example(device, "prefix_sum", [](Scene& /*scene*/) {});
  std::vector<uint32_t> totals = example.first_bytes("add up.digits").as<uint32_t>();
  std::partial_sum(totals.begin(), totals.end(), totals.begin());
  expect_words("the totals", example.at_end<Blob>("totals").as<uint32_t>(), totals);
}

}  // namespace

std::vector<DeviceCheck> example_checks() {
  return {{"examples", "discard", check_map},         {"examples", "padding", check_planets},
          {"examples", "array_length", check_flower}, {"examples", "first_index", check_seeds},
          {"examples", "shadows", check_fern},        {"examples", "blur", check_blur},
          {"examples", "flock", check_flock},         {"examples", "prefix_sum", check_prefix_sum}};
}

}  // namespace shadestep::selftest

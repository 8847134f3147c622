// Each example is wrong before its pass and right after it, against the same picture worked out
// on the host.

#include "renderer/examples.h"

#include "renderer/example_models.h"
#include "tests/renderer/scene/pipeline.h"
#include "tests/support/known_drivers.h"

namespace shadestep::test {
namespace {

constexpr uint32_t side = 128;

struct Repair {
  Pipeline pipeline;
  Texture before, after, last;

  explicit Repair(const Example& example, uint32_t size = side)
      : pipeline(example.text(), sized(example.scene(), size)) {
    const size_t step = pipeline.step(example.pass);
    before = pipeline.run(step - 1).outputs[0].texture;
    after = pipeline.run(step).outputs[0].texture;
    last = pipeline.run().outputs[0].texture;
  }

  static Scene sized(Scene scene, uint32_t size) {
    scene.size = {size, size};
    return scene;
  }
  std::vector<float> floats() const { return pipeline.inputs.buffers[0].bytes.as<float>(); }
};

// `is_right` is given the picture and a pixel.
uint32_t wrong_pixels(const Texture& picture, const auto& is_right) {
  uint32_t wrong = 0;
  for (uint32_t y = 0; y < side; ++y) {
    for (uint32_t x = 0; x < side; ++x) {
      wrong += is_right(picture, x, y) ? 0 : 1;
    }
  }
  return wrong;
}

TEST_CASE("the discard example's slopes are wrong beside killed pixels, and then right") {
  const Repair repair(examples()[0]);
  const std::vector<float> table = repair.floats();
  const auto discarded = [&](uint32_t x, uint32_t y) {
    return texel_at(repair.after, x, y)[1] == static_cast<float>(DrawState{}.background[1]);
  };
  const auto is_right = [&](const Texture& picture, uint32_t x, uint32_t y) {
    return models::is_map_pixel_right(picture, table, x, y);
  };
  CHECK(wrong_pixels(repair.after, is_right) == 0);
  CHECK(wrong_pixels(repair.last, is_right) == 0);
  CHECK(wrong_pixels(repair.after, [&](const Texture&, uint32_t x, uint32_t y) {
          return discarded(x, y);
        }) > side * side / 3);
  if (!hides_killing(value_of(shared_runner().device()).driver)) {
    CHECK(wrong_pixels(repair.before, is_right) > side * side / 10);
  }
  CHECK(wrong_pixels(repair.before, [&](const Texture& picture, uint32_t x, uint32_t y) {
          return is_right(picture, x, y) || discarded(x ^ 1U, y) || discarded(x, y ^ 1U) ||
                 discarded(x ^ 1U, y ^ 1U);
        }) == 0);
}

TEST_CASE("the padding example reads std140's offsets, and then WGSL's") {
  const Repair repair(examples()[1]);
  const std::vector<float> floats = repair.floats();
  const auto read_as = [&](size_t first) {
    return [&floats, first](const Texture& picture, uint32_t x, uint32_t y) {
      return models::is_space_pixel_right(picture, floats, x, y, first);
    };
  };
  const size_t wgsl = 4;
  const size_t closed_up = 3;
  CHECK(floats[8 + 7] == 0.3F);
  CHECK(wrong_pixels(repair.before, read_as(closed_up)) == 0);
  CHECK(wrong_pixels(repair.before, read_as(wgsl)) > side * side / 4);
  CHECK(wrong_pixels(repair.after, read_as(wgsl)) == 0);
  CHECK(wrong_pixels(repair.last, read_as(wgsl)) == 0);
}

TEST_CASE("the array-length example has a petal for each byte, and then for each colour") {
  const Repair repair(examples()[2], 256);
  const std::vector<float> floats = repair.floats();
  REQUIRE(floats.size() == 4 + 12 * 4);
  CHECK(models::petals_right(repair.before, floats, 12) <= 1);
  CHECK(models::petals_right(repair.before, floats, 208) >= 10);
  CHECK(models::petals_right(repair.after, floats, 12) == 12);
  CHECK(models::petals_right(repair.last, floats, 12) == 12);
}

TEST_CASE("the first-index example draws from seed 0, and then from seed 100") {
  const Repair repair(examples()[3], 512);
  CHECK(models::seeds_right(repair.before, 500, 600) == 0);
  CHECK(models::seeds_right(repair.before, 20, 100) > 40);
  CHECK(models::seeds_right(repair.after, 0, 100) == 0);
  CHECK(models::seeds_right(repair.after, 100, 600) == 500);
  CHECK(repair.last == repair.after);
}

}  // namespace
}  // namespace shadestep::test

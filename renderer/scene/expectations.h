// What a scene says should come of running it. docs/testing.md has the keys.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/scene/frame_scene.h"

namespace shadestep {

// One `[[expect]]` table, which is one test.
struct Expectation {
  std::string name;

  // What runs, where that is not just the scene.
  std::string entry;
  std::string function;
  ByName<Numbers> arguments;
  ByName<Numbers> set;  // On top of Scene::values.
  uint32_t frames = 1;
  std::string call;  // After which to look, by label or index. Empty for the frame's end.

  ByName<Numbers> values;     // By path, as Scene::values are.
  ByName<std::string> files;  // By the name of a buffer or a texture.
  std::string of;             // The texture of `pixels` and `image`. Empty for the picture.
  uint32_t layer = 0;
  ByName<Numbers> pixels;  // By `X,Y`.
  std::string image;

  std::optional<double> tolerance;
  std::optional<double> relative_tolerance;
  uint32_t outliers = 0;  // How many pixels or members may differ, in each thing that is compared.
  bool allow_hazards = false;
  CallPlace place;

  bool compares() const {
    return !values.empty() || !files.empty() || !pixels.empty() || !image.empty();
  }
  bool operator==(const Expectation&) const = default;
};

struct Expectations {
  std::vector<Expectation> all;

  bool operator==(const Expectations&) const = default;
};

inline std::vector<Expectation> expectations_of(const Scene& scene) {
  return scene.expectations ? scene.expectations->all : std::vector<Expectation>();
}

inline Scene with_expectations(Scene scene, std::vector<Expectation> all) {
  scene.expectations = all.empty() ? Shared<Expectations>() : share(Expectations{std::move(all)});
  return scene;
}

}  // namespace shadestep

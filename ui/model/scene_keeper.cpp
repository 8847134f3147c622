#include "ui/model/scene_keeper.h"

#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <utility>

#include "renderer/scene/scene_file.h"
#include "ui/model/file_names.h"

namespace shadestep::ui {

SceneKeeper::SceneKeeper(const std::string& shader_path, Scene scene)
    : path_(shader_path.empty() ? "" : scene_path_for(shader_path)), kept_(std::move(scene)) {
  changed_on_disk();
}

bool SceneKeeper::unsaved(Scene scene) const {
  scene.camera = kept_.camera;
  scene.clock = kept_.clock;
  scene.entry = kept_.entry;
  scene.target = kept_.target;
  scene.prepend = kept_.prepend;
  return !path_.empty() && scene != kept_;
}

bool SceneKeeper::changed_on_disk() {
  std::error_code missing;
  const auto written = std::filesystem::last_write_time(path_, missing);
  return std::exchange(written_, written) != written && !missing;
}

Outcome<Scene> SceneKeeper::load() {
  Outcome<Scene> scene = load_scene(path_);
  if (scene) {
    kept_ = *scene;
  }
  return scene;
}

Outcome<std::string> SceneKeeper::save(const Scene& scene) {
  std::string told = "Saved the inputs as " + path_;
  if (std::ifstream file(path_, std::ios::binary);
      file && std::string(std::istreambuf_iterator(file), {}) != scene_text(kept_, path_)) {
    const std::string aside = path_ + ".old";
    std::error_code error;
    if (!std::filesystem::copy_file(path_, aside, std::filesystem::copy_options::overwrite_existing,
                                    error)) {
      return Failure(FailureKind::usage,
                     fmt::format("cannot write '{}': {}", aside, error.message()));
    }
    told += ". What that held is in " + file_name(aside);
  }
  if (const std::optional<Failure> failure = save_scene(scene, path_)) {
    return *failure;
  }
  kept_ = scene;
  changed_on_disk();
  return told;
}

}  // namespace shadestep::ui

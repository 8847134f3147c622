#include "ui/files/scene_keeper.h"

#include <utility>

#include "compiler/system/files.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/scene_file.h"

namespace shadestep::ui {
namespace {

// That of the default scene, if there is none.
std::string text_on_disk(const std::string& path) {
  const Outcome<std::string> text = read_input_file(path, limits::scene_file_bytes);
  return text ? *text : scene_text({});
}

}  // namespace

SceneKeeper::SceneKeeper(std::string path, Scene scene)
    : path_(std::move(path)), kept_(std::move(scene)), kept_text_(text_on_disk(path_)) {
  changed_on_disk();
}

bool SceneKeeper::unsaved(Scene scene) const {
  if (scene.frame && kept_.frame) {
    FrameScene frame = frame_of(scene);
    const FrameScene kept = frame_of(kept_);
    frame.shared.camera = kept.shared.camera;
    frame.shared.clock = kept.shared.clock;
    frame.shared.target = kept.shared.target;
    frame.shared.texts = kept.shared.texts;
    return frame != kept;
  }
  scene.repeat = kept_.repeat;
  scene.camera = kept_.camera;
  scene.clock = kept_.clock;
  scene.entry = kept_.entry;
  scene.function = kept_.function;
  scene.target = kept_.target;
  scene.string = kept_.string;
  scene.prepend = kept_.prepend;
  return scene != kept_;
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
    kept_text_ = text_on_disk(path_);
  }
  return scene;
}

std::optional<Failure> SceneKeeper::save(const Scene& scene) {
  // The file, not `kept_`, says what is saved already: flags may have added to that. But of a file
  // that does not load, the window has taken nothing.
  const Outcome<Scene> before = parse_scene(kept_text_, path_);
  if (std::optional<Failure> failure = save_scene_changes(before ? *before : kept_, scene, path_)) {
    return failure;
  }
  kept_ = scene;
  kept_text_ = scene_text(scene, path_);
  changed_on_disk();
  if (const Outcome<Scene> saved = load_scene(path_, SceneFiles::skip);
      !saved || scene_text(*saved, path_) != kept_text_) {
    written_ = {};  // It has more than the window has, so it is loaded next.
  }
  return std::nullopt;
}

}  // namespace shadestep::ui

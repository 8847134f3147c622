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

// Than the window has saved there. It is then to be loaded next.
bool holds_more(const std::string& path, const std::string& saved_text) {
  const Outcome<Scene> saved = load_scene(path, SceneFiles::skip);
  return !saved || scene_text(*saved, path) != saved_text;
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
  renamed_text_.clear();
  changed_on_disk();
  if (holds_more(path_, kept_text_)) {
    written_ = {};
  }
  return std::nullopt;
}

void SceneKeeper::rename(const std::function<Scene(const Scene&)>& renamed) {
  kept_ = renamed(kept_);
  const Outcome<Scene> saved = parse_scene(kept_text_, path_, SceneFiles::skip);
  const Outcome<Scene> newest =
      has_unsaved_names() ? parse_scene(renamed_text_, path_, SceneFiles::skip) : saved;
  if (saved && newest) {
    renamed_text_ = scene_text(renamed(*newest), path_);
    renamed_text_ = renamed_text_ != scene_text(*saved, path_) ? renamed_text_ : "";
  }
}

std::optional<Failure> SceneKeeper::save_names() {
  if (!has_unsaved_names()) {
    return std::nullopt;
  }
  const Outcome<Scene> before = parse_scene(kept_text_, path_, SceneFiles::skip);
  const Outcome<Scene> after = parse_scene(renamed_text_, path_, SceneFiles::skip);
  if (!before || !after) {
    return (before ? after : before).failure();
  }
  if (std::optional<Failure> failure = save_scene_changes(*before, *after, path_)) {
    return failure;
  }
  kept_text_ = std::exchange(renamed_text_, {});
  changed_on_disk();
  if (holds_more(path_, kept_text_)) {
    written_ = {};
  }
  return std::nullopt;
}

}  // namespace shadestep::ui

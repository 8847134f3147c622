// The scene file of the open shader or frame: what the window has changed, and what another program
// has.

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "renderer/scene/scene.h"

namespace shadestep::ui {

class SceneKeeper {
 public:
  SceneKeeper() = default;
  // `scene` is the one that the shader opened with. `path` is empty where there can be no file.
  SceneKeeper(std::string path, Scene scene);

  const std::string& path() const { return path_; }
  // Whether it has other inputs than were kept. Looking around, by camera, clock, string, entry
  // point or target, does not count.
  bool unsaved(Scene scene) const;
  // Says so once for each change.
  bool changed_on_disk();
  Outcome<Scene> load();
  // Writes only what the window has changed, so comments and another program's changes stay.
  std::optional<Failure> save(const Scene& scene);
  // For when names in the shader have changed. That is no change of inputs, and the file is to take
  // it when the shader is saved.
  void rename(const std::function<Scene(const Scene&)>& renamed);
  bool has_unsaved_names() const { return !renamed_text_.empty(); }
  // Writes those names, and nothing else.
  std::optional<Failure> save_names();

 private:
  std::string path_;
  Scene kept_;
  std::string kept_text_;     // Of the file, when the window last took it or saved it.
  std::string renamed_text_;  // The same with the new names, if that differs.
  std::filesystem::file_time_type written_;
};

}  // namespace shadestep::ui

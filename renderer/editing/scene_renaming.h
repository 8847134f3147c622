// Makes a scene follow a rename in its shaders, so that every choice stays with what it was made
// for.

#pragma once

#include "renderer/editing/choice_keys.h"

namespace shadestep {

struct RenamedScene {
  Scene scene;
  std::string clash;  // A name that the scene had given to something else. Empty if there is none.
};

class SceneRenaming {
 public:
  // `own` is the file of a lone shader's scene.
  explicit SceneRenaming(std::string own) : own_(std::move(own)) {}
  // `string` is as in a scene. The first for each file and string counts.
  void add(const std::string& path, const std::string& string, const ShaderKeys& keys);
  SceneRenaming reversed() const;
  SceneRenaming for_shader(std::string own) const;

  RenamedScene operator()(Scene scene) const;
  // `file` is that of a frame's call, or empty.
  StageKeys stages_of(const Scene& scene, const std::string& file) const;

 private:
  const ShaderKeys* find(const std::string& path, const std::string& string) const;

  std::string own_;
  std::map<std::pair<std::string, std::string>, ShaderKeys> shaders_;
};

}  // namespace shadestep

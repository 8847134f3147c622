// The files and folders that a scene names, with those of all its frame's calls.

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "renderer/scene/scene.h"

namespace shadestep {

// Calls `change` on each path, but for those of Scene::texts, which are not on disk.
void for_each_path(Scene& scene, const std::function<void(std::string&)>& change);
// Calls `change` on a lone shader's scene, or on the frame's own choices and on each call's.
void for_each_part(Scene& scene, const std::function<void(Scene&)>& change);

// Reads its buffers, images and meshes. Calls that choose alike share one copy.
std::optional<Failure> load_contents(Scene& scene);

}  // namespace shadestep

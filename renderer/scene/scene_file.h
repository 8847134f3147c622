// A scene as versioned TOML. Paths in the file are relative to its folder. docs/scenes.md and
// docs/frames.md have the format.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer/scene/scene.h"

namespace shadestep {

// `water.wgsl` has its scene in `water.scene.toml`.
std::string scene_path_for(const std::string& shader_path);
// The other way round. The shader need not be there.
std::string shader_path_for(const std::string& scene_path);

// Whether to read the buffers, images and mesh that a scene names.
enum class SceneFiles : uint8_t { load, skip };

// `path` is where the text is from. A frame comes as the scene of its last call that runs a shader.
// Calls that name no file run `shader`, or else the one beside the scene.
Outcome<Scene> parse_scene(std::string_view toml, const std::string& path,
                           SceneFiles files = SceneFiles::load, const std::string& shader = "");
Outcome<Scene> load_scene(const std::string& path, SceneFiles files = SceneFiles::load,
                          const std::string& shader = "");
// The default scene if the shader has none.
Outcome<Scene> load_scene_beside(const std::string& shader_path,
                                 SceneFiles files = SceneFiles::load);

// The way to `file` from the folder that holds `neighbour`.
std::string path_from(const std::string& neighbour, const std::string& file);
// Only what differs from the default scene, with its paths as they are, and under the lowest
// version that has its keys. A call's scene gives its whole frame.
std::string scene_text(const Scene& scene);
// The same for a file at `path`.
std::string scene_text(const Scene& scene, const std::string& path);

// In a file that is there already, only the keys that must change do, and comments stay. One that
// is no scene, or has a mistake, is refused.
std::optional<Failure> save_scene(const Scene& scene, const std::string& path);
// Changes only the keys in which the two scenes differ, whatever else the file has by now.
std::optional<Failure> save_scene_changes(const Scene& before, const Scene& after,
                                          const std::string& path);

}  // namespace shadestep

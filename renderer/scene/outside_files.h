// Scenes and lessons get sent around, and may name any file. This finds the files that a page or a
// recording takes in only if the user agrees.

#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "renderer/scene/scene.h"

namespace shadestep {

std::vector<std::string> files_named_by(Scene scene);

// The way there goes neither up nor through anything hidden.
bool lies_openly_under(const std::filesystem::path& folder, const std::filesystem::path& file);
// Whether `file`, with its links followed, lies under the folder of the shader or lesson that was
// opened, or in that folder's Git repository. Hidden files, such as `.git/config`, do not.
bool belongs_with(const std::string& opened, const std::string& file);

// Where those files really are that do not belong with `opened`, in order: of `shader`, the scene
// beside it, those that `scene` names, and the `imported` ones. The user has agreed to `opened` and
// to `chosen` by naming them, unless one is a link that leads out of its own folder.
std::vector<std::string> outside_files(const std::string& opened, const std::string& shader,
                                       const Scene& scene, std::span<const std::string> chosen = {},
                                       std::span<const std::string> imported = {});

}  // namespace shadestep

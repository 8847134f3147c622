#include "renderer/scene/outside_files.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "compiler/system/process.h"
#include "compiler/system/user.h"
#include "renderer/scene/mesh_file.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_paths.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

// Empty if there is no such file.
fs::path real_place(const fs::path& path) {
  std::error_code absent;
  return fs::canonical(path, absent);
}

// Empty if there is none. A home folder that is kept in Git is no project.
fs::path repository_of(fs::path folder) {
  const fs::path home_folder = real_place(system::home_folder().value_or(""));
  for (; folder.has_relative_path() && folder != home_folder; folder = folder.parent_path()) {
    if (std::error_code absent; fs::exists(folder / ".git", absent)) {
      return folder;
    }
  }
  return {};
}

// Links such as /dev/stdin are the user's own doing.
bool is_where_it_seems(const std::string& file) {
  std::error_code absent;
  return !fs::is_symlink(file, absent) || system::is_device_path(file) || belongs_with(file, file);
}

}  // namespace

std::vector<std::string> files_named_by(Scene scene) {
  std::vector<std::string> files;
  scene.expectations = {};  // Their files are no inputs.
  for_each_part(scene, [&](Scene& part) {
    part.include.clear();
    if (const auto& mesh = part.mesh.contents) {
      files.insert(files.end(), mesh->side_files.begin(), mesh->side_files.end());
    }
  });
  for_each_path(scene, [&](const std::string& file) { files.push_back(file); });
  return files;
}

bool lies_openly_under(const fs::path& folder, const fs::path& file) {
  const fs::path way = file.lexically_relative(folder);
  return !folder.empty() && !way.empty() &&
         std::none_of(way.begin(), way.end(),
                      [](const fs::path& part) { return part.native().starts_with('.'); });
}

bool belongs_with(const std::string& opened, const std::string& file) {
  std::error_code no_path;
  const fs::path folder = real_place(fs::absolute(opened, no_path).parent_path());
  const fs::path place = real_place(file);
  return lies_openly_under(folder, place) || lies_openly_under(repository_of(folder), place);
}

std::vector<std::string> outside_files(const std::string& opened, const std::string& shader,
                                       const Scene& scene, std::span<const std::string> chosen,
                                       std::span<const std::string> imported) {
  std::vector<std::string> files = files_named_by(scene);
  files.insert(files.end(), imported.begin(), imported.end());
  for (const std::string& own : {opened, shader, scene_path_for(shader)}) {
    if (!shader.empty() && !real_place(own).empty()) {
      files.push_back(own);
    }
  }
  // A recording's sources have names, but are no files.
  std::erase_if(files, [&](const std::string& file) { return scene.texts.contains(file); });
  std::set<std::string> outside;
  for (const std::string& file : files) {
    const bool is_chosen =
        file == opened || file == scene_path_for(opened) || std::ranges::count(chosen, file) > 0;
    if (!belongs_with(opened, file) && !(is_chosen && is_where_it_seems(file))) {
      const fs::path place = real_place(file);
      outside.insert(place.empty() ? file : place.string());
    }
  }
  return {outside.begin(), outside.end()};
}

}  // namespace shadestep

#include "app/commands/test/finding.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "compiler/system/files.h"
#include "renderer/project/file_kind.h"
#include "renderer/project/search/disk.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/scene_file.h"
#include "renderer/testing/updating.h"

namespace shadestep::commands {
namespace {

constexpr size_t most_entries_to_test = 1'000'000;

// Other programs keep TOML files in the same folders.
bool seems_a_scene(const std::string& path) {
  if (!path.ends_with(".toml") || path.ends_with(".scene.toml")) {
    return path.ends_with(".toml");
  }
  const Outcome<std::string> text = read_input_file(path, limits::scene_file_bytes);
  return text && (text->find("[[expect]]") != std::string::npos ||
                  text->find("[[calls]]") != std::string::npos);
}

std::vector<std::string> files_to_test_under(const std::string& folder) {
  search::Disk disk(most_entries_to_test);
  const search::Disk::Tree& tree = disk.tree(folder);
  if (!tree.is_whole) {
    throw Failure(FailureKind::usage, fmt::format("'{}' holds more than the limit of {} files",
                                                  folder, most_entries_to_test));
  }
  std::vector<std::string> files;
  for (const search::Path& file : tree.files) {
    if (disk.is_file(file) &&
        (search::is_shader(file) || file.extension() == ".recording" || seems_a_scene(file))) {
      files.push_back(file.lexically_normal());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

TestFiles find_test_files(const std::vector<std::string>& paths) {
  TestFiles files;
  std::set<std::string> found;
  const auto add = [&](std::vector<std::string>& list, const std::string& file) {
    if (found.insert(testing::real_path(file)).second) {
      list.push_back(file);
    }
  };
  std::error_code absent;
  for (const std::string& path : paths) {
    if (!std::filesystem::exists(path, absent)) {
      throw Failure(FailureKind::usage, fmt::format("there is no file or folder '{}'", path));
    }
    for (const std::string& file : std::filesystem::is_directory(path, absent)
                                       ? files_to_test_under(path)
                                       : std::vector{path}) {
      if (const OpenedKind kind = kind_to_open(file); kind != OpenedKind::shader) {
        add(kind == OpenedKind::scene ? files.scenes : files.recordings, file);
        continue;
      }
      add(files.shaders, file);
      if (std::filesystem::exists(scene_path_for(file), absent)) {
        add(files.scenes, scene_path_for(file));
      }
    }
  }
  return files;
}

}  // namespace shadestep::commands

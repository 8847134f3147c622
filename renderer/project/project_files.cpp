#include "renderer/project/project_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

#include "compiler/link/link.h"
#include "renderer/project/search/neighbours.h"
#include "renderer/project/search/search.h"
#include "renderer/scene/outside_files.h"

namespace shadestep {
namespace {

class NoProject : public ModuleFinder {
 public:
  ImportAnswer find(const ImportRequest& /*request*/) override {
    return {.advice = "this shader has no project around it, so it must stand alone"};
  }
  std::string wesl_path(const std::string& /*path*/) override { return "package::main"; }
  bool uses_bevy(const std::string& /*path*/) override { return false; }
};

// Shaders in one folder share a search, if they have the same includes.
using SearchKey = std::pair<std::string, std::vector<std::string>>;

SearchKey search_key(const std::string& shader, const std::vector<std::string>& includes) {
  return {search::Path(shader).parent_path(), includes};
}

// For a shader and its other stages.
constexpr size_t guessed_links_kept = 3;

}  // namespace

struct ProjectFiles::Known {
  // A valid shader that needed guessed flags, which are worth trying first after an edit.
  struct GuessedLink {
    LinkOptions options;
    std::shared_ptr<const Linked> linked;
  };

  search::Disk disk;
  std::optional<search::Neighbours> neighbours{disk};
  std::map<SearchKey, search::Search> searches;
  std::map<std::string, std::string> unsaved_import_paths;
  std::deque<GuessedLink> guessed;  // The newest first.

  search::Search& search_for(const std::string& shader, const SearchKey& key) {
    return searches.try_emplace(key, disk, shader, key.second).first->second;
  }
};

// For one shader. Its own files answer for themselves, since their texts may not be on the disk.
class ProjectFiles::Finder : public ModuleFinder {
 public:
  Finder(ProjectFiles& project, ShaderFiles own, const std::vector<std::string>& includes)
      : project_(project), own_(std::move(own)), key_(search_key(own_.back()->path, includes)) {}

  ImportAnswer find(const ImportRequest& request) override {
    const std::scoped_lock lock(project_.mutex_);
    const search::Found& found = search().find(request);
    if (found.file.empty()) {
      return found ? ImportAnswer{found.bundled} : ImportAnswer{{}, found.searched, found.advice};
    }
    search::Disk& disk = project_.known_->disk;
    for (const search::File& file : own_) {
      if (disk.real(file->path).native() == disk.real(found.file).native()) {
        return {file};
      }
    }
    const Outcome<search::File> file = disk.read(found.file);
    return file ? ImportAnswer{*file} : ImportAnswer{.advice = file.failure().message()};
  }

  std::string wesl_path(const std::string& path) override {
    const std::scoped_lock lock(project_.mutex_);
    return search().wesl_path(path);
  }

  bool uses_bevy(const std::string& path) override {
    const std::scoped_lock lock(project_.mutex_);
    return search().uses_bevy(path);
  }

 private:
  search::Search& search() { return project_.known_->search_for(own_.back()->path, key_); }

  ProjectFiles& project_;
  ShaderFiles own_;
  SearchKey key_;
};

ProjectFiles::ProjectFiles() : known_(std::make_unique<Known>()) {}
ProjectFiles::~ProjectFiles() = default;

Linked ProjectFiles::link(ShaderFiles files, const LinkOptions& options,
                          const std::vector<std::string>& includes) {
  Finder finder(*this, files, includes);
  const auto is_this = [&, path = files.back()->path](const Known::GuessedLink& each) {
    return each.linked->files.back()->path == path && each.options == options;
  };
  auto& guessed = known_->guessed;
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find_if(guessed, is_this);
  const std::shared_ptr<const Linked> earlier = found != guessed.end() ? found->linked : nullptr;
  lock.unlock();

  Linked linked = shadestep::link(std::move(files), options, finder, earlier.get());
  if (linked.checked.valid && std::ranges::count(linked.definitions, UsedDefinition::From::guess,
                                                 &UsedDefinition::from) > 0) {
    lock.lock();
    std::erase_if(guessed, is_this);
    guessed.push_front(
        {options, std::make_shared<const Linked>(Linked{.dialect = linked.dialect,
                                                        .files = linked.files,
                                                        .definitions = linked.definitions})});
    guessed.resize(std::min(guessed.size(), guessed_links_kept));
  }
  return linked;
}

std::unique_ptr<ModuleFinder> ProjectFiles::finder(ShaderFiles files,
                                                   const std::vector<std::string>& includes) {
  return std::make_unique<Finder>(*this, std::move(files), includes);
}

ShaderFiles ProjectFiles::shaders_around(const std::string& shader) {
  const std::scoped_lock lock(mutex_);
  search::Disk& disk = known_->disk;
  const search::Path top = search::project_folders(disk, disk.real(shader).parent_path()).back();
  ShaderFiles shaders;
  for (const search::Path& path : disk.tree(top).files) {
    if (search::is_shader(path) && disk.is_file(path)) {
      if (const Outcome<search::File> file = disk.read(path)) {
        shaders.push_back(*file);
      }
    }
  }
  return shaders;
}

size_t ProjectFiles::reads() {
  const std::scoped_lock lock(mutex_);
  return known_->disk.reads();
}

Outcome<std::shared_ptr<const ShaderFile>> ProjectFiles::read(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (path == "-" || !known_->disk.is_file(path)) {
    return read_unkept(path);
  }
  const Outcome<search::File> file = known_->disk.read(path);
  return file ? Outcome(std::make_shared<const ShaderFile>(
                    ShaderFile{path, (*file)->text, (*file)->read_only}))
              : file.failure();
}

std::map<std::string, std::string> ProjectFiles::neighbours_declaring(
    const std::set<std::string>& names, const Linked& linked) {
  const std::scoped_lock lock(mutex_);
  return known_->neighbours->declaring(names, linked);
}

std::vector<std::string> ProjectFiles::loose_files(const Linked& linked, const Linked& opened) {
  const std::scoped_lock lock(mutex_);
  search::Disk& disk = known_->disk;
  const std::string& shader = opened.files.back()->path;
  const std::vector<search::Path> packages =
      known_->search_for(shader, search_key(shader, {})).packages();
  std::vector<std::string> loose;
  for (const search::File& file : linked.files) {
    const search::Path place = disk.real(file->path);
    const bool is_built_in = file->read_only && !disk.is_installed(place) && !disk.exists(place);
    if (!is_built_in && std::ranges::none_of(packages, [&](const search::Path& package) {
          return file->read_only ? search::lies_under(package, place)
                                 : lies_openly_under(package, place);
        })) {
      loose.push_back(file->path);
    }
  }
  return loose;
}

void ProjectFiles::set_unsaved(const std::map<std::string, std::string>& texts) {
  const std::scoped_lock lock(mutex_);
  known_->disk.set_unsaved(texts);
  std::map<std::string, std::string> import_paths;
  for (const auto& [path, text] : texts) {
    import_paths[path] = search::import_path_of(text);
  }
  if (std::exchange(known_->unsaved_import_paths, import_paths) != import_paths) {
    known_->searches.clear();
  }
}

bool ProjectFiles::refresh() {
  const std::scoped_lock lock(mutex_);
  const bool changed = known_->disk.forget_changed();
  if (changed) {
    known_->searches.clear();
    known_->neighbours.emplace(known_->disk);
  }
  return changed;
}

Outcome<std::vector<std::string>> shaders_under(const std::string& folder) {
  constexpr size_t most_entries = 1'000'000;
  search::Disk disk(most_entries);
  const search::Disk::Tree& tree = disk.tree(folder);
  std::vector<std::string> shaders;
  std::ranges::copy_if(tree.files, std::back_inserter(shaders), [&](const search::Path& file) {
    return search::is_shader(file) && disk.is_file(file);
  });
  std::ranges::sort(shaders);
  if (!tree.is_whole) {
    return Failure(FailureKind::usage,
                   fmt::format("'{}' holds more than the limit of {} files", folder, most_entries));
  }
  if (shaders.empty()) {
    return Failure(FailureKind::usage,
                   fmt::format("there is no .wgsl or .wesl file under '{}'", folder));
  }
  return shaders;
}

Outcome<std::shared_ptr<const ShaderFile>> read_unkept(const std::string& path) {
  Outcome<std::string> text = read_shader_file(path);
  return text ? Outcome(std::make_shared<const ShaderFile>(ShaderFile{path, *std::move(text)}))
              : text.failure();
}

std::unique_ptr<ModuleFinder> finder_alone() { return std::make_unique<NoProject>(); }

Linked link_alone(ShaderFiles files, const LinkOptions& options) {
  NoProject nothing;
  return link(std::move(files), options, nothing);
}

}  // namespace shadestep

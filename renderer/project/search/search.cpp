#include "renderer/project/search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace shadestep::search {

Search::Search(Disk& disk, const std::string& shader, const std::vector<std::string>& includes)
    : disk_(disk), manifests_(disk), folder_(folder_of(shader)) {
  for (const std::string& folder : includes) {
    includes_.push_back(disk.real(folder));
  }
}

const Found& Search::find(const ImportRequest& request) {
  using Kind = ImportRequest::Kind;
  const bool is_relative = request.kind == Kind::file || request.kind == Kind::wesl_module ||
                           request.kind == Kind::beside;
  const auto [known, is_new] =
      answers_.try_emplace(fmt::format("{} {}\n{}", static_cast<int>(request.kind), request.name,
                                       is_relative ? request.importer : ""));
  Found& found = known->second;
  if (!is_new) {
    return found;
  }
  const Path from = folder_of(request.importer);
  switch (request.kind) {
    case Kind::file:
      return found = find_file(request.name, from / Path(request.importer).filename());
    case Kind::asset:
      return found = find_asset(request.name);
    case Kind::named:
      return found = find_named(request.name);
    case Kind::wesl_module:
      return found = find_wesl(request.name, from);
    case Kind::toy_library:
      return found = find_toy_library(request.name);
    case Kind::beside:
      try_file(disk_.real(request.importer + request.name), found);
  }
  return found;
}

bool Search::uses_bevy(const std::string& path) {
  return std::ranges::any_of(folders_around(folder_of(path)), [&](const Path& folder) {
    return search::uses_bevy(manifests_.cargo(folder));
  });
}

std::vector<Path> Search::packages() {
  std::vector<Path> all;
  for (const Path& folder : folders_around(folder_)) {
    if (disk_.is_file(folder / "wesl.toml")) {
      all.push_back(folder);
    }
  }
  for (size_t i = 0; i < all.size(); ++i) {
    for (const Dependency& dependency : manifests_.wesl(all[i]).dependencies) {
      if (!dependency.folder.empty() && std::ranges::count(all, dependency.folder) == 0 &&
          disk_.is_file(dependency.folder / "wesl.toml")) {
        all.push_back(dependency.folder);
      }
    }
  }
  std::ranges::transform(crates().found, std::back_inserter(all), &Crate::folder);
  for (Path folder = folder_; folder.has_relative_path(); folder = folder.parent_path()) {
    all.push_back(folder / "node_modules");
  }
  return all;
}

Path Search::folder_of(const std::string& file) { return disk_.real(Path(file).parent_path()); }

const std::vector<Path>& Search::folders_around(const Path& folder) {
  std::vector<Path>& folders = folders_[folder.native()];
  return folders.empty() ? folders = project_folders(disk_, folder) : folders;
}

const Crates& Search::crates() {
  if (!crates_) {
    crates_ = crates_of(disk_, manifests_, folders_around(folder_));
  }
  return *crates_;
}

const Crate* Search::crate_named(std::string_view name) {
  if (!included_crates_) {
    included_crates_.emplace();
    for (const Path& folder : includes_) {
      std::ranges::move(crates_under(disk_, manifests_, folder),
                        std::back_inserter(*included_crates_));
    }
  }
  for (const std::vector<Crate>* list : {&std::as_const(*included_crates_), &crates().found}) {
    if (const auto crate = std::ranges::find(*list, name, &Crate::name); crate != list->end()) {
      return &*crate;
    }
  }
  return nullptr;
}

bool Search::try_file(const Path& file, Found& found) {
  if (disk_.is_file(file)) {
    found.file = file;
  } else {
    note_place(file.lexically_normal(), found);
  }
  return static_cast<bool>(found);
}

void Search::note_place(const Path& place, Found& found) const {
  if (std::string name = disk_.name_of(place); std::ranges::count(found.searched, name) == 0) {
    found.searched.push_back(std::move(name));
  }
}

void Search::note_tree(const Path& folder, Found& found) {
  std::string place = "everything under " + disk_.name_of(folder);
  if (!disk_.tree(folder).is_whole) {
    place += fmt::format(", up to the limit of {} files", limits::searched_entries);
  }
  if (std::ranges::count(found.searched, place) == 0) {
    found.searched.push_back(std::move(place));
  }
}

// On a module that is in none of the project's crates.
std::string Search::advice_on(const std::string& package) {
  const Crates& all = crates();
  if (!manifests_.mistakes().empty()) {
    const auto& [file, why] = *manifests_.mistakes().begin();
    return fmt::format("mend '{}', which is not valid TOML at {}", file, why);
  }
  for (const Dependency& absent : all.absent) {
    std::string name = absent.package;
    std::ranges::replace(name, '-', '_');
    if (name == package || ((name == "bevy" || name == "bevy_render") && is_bevy_name(package))) {
      return fmt::format(
          "cargo has not unpacked {} {} in '{}': run 'cargo fetch' in the project, or set "
          "CARGO_HOME",
          absent.package, absent.from_git ? "from Git" : absent.version,
          disk_.name_of(disk_.cargo_home()));
    }
  }
  if (is_bevy_name(package) && std::ranges::count(all.found, true, &Crate::uses_bevy) == 0) {
    return "no Cargo.toml here depends on Bevy, so its version is unknown: open the shader inside "
           "its project, or name a checkout of Bevy with --include DIR";
  }
  return "";
}

}  // namespace shadestep::search

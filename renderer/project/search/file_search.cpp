// Modules that are named by a path, or by their own `#define_import_path`.

#include <fmt/format.h>

#include <algorithm>

#include "renderer/project/search/search.h"

namespace shadestep::search {
namespace {

constexpr std::string_view name_its_folder =
    "if it is elsewhere, name its folder with --include DIR";
// With no sign of where a project ends.
constexpr size_t folders_above = 3;

// Those that share the longest way down with `folder`, and then lie highest.
std::vector<Path> nearest_to(const Path& folder, std::vector<Path> files) {
  const auto distance = [&](const Path& file) {
    const auto [ours, theirs] = std::ranges::mismatch(folder, file);
    return std::pair(std::distance(ours, folder.end()), std::distance(theirs, file.end()));
  };
  if (!files.empty()) {
    const auto least = distance(std::ranges::min(files, {}, distance));
    std::erase_if(files, [&](const Path& file) { return distance(file) != least; });
  }
  return files;
}

}  // namespace

std::string_view import_path_of(std::string_view text) {
  constexpr std::string_view directive = "#define_import_path";
  for (size_t at = text.find(directive); at != std::string_view::npos;
       at = text.find(directive, at + 1)) {
    const size_t before = text.substr(0, at).find_last_not_of(" \t\xEF\xBB\xBF");
    if (before == std::string_view::npos || text[before] == '\n' || text[before] == '\r') {
      text.remove_prefix(
          std::min(text.find_first_not_of(" \t", at + directive.size()), text.size()));
      return text.substr(0, text.find_first_of(" \t\r\n;/"));
    }
  }
  return {};
}

// Hosts have search paths of their own, so the nearest file of that name in the project will do.
Found Search::find_file(const std::string& name, const Path& importer) {
  Found found{.advice = std::string(name_its_folder)};
  std::string path = name;
  std::ranges::replace(path, '\\', '/');
  const bool is_bare = !Path(path).has_extension();
  const auto try_in = [&](const Path& folder) {
    if (is_bare && disk_.is_file(folder / path)) {
      return try_file(folder / path, found);
    }
    const Path file = folder / (is_bare ? path + ".wgsl" : path);
    return !(is_bare && file == importer) && try_file(file, found);
  };
  const Path from = importer.parent_path();
  if (try_in(from) || Path(path).is_absolute() || try_in(folder_) ||
      std::ranges::any_of(includes_, try_in) || path.starts_with("./") || path.starts_with("../")) {
    return found;
  }
  std::vector<Path> above = folders_around(from);
  const Path top = above.back();
  for (Path next = top.parent_path();
       top == from && above.size() <= folders_above && !disk_.exists(above.back() / ".git") &&
       next.has_relative_path() && !lies_under(next, disk_.home());
       next = next.parent_path()) {
    above.push_back(next);
  }
  if (std::ranges::any_of(above, try_in)) {
    return found;
  }
  const std::string ending = "/" + (is_bare ? path + ".wgsl" : path);
  std::vector<Path> files;
  std::ranges::copy_if(disk_.tree(top).files, std::back_inserter(files), [&](const Path& file) {
    return file.native().ends_with(ending) && file != importer && disk_.is_file(file);
  });
  files = nearest_to(from, files);
  note_tree(top, found);
  if (files.size() == 1) {
    found.file = files[0];
  } else if (files.size() > 1) {
    found.advice = fmt::format("it could be '{}' or '{}': name the right folder with --include DIR",
                               disk_.name_of(files[0]), disk_.name_of(files[1]));
  }
  return found;
}

Found Search::find_asset(const std::string& name) {
  Found found{.advice = "its path counts from 'assets'; name another folder with --include DIR"};
  if (constexpr std::string_view embedded = "embedded://"; name.starts_with(embedded)) {
    const size_t slash = std::min(name.find('/', embedded.size()), name.size() - 1);
    if (const Crate* crate = crate_named(name.substr(embedded.size(), slash - embedded.size()))) {
      try_file(crate->folder / "src" / name.substr(slash + 1), found);
    }
    found.advice = "its path counts from the 'src' folder of the crate that it names";
    return found;
  }
  std::vector<Path> places;
  const std::vector<Path>& folders = folders_around(folder_);
  for (const Path& folder : folders) {
    if (disk_.is_folder(folder / "assets")) {
      places.push_back(folder / "assets");
    }
  }
  // A game may call its folder of assets something else.
  places.insert(places.end(), includes_.begin(), includes_.end());
  places.insert(places.end(), folders.begin(), folders.end());
  for (const Path& place : places) {
    if (try_file(place / Path(name).relative_path(), found)) {
      break;
    }
  }
  return found;
}

Found Search::find_toy_library(const std::string& name) {
  Found found{.advice =
                  "check out compute-toys/include as 'include' in a folder above the shader, or "
                  "name it with --include DIR"};
  std::vector<Path> places = includes_;
  for (Path folder = folder_; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder == folder_ || disk_.is_folder(folder / "include")) {
      places.push_back(folder / "include");
    }
  }
  for (const Path& place : places) {
    if (try_file(place / (is_shader(name) ? name : name + ".wgsl"), found)) {
      break;
    }
  }
  return found;
}

bool Search::try_named_under(const Path& folder, const std::string& name, Found& found) {
  const auto [known, is_new] = import_paths_.try_emplace(folder.native());
  if (is_new) {
    for (const Path& path : disk_.tree(folder).files) {
      if (!is_shader(path)) {
        continue;
      }
      if (const Outcome<File> file = disk_.read(path)) {
        known->second.emplace(import_path_of((*file)->text), path);
      }
    }
  }
  std::vector<Path> files;
  for (auto [each, end] = known->second.equal_range(name); each != end; ++each) {
    files.push_back(each->second);
  }
  // A project may keep an empty stand-in beside the real module.
  const auto size = [&](const Path& path) { return (*disk_.read(path))->text.size(); };
  return !name.empty() && !files.empty() &&
         try_file(std::ranges::max(nearest_to(folder_, files), {}, size), found);
}

// Rust code registers these modules, so any crate may have one of any name.
Found Search::find_named(const std::string& name) {
  Found found;
  const std::string package = name.substr(0, name.find("::"));
  const std::vector<Path>& folders = folders_around(folder_);
  const auto own = std::ranges::find_if(
      folders, [&](const Path& folder) { return disk_.is_file(folder / "Cargo.toml"); });
  const auto try_under = [&](const Path& folder) {
    note_tree(folder, found);
    return try_named_under(folder, name, found);
  };
  if (std::ranges::any_of(includes_, try_under)) {
    return found;
  }
  if (const Crate* crate = crate_named(package); crate != nullptr && try_under(crate->folder)) {
    return found;
  }
  if (try_under(own != folders.end() ? *own : folders.back())) {
    return found;
  }
  size_t others = 0;
  for (const Crate& crate : crates().found) {
    if (crate.uses_bevy || !disk_.is_installed(crate.folder)) {
      ++others;
      if (try_named_under(crate.folder, name, found)) {
        return found;
      }
    }
  }
  if (others > 1) {
    found.searched.push_back(
        fmt::format("the {} crates of the project that may have shaders", others));
  }
  found.advice = advice_on(package);
  // Another project in the repository must not stand in for a crate that is absent.
  if (found.advice.empty() && !try_under(folders.back())) {
    found.advice =
        "no file there has this name after #define_import_path; " + std::string(name_its_folder);
  }
  return found;
}

}  // namespace shadestep::search

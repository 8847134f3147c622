#include "renderer/project/search/disk.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "compiler/source/source.h"
#include "compiler/system/process.h"
#include "compiler/system/user.h"

namespace shadestep::search {
namespace {

namespace fs = std::filesystem;

constexpr auto manifest_names = std::to_array<std::string_view>(
    {"Cargo.toml", "wesl.toml", "package.json", "deno.json", "CMakeLists.txt", "pyproject.toml"});

fs::file_type type_now(const Path& path) {
  std::error_code absent;
  const fs::file_type type = fs::status(path, absent).type();
  return absent ? fs::file_type::not_found : type;
}

std::vector<Disk::Entry> entries_now(const Path& folder, size_t most) {
  std::vector<Disk::Entry> entries;
  std::error_code unread;
  for (fs::directory_iterator each(folder, unread);
       each != fs::directory_iterator() && entries.size() <= most; each.increment(unread)) {
    if (std::string name = each->path().filename(); !name.starts_with('.')) {
      entries.push_back({std::move(name), each->is_directory(unread), each->is_symlink(unread)});
    }
  }
  std::ranges::sort(entries, {}, &Disk::Entry::name);
  return entries;
}

}  // namespace

bool lies_under(const Path& folder, const Path& path) {
  const std::string& top = folder.native();
  const std::string& all = path.native();
  return !top.empty() && all.starts_with(top) &&
         (all.size() == top.size() || all[top.size()] == Path::preferred_separator);
}

bool is_shader(const Path& file) {
  return file.native().ends_with(".wgsl") || file.native().ends_with(".wesl");
}

Disk::Stamp::Stamp(const Path& path) {
  std::error_code absent;
  time = fs::last_write_time(path, absent);
  size = fs::file_size(path, absent);
}

Disk::Disk(size_t most_entries) : most_entries_(most_entries) {
  std::error_code removed;
  current_ = fs::current_path(removed);
  home_ = real(system::home_folder().value_or("/"));
  const std::string chosen = system::environment_variable("CARGO_HOME").value_or("");
  cargo_home_ = real(chosen.empty() ? home_ / ".cargo" : Path(chosen));
}

// It builds on its folder's answer, so each name on the way is looked at once for all paths.
const Path& Disk::real(const Path& path) {
  if (const auto known = real_.find(path.native()); known != real_.end()) {
    return known->second;
  }
  constexpr size_t longest_path = 1024;  // For the depth of these calls.
  const Path name = path.filename();
  Path place;
  std::error_code unreachable;
  if (path.native().size() > longest_path) {
    place = fs::weakly_canonical(current_ / path, unreachable);
    place = unreachable ? (current_ / path).lexically_normal() : place;
  } else if (!path.has_relative_path()) {
    place = path.empty() ? current_ : path;
  } else if (const Path& folder = real(path.parent_path()); name.empty() || name == ".") {
    place = folder;
  } else if (name == "..") {
    place = folder.parent_path();
  } else if (Path plain = folder / name; plain.is_absolute() && plain.native() != path.native()) {
    place = real(plain);
  } else {
    place = fs::is_symlink(plain, unreachable) ? fs::canonical(plain, unreachable) : plain;
    place = unreachable ? plain : place;
  }
  return real_[path.native()] = std::move(place);
}

std::string Disk::name_of(const Path& real) const {
  return lies_under(current_, real) ? real.lexically_relative(current_) : real;
}

bool Disk::is_installed(const Path& real) const {
  return lies_under(cargo_home_, real) ||
         (real.native() + "/").find("/node_modules/") != std::string::npos;
}

fs::file_type Disk::type(const Path& path) {
  const auto [known, is_new] = types_.try_emplace(path.native());
  return is_new ? known->second = type_now(path) : known->second;
}

const std::vector<Disk::Entry>& Disk::list(const Path& folder) {
  auto known = lists_.find(folder.native());
  if (known == lists_.end()) {
    const Stamp stamp(folder);
    ++reads_;
    known = lists_.try_emplace(folder.native(), stamp, entries_now(folder, most_entries_)).first;
  }
  return known->second.second;
}

const Disk::Tree& Disk::tree(const Path& folder) {
  const auto [known, is_new] = trees_.try_emplace(folder.native());
  Tree& found = known->second;
  size_t seen = 0;
  for (std::deque<Path> waiting(is_new ? 1 : 0, folder); !waiting.empty(); waiting.pop_front()) {
    const Path& parent = waiting.front();
    for (const Entry& entry : list(parent)) {
      if (++seen > most_entries_) {
        found.is_whole = false;
        return found;
      }
      Path path = parent / entry.name;
      if (!entry.is_folder) {
        found.files.push_back(std::move(path));
      } else if (!entry.is_link && entry.name != "node_modules" && path != cargo_home_ &&
                 !(entry.name == "target" && is_file(parent / "Cargo.toml"))) {
        waiting.push_back(std::move(path));
      }
    }
  }
  return found;
}

File Disk::file_with(const Path& real, std::string text) const {
  return std::make_shared<const ShaderFile>(
      ShaderFile{name_of(real), std::move(text), is_installed(real)});
}

Outcome<File> Disk::read(const Path& path) {
  const Path& place = real(path);
  if (const auto edited = unsaved_.find(place.native()); edited != unsaved_.end()) {
    return edited->second;
  }
  auto known = files_.find(place.native());
  if (known == files_.end()) {
    const Stamp stamp(place);
    ++reads_;
    Outcome<std::string> text =
        is_file(place) ? read_shader_file(place)
                       : Failure(FailureKind::usage, "there is no file '" + name_of(place) + "'");
    known = files_
                .try_emplace(place.native(), stamp,
                             text ? Outcome(file_with(place, *std::move(text))) : text.failure())
                .first;
  }
  return known->second.second;
}

void Disk::set_unsaved(const std::map<std::string, std::string>& texts) {
  unsaved_.clear();
  for (const auto& [path, text] : texts) {
    unsaved_[real(path).native()] = file_with(real(path), text);
  }
}

bool Disk::forget_changed() {
  size_t changed =
      std::erase_if(types_, [](const auto& seen) { return type_now(seen.first) != seen.second; }) +
      std::erase_if(files_,
                    [](const auto& seen) { return Stamp(seen.first) != seen.second.first; });
  // Saving a file often touches its folder, and leaves the same names in it.
  for (auto& [folder, seen] : lists_) {
    if (const Stamp now(folder); now != std::exchange(seen.first, now)) {
      const std::vector<Entry> before =
          std::exchange(seen.second, entries_now(folder, most_entries_));
      changed += before != seen.second ? 1 : 0;
    }
  }
  if (changed > 0) {
    real_.clear();
    trees_.clear();
  }
  return changed > 0;
}

std::vector<Path> project_folders(Disk& disk, const Path& folder) {
  std::vector<Path> folders;
  size_t within = 1;
  for (Path each = folder; folders.empty() || (each.has_relative_path() && each != disk.home());
       each = each.parent_path()) {
    const bool holds_assets = !folders.empty() && folders.back().filename() == "assets";
    folders.push_back(each);
    const bool has_manifest = std::ranges::any_of(
        manifest_names, [&](std::string_view name) { return disk.is_file(each / name); });
    within = has_manifest || holds_assets ? folders.size() : within;
    const bool is_unpacked = has_manifest && lies_under(disk.cargo_home() / "registry", each);
    if (is_unpacked || each == disk.home() || disk.exists(each / ".git")) {
      return folders;
    }
  }
  folders.resize(within);
  return folders;
}

}  // namespace shadestep::search

// What a search has seen of the disk. Nothing is looked at twice, until it is found to have
// changed.

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/link/link.h"
#include "compiler/source/failure.h"

namespace shadestep::limits {

// Files and folders that one search through a tree looks at, nearest the top first.
constexpr size_t searched_entries = 20'000;

}  // namespace shadestep::limits

namespace shadestep::search {

using Path = std::filesystem::path;
using File = std::shared_ptr<const ShaderFile>;

bool lies_under(const Path& folder, const Path& path);
bool is_shader(const Path& file);

class Disk {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
    bool is_link = false;

    bool operator==(const Entry&) const = default;
  };
  struct Tree {
    std::vector<Path> files;
    bool is_whole = true;
  };

  explicit Disk(size_t most_entries = limits::searched_entries);

  const Path& home() const { return home_; }
  const Path& cargo_home() const { return cargo_home_; }
  // Absolute, with its links followed.
  const Path& real(const Path& path);
  // For people: from the current folder, if it lies under that.
  std::string name_of(const Path& real) const;
  // Whether cargo or npm unpacked it.
  bool is_installed(const Path& real) const;

  bool exists(const Path& path) { return type(path) != std::filesystem::file_type::not_found; }
  bool is_file(const Path& path) { return type(path) == std::filesystem::file_type::regular; }
  bool is_folder(const Path& path) { return type(path) == std::filesystem::file_type::directory; }
  // In the order of their names, without the hidden ones.
  const std::vector<Entry>& list(const Path& folder);
  // It enters no link, no `node_modules`, and none of cargo's own folders.
  const Tree& tree(const Path& folder);
  Outcome<File> read(const Path& path);
  // How many files and folders it has read.
  size_t reads() const { return reads_; }

  // By path. These texts are read in place of their files'.
  void set_unsaved(const std::map<std::string, std::string>& texts);
  // Forgets what is no longer as it was seen, and says whether there was any.
  bool forget_changed();

 private:
  struct Stamp {
    std::filesystem::file_time_type time;
    uintmax_t size = 0;

    explicit Stamp(const Path& path);
    bool operator==(const Stamp&) const = default;
  };
  template <typename T>
  using ByPath = std::unordered_map<std::string, T>;

  std::filesystem::file_type type(const Path& path);
  File file_with(const Path& real, std::string text) const;

  size_t most_entries_;
  size_t reads_ = 0;
  Path current_;
  Path home_;
  Path cargo_home_;
  ByPath<Path> real_;
  ByPath<std::filesystem::file_type> types_;
  ByPath<std::pair<Stamp, std::vector<Entry>>> lists_;
  ByPath<Tree> trees_;
  ByPath<std::pair<Stamp, Outcome<File>>> files_;
  ByPath<File> unsaved_;
};

// From `folder` up to the top of its project: its repository, or else the highest folder with a
// manifest or with `assets` on the way down. A home folder is no project.
std::vector<Path> project_folders(Disk& disk, const Path& folder);

}  // namespace shadestep::search

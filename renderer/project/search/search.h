// Finds modules as the shader's own project would. Its answers hold until the disk changes.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "renderer/project/search/crates.h"

namespace shadestep::search {

// A module's file, or where it is not.
struct Found {
  Path file;
  File bundled;  // In place of `file`.
  std::vector<std::string> searched;
  std::string advice;

  explicit operator bool() const { return bundled || !file.empty(); }
};

// The name after a text's `#define_import_path`. Empty if it has none.
std::string_view import_path_of(std::string_view text);

class Search {
 public:
  // `includes` are the folders that the user has added.
  Search(Disk& disk, const std::string& shader, const std::vector<std::string>& includes);

  const Found& find(const ImportRequest& request);
  const std::string& wesl_path(const std::string& path);
  bool uses_bevy(const std::string& path);
  // The folders of the packages that the shader's project is built from.
  std::vector<Path> packages();

 private:
  // The file itself may be a link, and then counts as lying where the link does.
  Path folder_of(const std::string& file);
  const std::vector<Path>& folders_around(const Path& folder);
  const Crates& crates();
  const Crate* crate_named(std::string_view name);
  bool try_file(const Path& file, Found& found);
  void note_place(const Path& place, Found& found) const;
  void note_tree(const Path& folder, Found& found);
  std::string advice_on(const std::string& package);

  // file_search.cpp
  Found find_file(const std::string& name, const Path& importer);
  Found find_asset(const std::string& name);
  Found find_toy_library(const std::string& name);
  Found find_named(const std::string& name);
  bool try_named_under(const Path& folder, const std::string& name, Found& found);

  // wesl_search.cpp
  std::optional<Path> stated_root(const Path& folder);
  Path wesl_root(const Path& folder);
  Found find_wesl(const std::string& name, const Path& from);
  bool try_module(const Path& root, const Path& module, Found& found);
  bool try_package(const Path& folder, const Path& module, Found& found);
  bool try_bundles(const Path& package, const Path& module, Found& found);
  bool try_node_modules(const std::string& name, const Path& module, const Path& from,
                        Found& found);

  Disk& disk_;
  Manifests manifests_;
  Path folder_;  // The shader's.
  std::vector<Path> includes_;
  std::map<std::string, std::vector<Path>> folders_;
  std::optional<Crates> crates_;
  std::optional<std::vector<Crate>> included_crates_;
  std::map<std::string, std::multimap<std::string, Path>> import_paths_;  // By folder.
  std::map<std::string, std::map<std::string, File>> bundles_;
  std::map<std::string, std::string> wesl_paths_;
  std::map<std::string, Found> answers_;
};

}  // namespace shadestep::search

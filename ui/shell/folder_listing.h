// What the file picker shows for the path that has been typed so far.

#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace shadestep::ui {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

struct FolderListing {
  std::filesystem::path folder;
  std::vector<FolderEntry> entries;  // `..`, then folders, then files, each by name.
  std::string problem;               // Why the folder cannot be read.
};

// The path in full, with `~` for the home folder.
std::filesystem::path typed_path(const std::string& typed);

// The entries of the typed folder that start with what follows its last slash. Files must have one
// of the extensions, if any are given.
FolderListing list_folder(const std::string& typed, std::span<const std::string> extensions);

}  // namespace shadestep::ui

// What Cargo.toml, Cargo.lock and wesl.toml say about where shaders are.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "renderer/project/search/disk.h"

namespace shadestep::search {

struct Dependency {
  std::string name;     // As its user calls it.
  std::string package;  // As it was published.
  std::string version;  // A requirement.
  Path folder;          // If it is given by its path.
  bool from_workspace = false;
  bool from_git = false;
};

struct CargoManifest {
  std::string name;  // Empty if it is only a workspace.
  std::string version;
  bool is_workspace = false;
  std::vector<Dependency> dependencies;
  std::vector<Dependency> shared;  // Of the workspace.
  std::vector<Dependency> patches;
};

struct LockedCrate {
  std::string name;
  std::string version;
  std::string commit;  // If it is from Git.
};

struct WeslManifest {
  Path root;
  std::vector<Dependency> dependencies;
};

// Each takes the folder that holds the file. One that is missing or malformed reads as empty.
class Manifests {
 public:
  explicit Manifests(Disk& disk) : disk_(disk) {}

  const CargoManifest& cargo(const Path& folder);
  std::vector<LockedCrate> lock(const Path& folder);
  const WeslManifest& wesl(const Path& folder);
  // By file, why it was malformed.
  const std::map<std::string, std::string>& mistakes() const { return mistakes_; }

 private:
  Disk& disk_;
  std::map<std::string, CargoManifest> cargo_;
  std::map<std::string, WeslManifest> wesl_;
  std::map<std::string, std::string> mistakes_;
};

}  // namespace shadestep::search

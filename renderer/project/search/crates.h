// The crates that a Rust project is built from, as far as they may hold shaders.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "renderer/project/search/manifests.h"

namespace shadestep::search {

struct Crate {
  std::string name;  // As code spells it, with `_` for `-`.
  Path folder;
  bool uses_bevy = false;
};

struct Crates {
  // The project's own crate, those that it depends on, then the rest of its workspace. Where a
  // name has several versions, this is the nearest.
  std::vector<Crate> found;
  std::vector<Dependency> absent;  // Cargo has not unpacked them at that version.
};

bool is_bevy_name(std::string_view crate);
bool uses_bevy(const CargoManifest& manifest);
// `folders` are from project_folders.
Crates crates_of(Disk& disk, Manifests& manifests, std::span<const Path> folders);
std::vector<Crate> crates_under(Disk& disk, Manifests& manifests, const Path& folder);

}  // namespace shadestep::search

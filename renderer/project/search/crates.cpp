#include "renderer/project/search/crates.h"

#include <algorithm>
#include <set>

#include "renderer/project/search/versions.h"

namespace shadestep::search {
namespace {

// Bevy's crates are published together, and this one has shaders in every release.
constexpr std::string_view bevy_core = "bevy_render";

Crate crate_at(Manifests& manifests, const Path& folder) {
  const CargoManifest& manifest = manifests.cargo(folder);
  std::string name = manifest.name;
  std::ranges::replace(name, '-', '_');
  return {name, folder, uses_bevy(manifest)};
}

class Resolver {
 public:
  Resolver(Disk& disk, Manifests& manifests, const Path& own, const Path& workspace,
           std::vector<LockedCrate> lock)
      : disk_(disk),
        manifests_(manifests),
        own_(manifests.cargo(own)),
        workspace_(manifests.cargo(workspace)),
        lock_(std::move(lock)) {
    const Path registries = disk.cargo_home() / "registry" / "src";
    for (const Disk::Entry& registry : disk.list(registries)) {
      for (const Disk::Entry& entry : disk.list(registries / registry.name)) {
        unpacked_.try_emplace(entry.name, registries / registry.name / entry.name);
      }
    }
  }

  // With all that it depends on, nearest first.
  void add_closure(const Path& folder) {
    for (add(folder, true); next_ < to_follow_.size(); ++next_) {
      std::vector<Dependency> wanted = manifests_.cargo(to_follow_[next_]).dependencies;
      std::ranges::transform(wanted, wanted.begin(), [&](auto& one) { return in_workspace(one); });
      // A crate that is named by its path wins over one of that name that comes with Bevy.
      std::ranges::stable_partition(wanted, [](auto& one) { return !one.folder.empty(); });
      for (const Dependency& dependency : wanted) {
        resolve(dependency);
      }
    }
  }

  Crates take() { return std::move(crates_); }

 private:
  void add(const Path& folder, bool follow) {
    Crate crate = crate_at(manifests_, folder);
    if (crate.name.empty() || !names_.insert(crate.name).second) {
      return;
    }
    const auto& dependencies = manifests_.cargo(folder).dependencies;
    if (follow && (!disk_.is_installed(folder) || crate.uses_bevy ||
                   std::ranges::count(dependencies, "wesl", &Dependency::package) > 0)) {
      to_follow_.push_back(folder);
    }
    crates_.found.push_back(std::move(crate));
  }

  Dependency in_workspace(Dependency dependency) const {
    const auto shared = std::ranges::find(workspace_.shared, dependency.name, &Dependency::name);
    if (dependency.from_workspace && shared != workspace_.shared.end()) {
      dependency = *shared;
    }
    const auto patch =
        std::ranges::find(workspace_.patches, dependency.package, &Dependency::package);
    return patch != workspace_.patches.end() ? *patch : dependency;
  }

  // The one in Cargo.lock, or else the newest that is unpacked. Its version is empty if none fits.
  LockedCrate choose(const std::string& name, const Dependency& wanted) const {
    LockedCrate best;
    const auto offer = [&](const LockedCrate& crate) {
      const bool fits =
          wanted.from_git ? !crate.commit.empty() : meets(crate.version, wanted.version);
      if (crate.name == name && fits &&
          (best.version.empty() || is_older(best.version, crate.version))) {
        best = crate;
      }
    };
    std::ranges::for_each(lock_, offer);
    if (!best.version.empty()) {
      return best;
    }
    // One of Bevy's crates that is opened in the cache goes with those of its own release.
    if (name == bevy_core && unpacked_.contains(name + "-" + own_.version)) {
      offer({name, own_.version});
      if (!best.version.empty()) {
        return best;
      }
    }
    for (auto each = unpacked_.lower_bound(name + "-0"); each != unpacked_.lower_bound(name + "-:");
         ++each) {
      offer({name, each->first.substr(name.size() + 1)});
    }
    return best;
  }

  bool add_checkout(const std::string& commit) {
    const Path checkouts = disk_.cargo_home() / "git" / "checkouts";
    for (const Disk::Entry& repository : disk_.list(checkouts)) {
      for (const Disk::Entry& checkout : disk_.list(checkouts / repository.name)) {
        if (commit.starts_with(checkout.name)) {
          for (const Crate& crate :
               crates_under(disk_, manifests_, checkouts / repository.name / checkout.name)) {
            add(crate.folder, true);
          }
          return true;
        }
      }
    }
    return false;
  }

  void add_bevy_release(const std::string& version) {
    for (const auto& [name, folder] : unpacked_) {
      if (is_bevy_name(name) && name.ends_with("-" + version)) {
        add(folder, false);
      }
    }
  }

  void resolve(Dependency dependency) {
    if (!dependency.folder.empty()) {
      return add(dependency.folder, true);
    }
    const bool is_bevy = dependency.package == "bevy" || dependency.package == bevy_core;
    const std::string name = is_bevy ? std::string(bevy_core) : dependency.package;
    // The nearest requirement stands, even if its version is absent.
    if (!resolved_.insert(name).second || (is_bevy_absent_ && is_bevy_name(name))) {
      return;
    }
    const LockedCrate chosen = choose(name, dependency);
    const auto folder = unpacked_.find(name + "-" + chosen.version);
    if (chosen.commit.empty() ? folder == unpacked_.end() : !add_checkout(chosen.commit)) {
      dependency.version = chosen.version.empty() ? dependency.version : chosen.version;
      crates_.absent.push_back(std::move(dependency));
      is_bevy_absent_ |= is_bevy;
    } else if (chosen.commit.empty()) {
      is_bevy ? add_bevy_release(chosen.version) : add(folder->second, true);
    }
  }

  Disk& disk_;
  Manifests& manifests_;
  const CargoManifest& own_;
  const CargoManifest& workspace_;
  std::vector<LockedCrate> lock_;
  std::map<std::string, Path> unpacked_;  // By NAME-VERSION.
  std::set<std::string> names_;
  std::set<std::string> resolved_;
  bool is_bevy_absent_ = false;
  std::vector<Path> to_follow_;
  size_t next_ = 0;
  Crates crates_;
};

}  // namespace

bool is_bevy_name(std::string_view crate) { return crate == "bevy" || crate.starts_with("bevy_"); }

bool uses_bevy(const CargoManifest& manifest) {
  const auto is_bevy = [](const Dependency& each) { return is_bevy_name(each.package); };
  return is_bevy_name(manifest.name) || std::ranges::any_of(manifest.dependencies, is_bevy) ||
         std::ranges::any_of(manifest.shared, is_bevy);
}

std::vector<Crate> crates_under(Disk& disk, Manifests& manifests, const Path& folder) {
  std::vector<Crate> crates;
  for (const Path& file : disk.tree(folder).files) {
    if (file.native().ends_with("/Cargo.toml")) {
      crates.push_back(crate_at(manifests, file.parent_path()));
    }
  }
  return crates;
}

Crates crates_of(Disk& disk, Manifests& manifests, std::span<const Path> folders) {
  Path own;
  Path workspace;
  std::vector<LockedCrate> lock;
  for (const Path& folder : folders) {
    if (disk.is_file(folder / "Cargo.toml")) {
      own = own.empty() ? folder : own;
      workspace = folder;
      // The lock file that was published with a crate is not the one that it was unpacked for.
      lock = lock.empty() && !disk.is_installed(folder) ? manifests.lock(folder) : lock;
      if (manifests.cargo(folder).is_workspace) {
        break;
      }
    }
  }
  // With no crate above the shader, its crate may lie beside it in the repository.
  if (own.empty() && !disk.exists(folders.back() / ".git")) {
    return {};
  }
  workspace = own.empty() ? folders.back() : workspace;
  const std::vector<Crate> members = crates_under(disk, manifests, workspace);
  if (members.empty()) {
    return {};
  }
  if (own.empty()) {
    own = workspace = members.front().folder;
    lock = manifests.lock(own);
  }
  Resolver resolver(disk, manifests, own, workspace, std::move(lock));
  resolver.add_closure(own);
  for (const Crate& member : members) {
    resolver.add_closure(member.folder);
  }
  return resolver.take();
}

}  // namespace shadestep::search

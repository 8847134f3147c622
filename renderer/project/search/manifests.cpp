#include "renderer/project/search/manifests.h"

#include <fmt/format.h>
#include <toml++/toml.h>

namespace shadestep::search {
namespace {

using TomlView = toml::node_view<const toml::node>;

toml::table read_toml(Disk& disk, const Path& path, std::map<std::string, std::string>& mistakes) {
  const Outcome<File> file = disk.read(path);
  try {
    return file ? toml::parse((*file)->text) : toml::table{};
  } catch (const toml::parse_error& error) {
    mistakes[(*file)->path] =
        fmt::format("line {}: {}", error.source().begin.line, error.description());
    return {};
  }
}

void each_item(TomlView table, const auto& visit) {
  if (table.is_table()) {
    for (const auto& [key, item] : *table.as_table()) {
      visit(std::string(key.str()), TomlView(item));
    }
  }
}

void add_dependencies(Disk& disk, const Path& folder, TomlView table,
                      std::vector<Dependency>& all) {
  each_item(table, [&](const std::string& name, TomlView item) {
    const std::string path = item["path"].value_or("");
    all.push_back({.name = name,
                   .package = item["package"].value_or(name),
                   .version = item.value_or(item["version"].value_or("")),
                   .folder = path.empty() ? Path() : disk.real(folder / path),
                   .from_workspace = item["workspace"].value_or(false),
                   .from_git = item["git"].is_string()});
  });
}

}  // namespace

const CargoManifest& Manifests::cargo(const Path& folder) {
  const auto [known, is_new] = cargo_.try_emplace(folder.native());
  CargoManifest& manifest = known->second;
  if (!is_new) {
    return manifest;
  }
  const toml::table document = read_toml(disk_, folder / "Cargo.toml", mistakes_);
  manifest.name = document["package"]["name"].value_or("");
  manifest.version = document["package"]["version"].value_or("");
  manifest.is_workspace = document.contains("workspace");
  const auto add_all = [&](const std::string& /*platform*/, TomlView table) {
    add_dependencies(disk_, folder, table["dependencies"], manifest.dependencies);
    add_dependencies(disk_, folder, table["build-dependencies"], manifest.dependencies);
    if (!disk_.is_installed(folder)) {
      add_dependencies(disk_, folder, table["dev-dependencies"], manifest.dependencies);
    }
  };
  add_all("", TomlView(document));
  each_item(document["target"], add_all);
  add_dependencies(disk_, folder, document["workspace"]["dependencies"], manifest.shared);
  each_item(document["patch"], [&](const std::string& /*registry*/, TomlView table) {
    add_dependencies(disk_, folder, table, manifest.patches);
  });
  return manifest;
}

std::vector<LockedCrate> Manifests::lock(const Path& folder) {
  const toml::table document = read_toml(disk_, folder / "Cargo.lock", mistakes_);
  std::vector<LockedCrate> crates;
  for (size_t i = 0; const TomlView package = document["package"][i]; ++i) {
    const std::string source = package["source"].value_or("");
    if (!source.empty()) {
      crates.push_back({package["name"].value_or(""), package["version"].value_or(""),
                        source.starts_with("git+") ? source.substr(source.rfind('#') + 1) : ""});
    }
  }
  return crates;
}

const WeslManifest& Manifests::wesl(const Path& folder) {
  const auto [known, is_new] = wesl_.try_emplace(folder.native());
  WeslManifest& manifest = known->second;
  if (is_new && disk_.is_file(folder / "wesl.toml")) {
    const toml::table document = read_toml(disk_, folder / "wesl.toml", mistakes_);
    manifest.root = disk_.real(
        folder / document["root"].value_or(document["package"]["root"].value_or("shaders")));
    add_dependencies(disk_, folder, document["dependencies"], manifest.dependencies);
    add_dependencies(disk_, folder, document["package"]["dependencies"], manifest.dependencies);
  }
  return manifest;
}

}  // namespace shadestep::search

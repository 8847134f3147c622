// WESL's modules: `a::b::c` is the file `b/c.wesl` under the root of the package `a`.

#include <fmt/format.h>

#include <algorithm>

#include "renderer/project/search/bundle.h"
#include "renderer/project/search/search.h"

namespace shadestep::search {
namespace {

// With no path, it is the package's own module.
std::vector<std::string> file_names_of(const Path& module) {
  if (module.empty()) {
    return {"package.wesl", "package.wgsl", "lib.wesl", "lib.wgsl"};
  }
  return {module.string() + ".wesl", module.string() + ".wgsl"};
}

// `@scope/my-name` is `scope__my_name`.
std::string as_identifier(std::string_view package) {
  std::string name;
  for (const char c : package) {
    name += c == '@' ? "" : c == '/' ? "__" : c == '-' ? "_" : std::string(1, c);
  }
  return name;
}

// A bundled module's path goes on below that of its bundle. Empty for any other.
Path bundle_above(Disk& disk, Path folder) {
  while (folder.has_relative_path() && !disk.exists(folder)) {
    folder = folder.parent_path();
  }
  return disk.is_file(folder) ? folder : Path();
}

// The one that package.json exports for a part of a module's path, or else the packager's default.
Path bundle_for(Disk& disk, const Path& package, const Path& part) {
  const Outcome<File> manifest = disk.read(package / "package.json");
  const std::string file =
      manifest ? exported_file((*manifest)->text, part.empty() ? "." : "./" + part.string()) : "";
  const Path exported = (package / file).lexically_normal();
  return file.ends_with("js") && lies_under(package, exported) && disk.is_file(exported)
             ? exported
             : package / "dist" / part / "weslBundle.js";
}

}  // namespace

// Where a manifest or a convention puts the root of the package that holds `folder`.
std::optional<Path> Search::stated_root(const Path& folder) {
  if (Path bundle = bundle_above(disk_, folder); !bundle.empty()) {
    return bundle;
  }
  const std::vector<Path>& folders = folders_around(folder);
  for (const Path& each : folders) {
    if (const Path& root = manifests_.wesl(each).root; lies_under(root, folder)) {
      return root;
    }
  }
  for (const Path& each : folders) {
    const Path parent = each.parent_path();
    const bool is_bevy_root = each.filename() == "src"
                                  ? search::uses_bevy(manifests_.cargo(parent))
                                  : each.filename() == "assets" && uses_bevy(each);
    if (is_bevy_root) {
      return each;
    }
  }
  for (Path each = folder; each.has_relative_path() && each != disk_.home();
       each = each.parent_path()) {
    if (each.filename() == "shaders" || disk_.is_file(each / "package.wesl") ||
        disk_.is_file(each / "lib.wesl")) {
      return each;
    }
    if (each == folders.back() && (folders.size() > 1 || disk_.exists(each / ".git"))) {
      break;
    }
  }
  return std::nullopt;
}

Path Search::wesl_root(const Path& folder) {
  const Path own = stated_root(folder_).value_or(folders_around(folder_).back());
  return stated_root(folder).value_or(lies_under(own, folder) ? own : folder);
}

const std::string& Search::wesl_path(const std::string& path) {
  std::string& name = wesl_paths_[path];
  if (name.empty()) {
    const Path folder = folder_of(path);
    const Path way = (folder / Path(path).stem()).lexically_relative(wesl_root(folder));
    name = "package";
    for (const Path& part : way == "package" || way == "lib" ? Path() : way) {
      name += "::" + part.string();
    }
  }
  return name;
}

bool Search::try_module(const Path& root, const Path& module, Found& found) {
  const std::vector<std::string> names = file_names_of(module);
  const auto present = std::ranges::find_if(
      names, [&](const std::string& name) { return disk_.is_file(root / name); });
  return try_file(root / (present != names.end() ? *present : names.front()), found);
}

// A package has one bundle, or one for each module.
bool Search::try_bundles(const Path& package, const Path& module, Found& found) {
  for (Path part = module;; part = part.parent_path()) {
    if (const Path path = bundle_for(disk_, package, part); disk_.is_file(path)) {
      const auto [known, is_new] = bundles_.try_emplace(path.native());
      if (const Outcome<File> file = disk_.read(path); file && is_new) {
        for (const auto& [name, text] : read_bundle((*file)->text)) {
          const std::string whole = is_shader(name) ? name : name + ".wesl";
          known->second[whole] = std::make_shared<const ShaderFile>(
              ShaderFile{(*file)->path + "/" + whole, text, true});
        }
      }
      for (const std::string& name : file_names_of(module)) {
        if (const auto bundled = known->second.find(name); bundled != known->second.end()) {
          found.bundled = bundled->second;
          return true;
        }
      }
      note_place(path, found);
    }
    if (part.empty()) {
      return false;
    }
  }
}

bool Search::try_package(const Path& folder, const Path& module, Found& found) {
  if (try_bundles(folder, module, found)) {
    return true;
  }
  std::vector<Path> roots{manifests_.wesl(folder).root, folder / "shaders",
                          folder / "src" / "shaders", folder / "src", folder};
  if (search::uses_bevy(manifests_.cargo(folder))) {
    roots = {roots[0], folder / "src"};
  }
  return std::ranges::any_of(roots, [&](const Path& root) {
    return disk_.is_folder(root) && try_module(root, module, found);
  });
}

bool Search::try_node_modules(const std::string& name, const Path& module, const Path& from,
                              Found& found) {
  for (Path folder = from; folder.has_relative_path(); folder = folder.parent_path()) {
    const Path modules = folder / "node_modules";
    if (!disk_.is_folder(modules)) {
      continue;
    }
    std::vector<std::string> packages;
    for (const Disk::Entry& entry : disk_.list(modules)) {
      packages.push_back(entry.name);
      if (entry.name.starts_with('@') && name.starts_with(as_identifier(entry.name))) {
        for (const Disk::Entry& scoped : disk_.list(modules / entry.name)) {
          packages.push_back(entry.name + "/" + scoped.name);
        }
      }
    }
    if (const auto package = std::ranges::find(packages, name, as_identifier);
        package != packages.end()) {
      return try_package(disk_.real(modules / *package), module, found);
    }
    note_place(modules / name, found);
  }
  return false;
}

Found Search::find_wesl(const std::string& name, const Path& from) {
  Found found;
  const std::string first = name.substr(0, name.find("::"));
  Path module;
  for (size_t at = first.size(); at < name.size();) {
    const size_t end = std::min(name.find("::", at + 2), name.size());
    module /= name.substr(at + 2, end - at - 2);
    at = end;
  }
  const auto try_root = [&](const Path& root) { return try_module(root, module, found); };
  const std::vector<Path>& folders = folders_around(from);
  if (first == "package") {
    const Path root = wesl_root(from);
    if (disk_.is_file(root)) {
      const auto dist = std::ranges::find_if(
          folders, [&](const Path& each) { return disk_.is_file(each / "package.json"); });
      try_bundles(dist != folders.end() ? *dist : root.parent_path().parent_path(), module, found);
    } else if (!try_root(root) && !std::ranges::any_of(includes_, try_root)) {
      const bool is_certain = std::ranges::any_of(
          folders, [&](const Path& each) { return manifests_.wesl(each).root == root; });
      if (is_certain || !std::ranges::any_of(folders, try_root)) {
        found.advice = advice_on(first);
      }
    }
    if (found.advice.empty()) {
      found.advice = fmt::format("'package' stands for '{}'; 'root' in wesl.toml sets that",
                                 disk_.name_of(root));
    }
    return found;
  }

  std::string package = first;
  for (const Path& folder : folders) {
    const std::vector<Dependency>& listed = manifests_.wesl(folder).dependencies;
    if (const auto it = std::ranges::find(listed, first, &Dependency::name); it != listed.end()) {
      package = as_identifier(it->package);
      if (!it->folder.empty()) {
        note_place(it->folder, found);
        try_package(it->folder, module, found);
        found.advice =
            fmt::format("'{}' gives that package's path", disk_.name_of(folder / "wesl.toml"));
        return found;
      }
      break;
    }
  }
  const auto try_included = [&](const Path& folder) {
    return (as_identifier(folder.filename().string()) == package &&
            try_package(folder, module, found)) ||
           try_package(folder / package, module, found);
  };
  if (std::ranges::any_of(includes_, try_included) ||
      try_node_modules(package, module, from, found)) {
    return found;
  }
  const Crate* crate = crate_named(package);
  if (crate != nullptr && try_package(crate->folder, module, found)) {
    return found;
  }
  if (crate == nullptr) {
    std::ranges::for_each(includes_,
                          [&](const Path& folder) { note_place(folder / package, found); });
    found.searched.push_back(
        fmt::format("the crates and npm packages of {}", disk_.name_of(folders.back())));
    found.advice = advice_on(package);
  }
  if (found.advice.empty()) {
    found.advice = fmt::format(
        "install the right version of '{}' with npm or cargo, give its path in wesl.toml, or name "
        "its folder with --include DIR",
        package);
  }
  return found;
}

}  // namespace shadestep::search

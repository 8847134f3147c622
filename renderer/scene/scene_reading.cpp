// From TOML to a scene. Every mistake is reported with its line, and no key is passed over.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <type_traits>

#include "compiler/system/files.h"
#include "renderer/scene/files.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_keys.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

// Reads one value of the file into whatever type it is given.
struct Entry {
  const toml::node& node;
  std::string name;

  [[noreturn]] void refuse(const std::string& cause) const {
    throw toml::parse_error(cause.c_str(), node.source());
  }
  [[noreturn]] void expected(std::string_view what) const {
    refuse(fmt::format("'{}' must be {}", name, what));
  }
  template <typename T>
  T value(std::string_view what) const {
    const std::optional<T> held = node.value<T>();
    if (!held) {
      expected(what);
    }
    return *held;
  }
  const toml::table& table() const {
    if (!node.is_table()) {
      expected("a table");
    }
    return *node.as_table();
  }

  void read(bool& flag) const { flag = value<bool>("true or false"); }
  void read(uint32_t& count) const { count = value<uint32_t>("a whole number, 0 or more"); }
  void read(std::string& text) const { text = value<std::string>("text in quotes"); }
  void read(double& number) const {
    number = node.is_boolean() ? value<int>("a number") : value<double>("a number");
  }
  void read(float& number) const { number = static_cast<float>(value<double>("a number")); }

  template <typename Enum>
    requires std::is_enum_v<Enum>
  void read(Enum& choice) const {
    const std::optional<Enum> found = from_spelling<Enum>(node.value_or(std::string_view{}));
    if (!found) {
      expected(fmt::format("one of \"{}\"", fmt::join(spellings(Enum{}), "\", \"")));
    }
    choice = *found;
  }

  template <typename T>
  void read(std::optional<T>& maybe) const {
    T given{};
    read(given);
    maybe = std::move(given);
  }

  // One value counts as a list, and lists inside lists, such as a matrix's columns, are joined.
  template <typename T>
  void read(std::vector<T>& list) const {
    if (const toml::array* items = node.as_array()) {
      for (const toml::node& item : *items) {
        Entry{item, name}.read(list);
      }
    } else {
      read(list.emplace_back());
    }
  }

  template <typename T, size_t count>
  void read(std::array<T, count>& fixed) const {
    std::vector<T> list;
    read(list);
    if (list.size() != count) {
      expected(fmt::format("a list of {} values", count));
    }
    std::ranges::copy(list, fixed.begin());
  }

  // To TOML, `params.tint = 1` without quotes is a table inside a table. Here it is one path.
  template <typename T>
  void read(ByName<T>& named, const std::string& prefix = "") const {
    for (const auto& [key, item] : table()) {
      const Entry entry{item, prefix + std::string(key.str())};
      if (item.is_table() && !HasKeys<T>) {
        entry.read(named, entry.name + ".");
      } else if (named.contains(entry.name)) {
        entry.refuse(fmt::format("'{}' is given twice", entry.name));
      } else {
        entry.read(named[entry.name]);
      }
    }
  }

  void read(Definitions& definitions) const {
    for (const auto& [key, item] : table()) {
      const Entry entry{item, std::string(key.str())};
      std::optional<std::string>& text = definitions[entry.name];
      if (item.is_boolean()) {
        text = item.value_or(false) ? std::optional<std::string>("") : std::nullopt;
      } else if (item.is_number()) {
        text = item.is_integer() ? fmt::to_string(item.value_or(int64_t{0}))
                                 : fmt::format("{:#}", item.value_or(0.0));
      } else {
        text = entry.value<std::string>("true, false, a number, or text in quotes");
      }
    }
  }

  template <HasKeys T>
  void read(T& record) const {
    for (const auto& [key, item] : table()) {
      const Entry entry{item, std::string(key.str())};
      std::vector<std::string_view> known;
      list_keys(record, [&](std::string_view listed, auto member) {
        known.push_back(listed);
        if (listed == entry.name) {
          entry.read(record.*member);
        }
      });
      if (std::ranges::find(known, entry.name) == known.end()) {
        entry.refuse(fmt::format("unknown key '{}'; the keys here are {}", entry.name,
                                 fmt::join(known, ", ")));
      }
    }
  }
};

Scene read_document(toml::table document) {
  const toml::node* version = document.get("version");
  if (version == nullptr) {
    Entry{document, ""}.refuse(
        fmt::format("a scene must begin with `version = {}`", scene_version));
  }
  const Entry entry{*version, "version"};
  if (const auto number = entry.value<int64_t>("a whole number"); number != scene_version) {
    entry.refuse(fmt::format("the scene is of version {}, and this Shadestep reads version {}",
                             number, scene_version));
  }
  document.erase("version");
  Scene scene;
  Entry{document, "the scene"}.read(scene);
  return scene;
}

// Fills in the `contents` of a choice that names a file.
template <typename Choice, typename Contents>
std::optional<Failure> load(Choice& choice, Outcome<Choice> (*loader)(const std::string&),
                            Contents Choice::* contents) {
  if (!choice.file.empty()) {
    const Outcome<Choice> loaded = loader(choice.file);
    if (!loaded) {
      return loaded.failure();
    }
    choice.*contents = (*loaded).*contents;
  }
  return std::nullopt;
}

std::optional<Failure> load_contents(Scene& scene) {
  std::optional<Failure> failure = load(scene.mesh, load_mesh, &MeshChoice::mesh);
  for (auto& [name, buffer] : scene.buffers) {
    failure = failure ? failure : load(buffer, load_buffer, &BufferChoice::bytes);
  }
  for (auto& [name, texture] : scene.textures) {
    failure = failure ? failure : load(texture, load_texture, &TextureChoice::image);
  }
  return failure;
}

}  // namespace

std::string scene_path_for(const std::string& shader_path) {
  fs::path path(shader_path);
  return (path.extension() == ".wgsl" ? path.replace_extension() : path).string() + ".scene.toml";
}

Outcome<Scene> parse_scene(std::string_view toml, const std::string& path, SceneFiles files) {
  Scene scene;
  try {
    scene = read_document(toml::parse(toml));
  } catch (const toml::parse_error& error) {
    return Failure(FailureKind::usage,
                   fmt::format("{}:{}:{}: {}", path, error.source().begin.line,
                               error.source().begin.column, error.description()));
  }
  for_each_path(scene, [&](std::string& file) { file = fs::path(path).parent_path() / file; });
  std::optional<Failure> failure = check_scene(scene);
  if (!failure && files == SceneFiles::load) {
    failure = load_contents(scene);
  }
  if (failure) {
    return Failure(failure->kind, fmt::format("{}: {}", path, failure->message()));
  }
  return scene;
}

Outcome<Scene> load_scene(const std::string& path, SceneFiles files) {
  const Outcome<std::string> text = read_input_file(path, limits::scene_file_bytes);
  return text ? parse_scene(*text, path, files) : text.failure();
}

Outcome<Scene> load_scene_beside(const std::string& shader_path, SceneFiles files) {
  const std::string path = scene_path_for(shader_path);
  std::error_code ignored;
  return fs::exists(path, ignored) ? load_scene(path, files) : Scene{};
}

}  // namespace shadestep

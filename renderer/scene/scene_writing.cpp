// From a scene to TOML as a person would write it: in a fixed order, with short numbers, and
// without what is as the default.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <filesystem>
#include <type_traits>

#include "compiler/system/files.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_keys.h"
#include "renderer/scene/toml_patch.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

// Its overloads call one another, so they are members.
struct Toml {
  static std::string text(std::string_view string) { return toml_string(string); }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  static std::string text(Number number) {
    // Sliders give floats, whose digits as doubles are noise.
    const auto single = static_cast<float>(number);
    const std::string digits = fmt::to_string(number);
    const bool fraction = digits.find('.') != std::string::npos;
    if (fraction && static_cast<double>(single) == static_cast<double>(number)) {
      return fmt::to_string(single);
    }
    return digits == "-0" ? "-0.0" : digits;
  }

  template <typename Enum>
    requires std::is_enum_v<Enum>
  static std::string text(Enum choice) {
    return text(spelling(choice));
  }

  template <typename T>
  static std::string text(const std::optional<T>& maybe) {
    return text(*maybe);
  }

  template <typename T, size_t count>
  static std::string text(const std::array<T, count>& fixed) {
    return text(std::vector(fixed.begin(), fixed.end()));
  }

  template <typename T>
  static std::string text(const std::vector<T>& list) {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const T& item : list) {
      items.push_back(text(item));
    }
    return items.size() == 1 && std::is_arithmetic_v<T>
               ? items[0]
               : fmt::format("[{}]", fmt::join(items, ", "));
  }

  template <HasKeys T>
  static std::string text(const T& record) {
    return fmt::format("{{ {} }}", fmt::join(lines(record), ", "));
  }

  template <typename T>
  static std::vector<std::string> lines(const ByName<T>& named) {
    std::vector<std::string> all;
    all.reserve(named.size());
    for (const auto& [name, value] : named) {
      all.push_back(fmt::format("{} = {}", toml_key(name), text(value)));
    }
    return all;
  }

  static std::vector<std::string> lines(const Definitions& definitions) {
    std::vector<std::string> all;
    for (const auto& [name, value] : definitions) {
      const std::string given = value.value_or("");
      const bool is_integer = fmt::to_string(std::strtoll(given.c_str(), nullptr, 10)) == given;
      all.push_back(fmt::format("{} = {}", toml_key(name),
                                given.empty() ? text(value.has_value())
                                : is_integer  ? given
                                              : text(std::string_view(given))));
    }
    return all;
  }

  template <HasKeys T>
  static std::vector<std::string> lines(const T& record) {
    const T usual;
    std::vector<std::string> all;
    list_keys(record, [&](std::string_view key, auto member) {
      if (record.*member == usual.*member) {
        return;
      }
      if constexpr (requires { lines(record.*member); }) {
        all.push_back(fmt::format("\n[{}]\n{}", key, fmt::join(lines(record.*member), "\n")));
      } else {
        all.push_back(fmt::format("{} = {}", key, text(record.*member)));
      }
    });
    return all;
  }
};

// Without `before`, the file is brought into line with `after`.
std::optional<Failure> write_scene(const Scene* before, const Scene& after,
                                   const std::string& path) {
  std::error_code absent;
  const Outcome<std::string> old = fs::is_regular_file(path, absent)
                                       ? read_input_file(path, limits::scene_file_bytes)
                                       : std::string();
  if (!old) {
    return old.failure();
  }
  const auto refusal = [](const Failure& cause, std::string_view why) {
    return Failure(cause.kind,
                   fmt::format("the scene was not saved, since {}: {}", why, cause.message()));
  };
  const std::string wanted = scene_text(after, path);
  // A file's name may not be UTF-8, as TOML must be.
  if (const Outcome<Scene> again = parse_scene(wanted, path, SceneFiles::skip); !again) {
    return refusal(again.failure(), "it could not be read again");
  }
  if (is_toml_without_keys(*old)) {
    return write_text(path, *old + (old->empty() || old->ends_with('\n') ? "" : "\n") + wanted);
  }
  const Outcome<Scene> saved = parse_scene(*old, path, SceneFiles::skip);
  if (!saved) {
    return refusal(saved.failure(), "its file must be mended or removed first");
  }
  const std::string text =
      patch_toml(*old, scene_text(before != nullptr ? *before : *saved, path), wanted);
  if (const Outcome<Scene> merged = parse_scene(text, path, SceneFiles::skip); !merged) {
    return refusal(merged.failure(), "the changes do not fit its file");
  }
  return text == *old ? std::nullopt : write_atomically(path, text);
}

}  // namespace

std::string path_from(const std::string& neighbour, const std::string& file) {
  std::error_code ignored;
  return fs::proximate(fs::absolute(file, ignored), fs::absolute(neighbour, ignored).parent_path(),
                       ignored);
}

std::string scene_text(const Scene& scene) {
  std::vector<std::string> lines = Toml::lines(scene);
  lines.insert(lines.begin(), fmt::format("version = {}", scene_version));
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::string scene_text(const Scene& scene, const std::string& path) {
  Scene moved = scene;
  for_each_path(moved, [&](std::string& file) { file = path_from(path, file); });
  return scene_text(moved);
}

std::optional<Failure> save_scene(const Scene& scene, const std::string& path) {
  return write_scene(nullptr, scene, path);
}

std::optional<Failure> save_scene_changes(const Scene& before, const Scene& after,
                                          const std::string& path) {
  return write_scene(&before, after, path);
}

}  // namespace shadestep

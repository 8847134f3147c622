// From a scene to TOML as a person would write it: in a fixed order, with short numbers, and
// without what is as the default.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <type_traits>

#include "compiler/system/files.h"
#include "renderer/scene/files.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_keys.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

// Its overloads call one another, so they are members.
struct Toml {
  static std::string text(std::string_view string) {
    std::string quoted = "\"";
    for (const char c : string) {
      const bool plain = c != '"' && c != '\\' && std::iscntrl(static_cast<unsigned char>(c)) == 0;
      quoted += plain ? std::string(1, c) : fmt::format("\\u{:04X}", int{c});
    }
    return quoted + '"';
  }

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
      const bool bare = !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
        return c == '_' || std::isalnum(c) != 0;
      });
      all.push_back(fmt::format("{} = {}", bare ? name : text(name), text(value)));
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

}  // namespace

std::string scene_text(const Scene& scene, const std::string& path) {
  Scene moved = scene;
  std::error_code ignored;
  const fs::path folder = fs::absolute(path, ignored).parent_path();
  for_each_path(moved, [&](std::string& file) {
    file = fs::proximate(fs::absolute(file, ignored), folder, ignored);
  });
  std::vector<std::string> lines = Toml::lines(moved);
  lines.insert(lines.begin(), fmt::format("version = {}", scene_version));
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::optional<Failure> save_scene(const Scene& scene, const std::string& path) {
  return write_atomically(path, scene_text(scene, path));
}

}  // namespace shadestep

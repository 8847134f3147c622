// From a scene to TOML as a person would write it: in a fixed order, with short numbers, and
// without what is as the default.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <type_traits>

#include "compiler/system/files.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_keys.h"
#include "renderer/scene/scene_paths.h"
#include "renderer/scene/toml_patch.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

// Its overloads call one another, so they are members.
struct Toml {
  int version = 1;  // The lowest that has all the keys so far.

  static std::string text(std::string_view string) { return toml_string(string); }

  static std::string text(uint8_t mask) {
    std::string letters;
    for (size_t bit = 0; bit < mask_letters.size(); ++bit) {
      letters += (mask & (1U << bit)) != 0 ? mask_letters.substr(bit, 1) : "";
    }
    return toml_string(letters);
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
  std::string text(const std::optional<T>& maybe) {
    return text(*maybe);
  }

  template <typename T, size_t count>
  std::string text(const std::array<T, count>& fixed) {
    return text(std::vector(fixed.begin(), fixed.end()));
  }

  template <typename T>
  std::string text(const std::vector<T>& list) {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const T& item : list) {
      items.push_back(text(item));
    }
    return items.size() == 1 && !std::is_same_v<T, std::string>
               ? items[0]
               : fmt::format("[{}]", fmt::join(items, ", "));
  }

  template <HasKeys T>
  std::string text(const T& record) {
    const std::vector<std::string> members = lines(record);
    if constexpr (HasShortForm<T>) {
      if (const std::string& name = record.*short_form(record);
          members.size() == (name.empty() ? 0 : 1)) {
        return text(name);
      }
    }
    return members.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(members, ", "));
  }

  template <typename T>
  std::vector<std::string> lines(const ByName<T>& named) {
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

  // Calls `write(key, value)` for what is not as the default, and for the keys of `always`.
  template <HasKeys T>
  void for_each_choice(const T& record, const auto& write,
                       std::span<const std::string_view> always = {}) {
    const T usual{};
    list_keys(record, [&](std::string_view key, auto member, int since = 1) {
      const auto& value = std::invoke(member, record);
      if (value != std::invoke(member, usual) || std::ranges::count(always, key) > 0) {
        version = std::max(version, since);
        write(key, value);
      }
    });
  }

  template <HasKeys T>
  std::vector<std::string> lines(const T& record) {
    std::vector<std::string> all;
    for_each_choice(record, [&](std::string_view key, const auto& value) {
      all.push_back(fmt::format("{} = {}", key, text(value)));
    });
    return all;
  }

  // Each table has a header.
  std::string top_text(const Scene& scene) {
    std::string all;
    for_each_choice(scene, [&](std::string_view key, const auto& value) {
      if constexpr (requires { lines(value); }) {
        all += fmt::format("\n[{}]\n{}\n", key, fmt::join(lines(value), "\n"));
      } else {
        all += fmt::format("{} = {}\n", key, text(value));
      }
    });
    return all;
  }

  // Each name in a table has a line.
  template <HasKeys T>
  std::string listed_text(std::string_view list, const T& record,
                          std::span<const std::string_view> always = {}) {
    std::string all = fmt::format("[[{}]]\n", list);
    const auto write = [&]<typename Value>(std::string_view key, const Value& value) {
      if constexpr (requires { typename Value::mapped_type; }) {
        for (const std::string& line : lines(value)) {
          all += fmt::format("{}.{}\n", key, line);
        }
      } else {
        all += fmt::format("{} = {}\n", key, text(value));
      }
    };
    for_each_choice(record, write, always);
    version = scene_version;
    return all;
  }

  std::string call_text(CallChoice call) {
    const Scene usual;
    call.scene.size = call.owns.size ? call.scene.size : usual.size;
    call.scene.mesh = call.owns.mesh ? call.scene.mesh : usual.mesh;
    call.scene.camera = call.owns.camera ? call.scene.camera : usual.camera;
    std::vector<std::string_view> owned;
    list_owned_keys([&](std::string_view key, auto flag) {
      if (call.owns.*flag) {
        owned.push_back(key);
      }
    });
    return listed_text("calls", call, owned);
  }
};

struct SceneTexts {
  std::string top;
  std::vector<std::string> calls;
  std::vector<std::string> expectations;

  std::string whole() const {
    return fmt::format("{}{}{}{}{}", top, calls.empty() ? "" : "\n", fmt::join(calls, "\n"),
                       expectations.empty() ? "" : "\n", fmt::join(expectations, "\n"));
  }
};

// A call that runs `usual_shader` does not name it.
SceneTexts texts_of(const Scene& scene, const std::string& usual_shader = "") {
  Toml toml;
  SceneTexts texts;
  for (const Expectation& expectation : expectations_of(scene)) {
    texts.expectations.push_back(toml.listed_text("expect", expectation));
  }
  if (!scene.frame) {
    const std::string keys = toml.top_text(scene);
    texts.top = fmt::format("version = {}\n{}", toml.version, keys);
    return texts;
  }
  const FrameScene frame = frame_of(scene);
  texts.top = fmt::format("version = {}\n", scene_version);
  if (!frame.picture.empty()) {
    texts.top += fmt::format("picture = {}\n", toml_string(frame.picture));
  }
  texts.top += toml.top_text(frame.shared);
  for (CallChoice call : *frame.calls) {
    if (call.file == usual_shader || !call.runs_shader()) {
      call.file.clear();
    }
    texts.calls.push_back(toml.call_text(std::move(call)));
  }
  return texts;
}

SceneTexts texts_at(Scene scene, const std::string& path) {
  for_each_path(scene, [&](std::string& file) { file = path_from(path, file); });
  return texts_of(scene, path_from(path, shader_path_for(path)));
}

// Without `before`, the file is brought into line with `after`.
std::optional<Failure> write_scene(const Scene* before, const Scene& after,
                                   const std::string& path) {
  if (after.frame && after.frame->recorded) {
    return Failure(FailureKind::usage, "a recording's frame cannot be saved as a scene");
  }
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
  const SceneTexts wanted = texts_at(after, path);
  // A file's name may not be UTF-8, as TOML must be.
  if (const Outcome<Scene> again = parse_scene(wanted.whole(), path, SceneFiles::skip); !again) {
    return refusal(again.failure(), "it could not be read again");
  }
  if (is_toml_without_keys(*old)) {
    return write_text(path,
                      *old + (old->empty() || old->ends_with('\n') ? "" : "\n") + wanted.whole());
  }
  const Outcome<Scene> saved = parse_scene(*old, path, SceneFiles::skip);
  if (!saved) {
    return refusal(saved.failure(), "its file must be mended or removed first");
  }
  const SceneTexts present = texts_at(*saved, path);
  const SceneTexts from = before != nullptr ? texts_at(*before, path) : present;
  std::string text = patch_toml_list(patch_toml(*old, from.top, wanted.top), "calls",
                                     {present.calls, from.calls, wanted.calls});
  text = patch_toml_list(std::move(text), "expect",
                         {present.expectations, from.expectations, wanted.expectations});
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

std::string scene_text(const Scene& scene) { return texts_of(scene).whole(); }

std::string scene_text(const Scene& scene, const std::string& path) {
  return texts_at(scene, path).whole();
}

std::optional<Failure> save_scene(const Scene& scene, const std::string& path) {
  return write_scene(nullptr, scene, path);
}

std::optional<Failure> save_scene_changes(const Scene& before, const Scene& after,
                                          const std::string& path) {
  return write_scene(&before, after, path);
}

}  // namespace shadestep

// From TOML to a scene. Every mistake is reported with its line, and no key is passed over.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <type_traits>

#include "compiler/source/suggestion.h"
#include "compiler/system/files.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_keys.h"
#include "renderer/scene/scene_paths.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scene_suffix = ".scene.toml";

// Empty if none is near.
std::string nearest_hint(std::string_view wrong, std::span<const std::string_view> known) {
  const std::vector<Label> hints = did_you_mean(wrong, known);
  return hints.empty() ? "" : "; " + hints[0].message;
}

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

  // Each is a `what`, under a header with the entry's name.
  const toml::array& tables(std::string_view what) const {
    const toml::array* list = node.as_array();
    if (list == nullptr || !list->is_array_of_tables() || list->front().as_table()->is_inline()) {
      refuse(fmt::format("each {} must stand under a line `[[{}]]` of its own", what, name));
    }
    return *list;
  }

  void read(bool& flag) const { flag = value<bool>("true or false"); }
  void read(uint32_t& count) const { count = value<uint32_t>("a whole number, 0 or more"); }
  void read(uint64_t& count) const { count = value<uint64_t>("a whole number, 0 or more"); }
  void read(int32_t& number) const { number = value<int32_t>("a whole number"); }
  void read(std::string& text) const { text = value<std::string>("text in quotes"); }
  void read(double& number) const {
    number = node.is_boolean() ? value<int>("a number") : value<double>("a number");
  }
  void read(float& number) const { number = static_cast<float>(value<double>("a number")); }

  void read(uint8_t& mask) const {
    constexpr std::string_view what = "channels in quotes, such as \"rgb\"";
    mask = 0;
    for (const char letter : value<std::string>(what)) {
      const size_t bit = mask_letters.find(letter);
      if (bit == std::string_view::npos) {
        expected(what);
      }
      mask |= static_cast<uint8_t>(1U << bit);
    }
  }

  template <typename Enum>
    requires std::is_enum_v<Enum>
  void read(Enum& choice) const {
    const std::string_view given = node.value_or(std::string_view{});
    const std::optional<Enum> found = from_spelling<Enum>(given);
    if (!found) {
      const std::string hint = nearest_hint(given, spellings(Enum{}));
      expected(fmt::format("one of \"{}\"{}", fmt::join(spellings(Enum{}), "\", \""), hint));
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

  // A value to clear to, which is filled up as a texel is.
  void read(std::optional<Texel>& texel) const {
    Numbers list;
    read(list);
    if (list.empty() || list.size() > 4) {
      expected("1 to 4 numbers");
    }
    texel = Texel{0, 0, 0, 1};
    std::ranges::copy(list, texel->begin());
  }

  void read(std::vector<std::array<std::string, 2>>& pairs) const {
    const toml::array* items = node.as_array();
    if (items != nullptr && (items->empty() || items->front().is_array())) {
      for (const toml::node& item : *items) {
        Entry{item, name}.read(pairs.emplace_back());
      }
    } else {
      read(pairs.emplace_back());
    }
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
      } else if (item.is_integer()) {
        text = fmt::to_string(item.value_or(int64_t{0}));
      } else if (item.is_floating_point()) {
        const std::string digits = fmt::to_string(item.value_or(0.0));
        text =
            digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
      } else {
        text = entry.value<std::string>("true, false, a number, or text in quotes");
      }
    }
  }

  // `others` are keys that may stand there too, and that somebody else reads.
  template <HasKeys T>
  void read(T& record, std::span<const std::string_view> others = {}) const {
    if constexpr (HasShortForm<T>) {
      if (!node.is_table()) {
        record.*short_form(record) = value<std::string>("a name in quotes, or a table");
        return;
      }
    }
    for (const auto& [key, item] : table()) {
      const Entry entry{item, std::string(key.str())};
      std::vector<std::string_view> known;
      list_keys(record, [&](std::string_view listed, auto member, int /*version*/ = 1) {
        known.push_back(listed);
        if (listed == entry.name) {
          entry.read(std::invoke(member, record));
        }
      });
      known.insert(known.end(), others.begin(), others.end());
      if (std::ranges::count(known, entry.name) == 0) {
        const std::string hint = nearest_hint(entry.name, known);
        entry.refuse(fmt::format(
            "unknown key '{}'{}", entry.name,
            hint.empty() ? fmt::format("; the keys here are {}", fmt::join(known, ", ")) : hint));
      }
    }
  }

  // `why` follows the key's name.
  void forbid(std::string_view key, std::string_view why) const {
    if (const toml::node* item = table().get(key)) {
      Entry{*item, ""}.refuse(fmt::format("'{}' {}", key, why));
    }
  }
};

constexpr std::string_view no_feeds =
    "is for a lone shader; calls pass on what they write by `bind`, `attributes` and `swap`";

constexpr std::string_view no_function =
    "is for a lone shader, or goes under an [[expect]] of its own";

CallChoice read_call(const Entry& entry, const std::string& path) {
  entry.forbid("function", no_function);
  entry.forbid("feeds", no_feeds);
  constexpr std::string_view goes_on_top =
      "is the whole frame's, so it goes above the first [[calls]]";
  entry.forbid("picture", goes_on_top);
  for (const std::string_view key : keys_of_no_call) {
    entry.forbid(key, goes_on_top);
  }
  CallChoice call{.place = {fmt::format("{}:{}", path, entry.node.source().begin.line)}};
  entry.read(call);
  list_owned_keys(
      [&](std::string_view key, auto owned) { call.owns.*owned = entry.table().contains(key); });
  for (const auto& [key, item] : entry.table()) {
    if (!call.runs_shader() && std::ranges::count(keys_of_any_call, key.str()) == 0) {
      entry.forbid(key.str(), "is for a call that runs a shader, not for a copy or a clear");
    }
  }
  if (call.scene.partners.compute) {
    Entry{*entry.table().get("stages"), ""}.forbid("compute", "is a call of its own in a frame");
  }
  return call;
}

std::vector<CallChoice> read_calls(const Entry& entry, const std::string& path) {
  const toml::array& list = entry.tables("call");
  if (list.size() > limits::calls) {
    Entry{list[limits::calls], ""}.refuse(
        fmt::format("there are {} calls, and the limit is {}", list.size(), limits::calls));
  }
  std::vector<CallChoice> calls;
  for (const toml::node& item : list) {
    calls.push_back(read_call({item, "calls"}, path));
  }
  return calls;
}

Expectation read_expectation(const Entry& entry, const std::string& path) {
  Expectation read{.place = {fmt::format("{}:{}", path, entry.node.source().begin.line)}};
  entry.read(read);
  for (const auto& [key, given] : {std::pair("tolerance", read.tolerance),
                                   std::pair("relative_tolerance", read.relative_tolerance)}) {
    if (given && (!std::isfinite(*given) || *given < 0)) {
      entry.forbid(key, "must be a number, 0 or more");
    }
  }
  if (read.frames == 0) {
    entry.forbid("frames", "must be 1 or more");
  }
  if (!read.function.empty()) {
    entry.forbid("entry", "cannot stand beside 'function'");
  }
  return read;
}

std::vector<Expectation> read_expectations(const Entry& entry, const std::string& path) {
  std::vector<Expectation> all;
  for (const toml::node& item : entry.tables("expectation")) {
    all.push_back(read_expectation({item, "expect"}, path));
  }
  return all;
}

// Version 2 only adds keys, so either is read in one way. Paths stay as they are written.
Scene read_document(const toml::table& document, const std::string& path) {
  const Entry top{document, "the scene"};
  const toml::node* version = document.get("version");
  if (version == nullptr) {
    top.refuse(fmt::format("a scene must begin with `version = {}`",
                           document.contains("calls") ? scene_version : 1));
  }
  const Entry entry{*version, "version"};
  if (const auto number = entry.value<int64_t>("a whole number");
      number < 1 || number > scene_version) {
    entry.refuse(
        fmt::format("the scene is of version {}, and this Shadestep reads versions 1 to {}", number,
                    scene_version));
  }
  FrameScene frame;
  top.read(frame.shared,
           std::to_array<std::string_view>({"version", "picture", "calls", "expect"}));
  if (const toml::node* expect = document.get("expect")) {
    frame.shared.expectations = share(Expectations{read_expectations({*expect, "expect"}, path)});
  }
  const toml::node* calls = document.get("calls");
  if (calls == nullptr) {
    top.forbid("picture", "is for a scene with [[calls]]");
    return frame.shared;
  }
  top.forbid("feeds", no_feeds);
  top.forbid("function", no_function);
  for (const std::string_view key : keys_of_calls_alone) {
    top.forbid(key, "is one call's, so it goes under that call's [[calls]]");
  }
  if (const toml::node* picture = document.get("picture")) {
    Entry{*picture, "picture"}.read(frame.picture);
  }
  frame.calls = share(read_calls({*calls, "calls"}, path));
  return scene_of_last_call(frame);
}

// Gives the calls that name no file this one.
Scene with_shader(const Scene& scene, const std::string& shader) {
  FrameScene frame = *scene.frame;
  std::vector<CallChoice> calls = *frame.calls;
  for (CallChoice& call : calls) {
    if (call.runs_shader() && call.file.empty()) {
      call.file = shader;
    }
  }
  frame.calls = share(std::move(calls));
  return scene_of_call(frame, scene.call);
}

}  // namespace

std::string scene_path_for(const std::string& shader_path) {
  fs::path path(shader_path);
  return (path.extension() == ".wgsl" ? path.replace_extension() : path)
      .string()
      .append(scene_suffix);
}

std::string shader_path_for(const std::string& scene_path) {
  const std::string stem = scene_path.ends_with(scene_suffix)
                               ? scene_path.substr(0, scene_path.size() - scene_suffix.size())
                               : fs::path(scene_path).replace_extension().string();
  std::error_code absent;
  return fs::is_regular_file(stem, absent) && !fs::exists(stem + ".wgsl", absent) ? stem
                                                                                  : stem + ".wgsl";
}

Outcome<Scene> parse_scene(std::string_view toml, const std::string& path, SceneFiles files,
                           const std::string& shader) {
  Scene scene;
  try {
    scene = read_document(toml::parse(toml), path);
  } catch (const toml::parse_error& error) {
    return Failure(FailureKind::usage,
                   fmt::format("{}:{}:{}: {}", path, error.source().begin.line,
                               error.source().begin.column, error.description()));
  }
  for_each_path(scene, [&](std::string& file) { file = fs::path(path).parent_path() / file; });
  if (scene.frame) {
    scene = with_shader(scene, shader.empty() ? shader_path_for(path) : shader);
  }
  if (std::optional<Failure> failure = check_scene(scene, path)) {
    return *std::move(failure);
  }
  if (const auto failure = files == SceneFiles::load ? load_contents(scene) : std::nullopt) {
    return Failure(failure->kind, fmt::format("{}: {}", path, failure->message()));
  }
  return scene;
}

Outcome<Scene> load_scene(const std::string& path, SceneFiles files, const std::string& shader) {
  const Outcome<std::string> text = read_input_file(path, limits::scene_file_bytes);
  return text ? parse_scene(*text, path, files, shader) : text.failure();
}

Outcome<Scene> load_scene_beside(const std::string& shader_path, SceneFiles files) {
  const std::string path = scene_path_for(shader_path);
  std::error_code ignored;
  return fs::exists(path, ignored) ? load_scene(path, files, shader_path) : Scene{};
}

}  // namespace shadestep

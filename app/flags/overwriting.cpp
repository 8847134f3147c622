#include "app/flags/overwriting.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "compiler/link/link.h"
#include "compiler/ownpass/scripts.h"
#include "compiler/system/files.h"
#include "compiler/system/process.h"
#include "renderer/project/file_kind.h"
#include "renderer/scene/files.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {
namespace {

constexpr auto writing_flags = std::to_array<std::string_view>(
    {"--output", "--dump", "--save-scene", "--record", "--screenshot", "--junit"});
constexpr auto reading_flags = std::to_array<std::string_view>(
    {"--prepend", "--vertex-file", "--fragment-file", "--scene", "--buffer", "--texture", "--mesh",
     "--attribute", "--indices", "--host", "--numbers", "--hex", "--pass-command"});

std::vector<std::string> paths_of(const Arguments& arguments, std::string_view flag) {
  std::vector<std::string> paths = arguments.values(flag);
  if (flag == "--dump" || flag == "--buffer" || flag == "--texture" || flag == "--attribute" ||
      flag == "--pass-command") {
    for (std::string& path : paths) {
      path.erase(0, path.find('=') + 1);
    }
  }
  if (flag == "--attribute" || flag == "--indices") {
    for (std::string& path : paths) {
      path = path.substr(0, path.find(','));
    }
  }
  if (flag == "--pass-command") {
    for (const std::string& command : std::exchange(paths, {})) {
      std::ranges::move(scripts_of(command), std::back_inserter(paths));
    }
  }
  return paths;
}

// Some outputs are a new version of an input. `reading` is empty for the shader.
bool updates(const Arguments& arguments, std::string_view writing, std::string_view reading,
             const std::string& input) {
  const OpenedKind kind = reading == "--scene" ? OpenedKind::scene : kind_to_open(input);
  return (writing == "--dump" && reading == "--buffer") ||
         (writing == "--save-scene" && kind == OpenedKind::scene) ||
         (reading.empty() && kind == OpenedKind::shader && arguments.has("--shrink"));
}

// As if flags had named them.
void add_files_of(const Scene& scene, Arguments& arguments) {
  auto& flags = arguments.flags;
  std::ranges::copy(scene.prepend, std::back_inserter(flags["--prepend"]));
  flags["--vertex-file"].push_back(scene.partners.vertex_file);
  flags["--fragment-file"].push_back(scene.partners.fragment_file);
  std::ranges::move(files_of(scene.mesh), std::back_inserter(flags["--mesh"]));
  for (const auto& [key, buffer] : scene.buffers) {
    flags["--buffer"].push_back("=" + buffer.file);
  }
  for (const auto& [key, texture] : scene.textures) {
    for (const std::string& file : files_of(texture)) {
      flags["--texture"].push_back("=" + file);
    }
  }
}

std::optional<Failure> check_outputs_differ(const Arguments& arguments) {
  std::vector<std::pair<std::string_view, std::string>> outputs;
  for (const std::string_view flag : writing_flags) {
    for (const std::string& name : paths_of(arguments, flag)) {
      const std::string path = name == "-" ? system::standard_output_path : name;
      for (const auto& [earlier_flag, earlier] : outputs) {
        if (is_same_file(path, earlier) && !system::is_null_device(path)) {
          return Failure(FailureKind::usage,
                         fmt::format("{} and {} would both write '{}'", earlier_flag, flag, name));
        }
      }
      outputs.emplace_back(flag, path);
    }
  }
  return std::nullopt;
}

std::vector<std::string> paths_of_all(const Arguments& arguments,
                                      std::span<const std::string_view> flags) {
  std::vector<std::string> files;
  for (const std::string_view flag : flags) {
    std::ranges::move(paths_of(arguments, flag), std::back_inserter(files));
  }
  return files;
}

}  // namespace

std::vector<std::string> files_read_by_flags(const Arguments& arguments) {
  return paths_of_all(arguments, reading_flags);
}

std::vector<std::string> files_written_by_flags(const Arguments& arguments) {
  return paths_of_all(arguments, writing_flags);
}

std::optional<Failure> check_no_overwriting(const Arguments& arguments) {
  std::vector<std::pair<std::string_view, std::string>> inputs;
  inputs.reserve(arguments.files.size());
  for (const std::string& file : arguments.files) {
    inputs.emplace_back("", file);
  }
  for (const std::string_view flag : reading_flags) {
    for (const std::string& path : paths_of(arguments, flag)) {
      inputs.emplace_back(flag, path);
    }
  }
  for (const std::string_view writing : writing_flags) {
    for (const std::string& output : paths_of(arguments, writing)) {
      for (const auto& [reading, input] : inputs) {
        if (std::error_code absent; std::filesystem::is_regular_file(input, absent) &&
                                    std::filesystem::equivalent(output, input, absent) &&
                                    !updates(arguments, writing, reading, input)) {
          return Failure(
              FailureKind::usage,
              fmt::format("{} would overwrite '{}', which this command reads", writing, input));
        }
      }
    }
  }
  return check_outputs_differ(arguments);
}

std::optional<Failure> check_no_overwriting(Arguments arguments, const std::string& shader,
                                            const Scene& scene) {
  if (!scene.texts.contains(shader)) {
    arguments.files.push_back(shader);
    arguments.flags.try_emplace("--scene", std::vector<std::string>{scene_path_for(shader)});
  }
  add_files_of(scene, arguments);
  if (scene.frame && !scene.frame->recorded) {
    for (const CallChoice& call : *scene.frame->calls) {
      if (call.file != shader) {
        arguments.flags["--prepend"].push_back(call.file);
      }
      add_files_of(call.scene, arguments);
    }
    add_files_of(scene.frame->shared, arguments);
  }
  return check_no_overwriting(arguments);
}

std::optional<Failure> check_no_overwriting(Arguments arguments, const Linked& linked) {
  for (const auto& file : std::span(linked.files).first(linked.files.size() - 1)) {
    arguments.flags["--prepend"].push_back(file->path);
  }
  return check_no_overwriting(arguments);
}

}  // namespace shadestep

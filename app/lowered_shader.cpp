#include "app/lowered_shader.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/report.h"
#include "app/scene_flags.h"

namespace shadestep {
namespace {

void warn_of_unused_offsets(const Lowering& lowering) {
  const std::vector<HostValue>& added = lowering.steps.back().facts.immediates;
  for (const auto& [name, offset] : lowering.options.immediate_offsets) {
    if (std::ranges::count(added, name, &HostValue::name) == 0) {
      warn(fmt::format("--immediate-offset {}: no pass added a push constant of this name", name));
    }
  }
}

}  // namespace

std::vector<Flag> lowering_flags() {
  std::vector<Flag> flags = shader_flags();
  for (const Flag& flag : scene_flags()) {
    if (flag.name == "--scene" || flag.name.ends_with("-file")) {
      flags.push_back(flag);
    }
  }
  return flags;
}

OpenedShader open_shader(const Arguments& arguments, SceneFiles files) {
  const std::string& file = arguments.files.front();
  Outcome<Scene> scene = read_scene(arguments, file, files);
  const Outcome<LoweringOptions> options =
      scene ? read_lowering_options(arguments) : scene.failure();
  const auto text = options ? open_text(file, *scene) : options.failure();
  if (!text) {
    return {report(text.failure())};
  }
  report(*(*text)->source, (*text)->checked.diagnostics);
  return {(*text)->checked.valid ? ExitStatus::success : ExitStatus::shader_error,
          *std::move(scene), *options, *text};
}

LoweredShader lower_shader(const Arguments& arguments) {
  const OpenedShader shader = open_shader(arguments, SceneFiles::skip);
  if (shader.status != ExitStatus::success) {
    return {shader.status};
  }
  auto [lowering, shares_immediates, unread] =
      lower_entry(*shader.text, shader.options, shader.scene);
  if (unread && (arguments.has("--vertex-file") || arguments.has("--fragment-file"))) {
    return {report(*unread)};
  }
  if (unread && shares_immediates) {
    warn("the push constants' offsets leave out the scene's other stage: " + unread->message());
  }
  if (!lowering.failure && shader.options.until.empty()) {
    warn_of_unused_offsets(lowering);
  }
  const ExitStatus status =
      lowering.failure ? report(*shader.text->source, *lowering.failure) : ExitStatus::success;
  return {status, shader.text->source, std::move(lowering)};
}

}  // namespace shadestep

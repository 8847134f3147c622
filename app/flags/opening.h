// From a command's arguments to its shader, its steps or an open project. Each reports what is
// wrong. The user's own mistakes are found before a device is asked for.

#pragma once

#include "app/flags/shader_flags.h"
#include "renderer/project/project.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {

struct Recording;

struct OpenedShader {
  ExitStatus status = ExitStatus::success;  // If it is not, the cause has been reported.
  Scene scene;
  LoweringOptions options;
  std::shared_ptr<const CheckedText> text;
};

struct LoweredShader {
  ExitStatus status = ExitStatus::success;  // If it is not, the cause has been reported.
  std::shared_ptr<const Source> source;
  Lowering lowering;
  std::shared_ptr<const Linked> linked;
  std::vector<Step> steps;

  // Its last tree as SPIR-V, for the steps after that.
  Outcome<SpirvModule> spirv(DiscardMode discard) const;
  Outcome<TargetText> print(const Step& step, DiscardMode discard) const;
};

// The command's first file, linked and checked. A recording of it lends the definitions that it was
// made with, and stands in for a project that is not here.
OpenedShader open_shader(const Arguments& arguments, SceneFiles files = SceneFiles::skip,
                         const Recording* recording = nullptr);

// The flags that lower_shader reads.
std::vector<Flag> lowering_flags();
// One entry point, with no device.
LoweredShader lower_shader(const Arguments& arguments);

// Opens the command's first file under its shader, scene and device flags, and reaches the
// scene's frame.
ExitStatus prepare(const Arguments& arguments, Project& project,
                   const Recording* recording = nullptr);

}  // namespace shadestep

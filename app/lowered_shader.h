// From a command's arguments to its shader, and to one entry point's steps with no device.

#pragma once

#include "app/shader_flags.h"
#include "renderer/project/lowered.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {

struct OpenedShader {
  ExitStatus status = ExitStatus::success;  // If it is not, the cause has been reported.
  Scene scene;
  LoweringOptions options;
  std::shared_ptr<const CheckedText> text;
};

// Reads and checks the command's first file, under its shader and scene flags.
OpenedShader open_shader(const Arguments& arguments, SceneFiles files);

struct LoweredShader {
  ExitStatus status = ExitStatus::success;  // As above.
  std::shared_ptr<const Source> source;
  Lowering lowering;
};

// The flags that lower_shader reads.
std::vector<Flag> lowering_flags();
LoweredShader lower_shader(const Arguments& arguments);

}  // namespace shadestep

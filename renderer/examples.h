// The shaders that are built into the program.

#pragma once

#include <span>
#include <string_view>

#include "renderer/scene/scene.h"

namespace shadestep {

struct Example {
  std::string_view name;  // Its files are assets/examples/NAME.wgsl and NAME.scene.toml.
  std::string_view title;
  std::string_view summary;
  std::string_view pass;  // The step that repairs its picture, to open on. It may be empty.
  uint32_t call = 0;      // Of a frame, the one to open on.
  bool shows_workgroup = false;

  std::string file_name() const { return std::string(name) + ".wgsl"; }
  std::string_view text() const;
  Scene scene() const;  // It names the entry point and the target. A frame's holds the text too.
};

// The first is what a first start opens.
std::span<const Example> examples();

}  // namespace shadestep

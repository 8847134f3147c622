// The flags that choose a run's inputs and its device.

#pragma once

#include <string>
#include <vector>

#include "app/flags/arguments.h"
#include "renderer/project/machine.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {

Flag scene_flag();
// --scene, and those that change a part of the scene, such as --set and --size.
std::vector<Flag> scene_flags();
// --device, --timeout.
std::vector<Flag> device_flags();
Flag gpu_flag();

// The scene from --scene or from beside the file, if there is one, with the flags on top: these,
// and --entry, --target and --prepend. With no file and no --scene, it starts from `without_file`.
Outcome<Scene> read_scene(const Arguments& arguments, const std::string& file,
                          SceneFiles files = SceneFiles::load, const Scene& without_file = {});
// The flags' choices on top of the scene of this shader.
Outcome<Scene> apply_scene_flags(const Arguments& arguments, const std::string& file, Scene scene);
// From the device flags, and --discard.
Outcome<Machine> read_machine(const Arguments& arguments);

}  // namespace shadestep

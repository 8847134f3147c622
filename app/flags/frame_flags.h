// The flags that pick a call of a frame, and a frame of a simulation.

#pragma once

#include "app/flags/arguments.h"
#include "renderer/project/opened_file.h"

namespace shadestep {

class Project;

constexpr Flag call_flag() {
  return {"--call", "N|LABEL", "One call of a frame, as `shadestep calls` lists them"};
}
constexpr Flag frames_flag() {
  return {"--frames", "N", "Run N frames, each on the results of the last"};
}

// These throw a Failure.
uint32_t read_frames(const Arguments& arguments);
// In a frame, only those such as --draw go to the selected call alone.
Scene with_flags_for_every_call(Arguments arguments, const std::string& shader, const Scene& scene);
// The command's first file, with the call selected that --call names, or in a frame that --entry
// does, and with the flags' choices on top of its scene.
OpenedFile open_chosen_call(const Arguments& arguments, SceneFiles files);
// The one that --call names, or else all that have a shader. A lone shader counts as one.
std::vector<uint32_t> calls_to_visit(const Arguments& arguments, const Project& project);

// For a command that needs one.
Failure has_no_shader(const Arguments& arguments);

}  // namespace shadestep

// The first examples each show one pass repairing a picture. The rest are frames.

#include "renderer/examples.h"

#include <fmt/format.h>

#include "assets/assets.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {
namespace {

constexpr Example all[] = {
    {"discard", "Discard and derivatives",
     "A killed pixel stops feeding its neighbours' derivatives.", "demote-to-helper"},
    {"padding", "Gaps in a struct", "GLSL has no @size or @align, so members move.", "pad-structs"},
    {"array_length", "The length of an array", "HLSL knows only a buffer's size in bytes.",
     "calculate-array-length"},
    {"first_index", "First vertex and instance", "HLSL's indices count from 0 in every draw.",
     "offset-first-index"},
    {"shadows", "A shadow map with a cut-out", "A fault in the first draw shows in the later ones.",
     "demote-to-helper"},
    {"blur", "A separable blur", "Two dispatches, one for each axis.", "", 1},
    {"flock", "A flock", "A simulation over a swapped pair of buffers feeds a draw.", "", 1},
    {"prefix_sum", "A prefix sum",
     "Workgroup memory from barrier to barrier, and who wrote each cell.", "", 0, true},
};

}  // namespace

std::string_view Example::text() const { return asset("examples/" + file_name()); }

Scene Example::scene() const {
  const std::string path = fmt::format("examples/{}.scene.toml", name);
  Scene scene = *parse_scene(asset(path), path, SceneFiles::load, file_name());
  if (!scene.frame) {
    return scene;
  }
  FrameScene frame = *scene.frame;
  frame.shared.texts[file_name()] = share(std::string(text()));
  std::vector<CallChoice> calls = *frame.calls;
  for (CallChoice& each : calls) {
    each.place = {};  // The user has no such file.
  }
  frame.calls = share(std::move(calls));
  return scene_of_call(frame, call);
}

std::span<const Example> examples() { return all; }

}  // namespace shadestep

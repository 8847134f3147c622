// Changes to a frame, as the window makes them. Each takes the scene of the selected call, folds
// it, and gives the scene that is selected afterwards. `call` is an index in FrameScene::calls.
// What comes out may be past a limit, which check_scene says.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/scene/frame_scene.h"

namespace shadestep {

// What a lone shader's plan and inputs came to, chosen or guessed.
struct LoneShader {
  std::string file;
  std::string compute;  // The entry point of its dispatch, or empty.
  std::string draw;     // Its draw's chosen entry point, or else any of the user's; or empty.

  struct Feed {
    std::string reader;  // A variable or an attribute.
    std::string writer;  // A variable of the compute stage, or a member: `particles[].position`.
    bool in_compute = false;  // Which stages read it.
    bool in_draw = false;
    bool is_attribute = false;
  };
  std::vector<Feed> feeds;
};

// A frame of one or two calls that does what the lone shader did.
Scene as_frame(const Scene& lone, const LoneShader& shader);

// Puts it at that index, and selects it if it runs a shader.
Scene add_call(const Scene& scene, uint32_t call, CallChoice choice);
// It fails for the only call that runs a shader.
Outcome<Scene> remove_call(const Scene& scene, uint32_t call);
// Afterwards it has the index `to`. The selection follows its call.
Scene move_call(const Scene& scene, uint32_t call, uint32_t to);
// For any other change, such as to its label or its repeats. One that ran a shader still must.
Scene replace_call(const Scene& scene, uint32_t call, CallChoice choice);
Scene switch_call(const Scene& scene, uint32_t call, bool on);

// With no wire, each of these four is guessed again.
Scene wire_variable(const Scene& scene, uint32_t call, const std::string& variable,
                    std::optional<Wire> wire);
Scene wire_attribute(const Scene& scene, uint32_t call, const std::string& attribute,
                     std::optional<AttributeWire> wire);
Scene wire_color(const Scene& scene, uint32_t call, uint32_t location,
                 std::optional<TargetWire> wire);
Scene wire_depth(const Scene& scene, uint32_t call, std::optional<TargetWire> wire);

// In place of any swap that the call has of either name. The frame's state then lasts.
Scene add_swap(const Scene& scene, uint32_t call, const std::string& one, const std::string& other);
Scene remove_swap(const Scene& scene, uint32_t call, const std::string& name);
// Empty for the last texture that is written.
Scene present(const Scene& scene, const std::string& texture);

}  // namespace shadestep

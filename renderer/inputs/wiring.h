// What the rest of a frame has settled for one of its calls. Guesses follow it, and fill the gaps.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer/inputs/inputs.h"

namespace shadestep {

struct WiredBuffer {
  // The scene's values go on top of these. With none, the call guesses its first contents.
  std::optional<Blob> bytes;
  uint64_t least_size = 0;  // What other calls need of a guess.
  uint64_t size = 0;        // If not 0, a better guess than any.
  std::string like;         // The binding of a buffer that it must be as long as.

  bool operator==(const WiredBuffer&) const = default;
};

struct WiredTexture {
  Texture texture;
  std::optional<Pattern> pattern;
  std::string guess;

  bool operator==(const WiredTexture&) const = default;
};

struct WiredAttribute {
  AttributeInput::Feed feed;
  // It has a member's name and type, which is not enough for one that seems to come from the mesh.
  bool only_likely = false;

  bool operator==(const WiredAttribute&) const = default;
};

// How the draws of a frame go together.
struct Staging {
  bool has_normals = false;  // Some draw takes them, so all get a mesh that shows them.
  bool has_shadows = false;  // Their rays are parallel, so the light is far away.
  bool has_floor = false;    // For them to fall on.
  bool from_light = false;   // This draw makes a shadow map, so its camera is the light.

  bool operator==(const Staging&) const = default;
};

// In Wiring::buffers, the push-constant block.
constexpr std::string_view immediates_key = "immediates";

struct Wiring {
  ByName<WiredBuffer> buffers;  // These two are by binding_key.
  ByName<WiredTexture> textures;
  ByName<WiredAttribute> attributes;
  std::optional<uint32_t> indices;  // How many there are.
  Staging staging;

  bool operator==(const Wiring&) const = default;
};

// make_inputs for a call of a frame.
Outcome<Inputs> make_wired_inputs(const PlannedStages& plan, const Scene& scene,
                                  const std::shared_ptr<const Wiring>& wiring,
                                  const Inputs* previous = nullptr, bool of_same_plan = true);

// Whether two scenes differ in nothing but the clock, the camera and the run of a repeated call.
bool only_moved(Scene before, const Scene& now);
// Whether the first inputs' own values follow anything that differs in the scene.
bool follows_change(const Inputs& inputs, const Scene& now);
// Whether it has a member that tells the runs of a repeated call apart.
bool counts_runs(const BufferInput& buffer);

}  // namespace shadestep

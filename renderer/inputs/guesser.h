// What the parts of make_inputs share. One guess informs the next, so they run in the order below.

#pragma once

#include <optional>
#include <set>
#include <vector>

#include "renderer/inputs/columns.h"
#include "renderer/inputs/stages.h"
#include "renderer/inputs/usage.h"
#include "renderer/inputs/values.h"
#include "renderer/inputs/wiring.h"

namespace shadestep::guessing {

// A buffer whose bytes are still to be made.
struct BufferDraft {
  BufferInput input;
  bool is_immediate = false;
  bool is_read = false;
  std::vector<Column> columns;
  std::optional<Tail> tail;
  uint64_t size = 0;
  const WiredBuffer* wired = nullptr;
};

struct Guesser {
  const PlannedStages& plan;
  const Scene& scene;
  const Wiring& wiring;
  const Inputs* previous = nullptr;
  bool only_moved = false;  // Since `previous`, nothing has changed but what can_move follows.
  Inputs inputs;

  Usage vertex_usage;  // Empty unless the user wrote the vertex stage.
  Usage compute_usage;
  Words shader_words;
  std::set<std::string_view> only_negated;
  std::unordered_set<Node> texel_addressed;
  std::vector<BufferDraft> buffers;
  ValueBasis basis;
  std::vector<uint32_t> attribute_columns;  // For each attribute, its column in a matrix.
  // The keys that were of use, each with the table of the scene that it is in.
  std::set<std::pair<const void*, std::string>> used_keys;

  // The scene's choice for a resource, by binding or by name.
  template <typename Choice>
  const Choice* choice(const ByName<Choice>& choices, const ResourceInput& resource) {
    for (const std::string& key : {binding_key(resource.point), resource.name}) {
      if (const auto found = choices.find(key); found != choices.end()) {
        used_keys.emplace(&choices, key);
        used_keys.emplace(&choices, resource.name);
        return &found->second;
      }
    }
    return nullptr;
  }
  // The push-constant block has no binding.
  const BufferChoice* buffer_choice(const BufferDraft& buffer) {
    ResourceInput resource = buffer.input;
    resource.point = buffer.is_immediate ? BindingPoint{~0U, ~0U} : resource.point;
    return choice(scene.buffers, resource);
  }
};

// Whether the clock, the camera or the run can change its value.
constexpr bool can_move(Meaning meaning) {
  return is_live(meaning) || is_from_camera(meaning) || meaning == Meaning::clip_position ||
         meaning == Meaning::to_camera;
}

// How many floats a vertex has in an array of bare floats.
constexpr uint32_t packed_components(Meaning meaning) { return meaning == Meaning::uv ? 2 : 3; }

// These throw a Failure for a choice that cannot be met.
void collect_resources(Guesser& guesser);
void settle_meanings(Guesser& guesser);
void choose_geometry(Guesser& guesser);
void make_textures(Guesser& guesser);
void size_buffers(Guesser& guesser);
void choose_counts(Guesser& guesser);
void fill_buffers(Guesser& guesser, Values& values);
void fill_attributes(Guesser& guesser, Values& values);

}  // namespace shadestep::guessing

// What the parts of build_frame share. They run in the order below, and throw a ChoiceFailure or a
// Failure for a choice that cannot be met.

#pragma once

#include <array>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "renderer/frame/frame.h"
#include "renderer/frame/outline.h"
#include "renderer/inputs/wiring.h"
#include "renderer/job/host_buffers.h"

namespace shadestep::building {

struct SettledTexture {
  TextureChoice choice;
  WiredTexture first;
};

// All that goes into a buffer which no shader binds whole.
struct UntypedRecipe {
  BufferChoice declared;
  Numbers listed;
  Type scalar;
  bool narrows = false;  // To 16-bit indices.
  uint64_t least_size = 0;

  bool operator==(const UntypedRecipe&) const = default;
};

Blob follow_recipe(const std::string& name, const UntypedRecipe& recipe);

struct SettledCall {
  std::shared_ptr<const Plan> plan;
  // One for each of its runs if they differ, and else one for all.
  std::vector<std::shared_ptr<const Inputs>> inputs;
  ByName<std::string> wired_to;  // By binding_key.
};

// It lends to the next frame that is built, and tells inputs_of_call of names.
struct Settled {
  ByName<SettledTexture> textures;
  ByName<std::pair<UntypedRecipe, Blob>> buffers;  // Those that no call guesses.
  std::vector<SettledCall> calls;                  // As FrameScene::calls.
  ByName<ResourceId> named;                        // As the frame begins.
};

struct FrameDraft {
  const FrameScene& scene;
  const Settled& previous;
  FrameOutline outline;
  Frame frame;
  Settled settled;
  std::set<const uint8_t*> counted;
  uint64_t bytes_counted = 0;
  HostBuffers from_host{frame.job};

  // Throws once the first contents that have been made are past the limit.
  void count(const Blob& contents);
  uint32_t add_buffer(std::string name, Blob bytes);
  uint32_t add_texture(std::string name, Texture texture);
  // What a named resource holds as the frame begins.
  Blob& buffer(std::string_view name) { return frame.job.buffers[index_of(name)]; }
  Texture& texture(std::string_view name) { return frame.job.textures[index_of(name)]; }
  uint32_t index_of(std::string_view name) const { return settled.named.find(name)->second.index; }
};

// Gives each named texture its shape and its first contents.
void settle_textures(FrameDraft& draft);
// Makes each call's inputs, and so each named buffer's first contents.
void settle_inputs(FrameDraft& draft);
// Puts the calls in order, with their repeats and swaps, and their own resources.
void sequence_calls(FrameDraft& draft);

}  // namespace shadestep::building

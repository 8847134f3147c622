// Runs the guesses in order, and sums up what they found.

#include "renderer/inputs/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "renderer/inputs/guesser.h"
#include "renderer/inputs/overrides.h"
#include "renderer/inputs/toy.h"

namespace shadestep {
namespace {

using namespace guessing;

void note_what_moves(Inputs& inputs) {
  const auto note = [&](const InputField& field) {
    if (field.widget == Widget::live || field.widget == Widget::camera ||
        field.widget == Widget::mesh) {
      inputs.uses_time |= field.meaning == Meaning::time || field.meaning == Meaning::frame;
      inputs.uses_mouse |= field.meaning == Meaning::mouse || field.meaning == Meaning::mouse_down;
      inputs.uses_camera |= field.widget == Widget::camera ||
                            (field.meaning == Meaning::clip_position && inputs.draw &&
                             inputs.draw->shape != MeshShape::screen);
    }
  };
  for (const auto* list : {&inputs.buffers, &inputs.immediates}) {
    for (const BufferInput& buffer : *list) {
      std::ranges::for_each(buffer.fields, note);
    }
  }
  if (inputs.draw) {
    std::ranges::for_each(inputs.draw->attributes, note);
  }
  inputs.uses_time |= inputs.dispatch && inputs.scene.each_frame;
}

void note_unused(Guesser& guesser) {
  const auto check = [&](const auto& choices, std::string_view what) {
    for (const auto& [key, choice] : choices) {
      if (!guesser.used_keys.contains({&choices, key})) {
        const bool has_index =
            key.find('[') != std::string::npos && key.find("[]") == std::string::npos;
        guesser.inputs.unused.try_emplace(
            key, fmt::format("the pipeline uses no such {}{}", what,
                             has_index ? ", or an index is out of range" : ""));
      }
    }
  };
  const Scene& scene = guesser.scene;
  check(scene.values, "member or attribute");
  check(scene.meanings, "member or attribute");
  check(scene.per_instance, "attribute");
  check(scene.attributes, "attribute");
  check(scene.buffers, "buffer or attribute");
  check(scene.textures, "texture");
  check(scene.samplers, "sampler");
  check(scene.feeds, "input");
}

}  // namespace

bool only_moved(Scene before, const Scene& now) {
  before.clock = now.clock;
  before.camera = now.camera;
  before.repeat = now.repeat;
  return before == now;
}

bool follows_change(const Inputs& inputs, const Scene& now) {
  const Scene& before = inputs.scene;
  const auto follows = [&](const InputField& field) {
    const Meaning meaning = field.meaning;
    return meaning == Meaning::repeat ? before.repeat != now.repeat
           : is_live(meaning)         ? meaning < Meaning::resolution && before.clock != now.clock
                                      : can_move(meaning) && before.camera != now.camera;
  };
  const auto in_buffer = [&](const BufferInput& buffer) {
    return std::ranges::any_of(buffer.fields, follows);
  };
  return std::ranges::any_of(inputs.buffers, in_buffer) ||
         std::ranges::any_of(inputs.immediates, in_buffer) ||
         (inputs.draw && std::ranges::any_of(inputs.draw->attributes, follows));
}

bool counts_runs(const BufferInput& buffer) {
  return std::ranges::count(buffer.fields, Meaning::repeat, &InputField::meaning) != 0;
}

Outcome<Inputs> make_inputs(const PlannedStages& plan, const Scene& scene, const Inputs* previous,
                            bool of_same_plan) {
  if (std::optional<Failure> failure = check_scene(scene)) {
    return *failure;
  }
  return make_wired_inputs(plan, scene, nullptr, previous, of_same_plan);
}

Outcome<Inputs> make_wired_inputs(const PlannedStages& plan, const Scene& scene,
                                  const std::shared_ptr<const Wiring>& wiring,
                                  const Inputs* previous, bool of_same_plan) {
  const Wiring none;
  const Wiring& given = wiring ? *wiring : none;
  Guesser guesser{plan,
                  scene,
                  given,
                  previous,
                  previous != nullptr && of_same_plan && !previous->call &&
                      only_moved(previous->scene, scene) &&
                      (previous->wiring ? *previous->wiring : none) == given,
                  {.scene = scene, .wiring = wiring, .size = scene.size}};
  try {
    collect_resources(guesser);
    settle_meanings(guesser);
    guess_toy_members(guesser);
    choose_geometry(guesser);
    make_textures(guesser);
    size_buffers(guesser);
    choose_counts(guesser);
    Values values(scene, guesser.basis);
    fill_buffers(guesser, values);
    fill_attributes(guesser, values);
  } catch (const Failure& failure) {
    return failure;
  }
  for (const PlannedStage& stage : plan.stages) {
    list_overrides(stage.interface, stage.lowering.options.overrides, scene,
                   guesser.inputs.overrides);
  }
  if (guesser.only_moved) {
    guesser.inputs.unused = previous->unused;
  } else {
    note_unused(guesser);
  }
  note_what_moves(guesser.inputs);
  return std::move(guesser.inputs);
}

BindingKind binding_kind(const Resource& resource) {
  const Type type = resource.type;
  if (type.is(TypeKind::texture)) {
    return type.texture_kind() != TextureKind::storage ? BindingKind::sampled_texture
           : type.access() == Access::read             ? BindingKind::read_only_texture
                                                       : BindingKind::writable_texture;
  }
  return type.is_handle()                          ? BindingKind::sampler
         : resource.space != AddressSpace::storage ? BindingKind::uniform_buffer
         : resource.access == Access::read         ? BindingKind::read_only_buffer
                                                   : BindingKind::writable_buffer;
}

ChannelKind channel_kind(Type type) {
  return type.scalar().is_float()          ? ChannelKind::float_
         : type.scalar().is(TypeKind::i32) ? ChannelKind::sint
                                           : ChannelKind::uint;
}

int64_t index_end(std::span<const uint8_t> indices, IndexFormat format, const DrawCall& call,
                  Topology topology) {
  const size_t each = index_bytes(format);
  const bool restarts = topology == Topology::line_strip || topology == Topology::triangle_strip;
  const uint32_t restart = format == IndexFormat::uint16 ? UINT16_MAX : UINT32_MAX;
  const size_t last = std::min(size_t{call.first_vertex} + call.vertices, indices.size() / each);
  int64_t end = 0;
  for (size_t i = call.first_vertex; i < last; ++i) {
    uint32_t index = 0;
    std::memcpy(&index, &indices[i * each], each);
    end = restarts && index == restart ? end : std::max(end, int64_t{index} + 1);
  }
  return end;
}

std::string binding_key(BindingPoint point) {
  return fmt::format("{}:{}", point.group, point.binding);
}

std::optional<size_t> find_buffer(const Inputs& inputs, std::string_view key) {
  const auto found = std::ranges::find_if(inputs.buffers, [&](const BufferInput& buffer) {
    return key == buffer.name || key == binding_key(buffer.point);
  });
  return found == inputs.buffers.end() ? std::nullopt
                                       : std::optional<size_t>(found - inputs.buffers.begin());
}

}  // namespace shadestep

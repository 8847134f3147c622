// Runs the guesses in order, and sums up what they found.

#include "renderer/inputs/inputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/inputs/guesser.h"
#include "renderer/inputs/overrides.h"
#include "renderer/inputs/toy.h"

namespace shadestep {
namespace {

using namespace guessing;

bool only_moved(Scene before, const Scene& now) {
  before.clock = now.clock;
  before.camera = now.camera;
  return before == now;
}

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
  check(scene.buffers, "buffer or attribute");
  check(scene.textures, "texture");
  check(scene.samplers, "sampler");
  check(scene.feeds, "input");
}

// Gives each input that is written, or fed by one that is, the result.
template <typename Input, typename Contents>
void carry(const std::vector<Contents>& results, std::vector<Input>& inputs,
           const auto& same_shape) {
  for (size_t from = 0; from < std::min(inputs.size(), results.size()); ++from) {
    if (!inputs[from].writable() || !same_shape(inputs[from], results[from])) {
      continue;
    }
    inputs[from].carried = results[from];
    for (Input& reader : inputs) {
      if (reader.in_compute && reader.fed_by == inputs[from].name) {
        reader.carried = results[from];
      }
    }
  }
}

}  // namespace

Outcome<Inputs> make_inputs(const PlannedStages& plan, const Scene& scene, const Inputs* previous,
                            bool of_same_plan) {
  if (std::optional<Failure> failure = check_scene(scene)) {
    return *failure;
  }
  Guesser guesser{plan,
                  scene,
                  previous,
                  previous != nullptr && of_same_plan && only_moved(previous->scene, scene),
                  {.scene = scene}};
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

void carry_over(const Result& last, Inputs& next) {
  carry(last.buffers, next.buffers, [](const BufferInput& input, const Blob& result) {
    return input.bytes.size() == result.size();
  });
  carry(last.textures, next.textures, [](const TextureInput& input, Texture result) {
    result.texels = input.texture.texels;
    return result == input.texture;
  });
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

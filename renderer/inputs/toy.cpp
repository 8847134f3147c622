#include "renderer/inputs/toy.h"

#include <algorithm>
#include <utility>

#include "compiler/link/link.h"

namespace shadestep::guessing {
namespace {

// The rest, such as the keyboard and all storage, starts as zeros.
constexpr std::pair<std::string_view, Meaning> toy_members[] = {
    {"time.elapsed", Meaning::time}, {"time.delta", Meaning::delta_time},
    {"time.frame", Meaning::frame},  {"mouse.pos", Meaning::mouse},
    {"mouse.start", Meaning::mouse}, {"mouse.click", Meaning::mouse_down},
    {"mouse.zoom", Meaning::one}};

void guess_slider(const ToySettings& toy, Column& column) {
  if (const auto saved = toy.sliders.find(column.member); saved != toy.sliders.end()) {
    column.meaning = Meaning::preset;
    column.preset = {&saved->second, 1};
    column.guess = "The slider's value, as it was saved with the toy.";
  } else {
    column.meaning = Meaning::half;
    column.guess = "A slider with no saved value.";
  }
}

}  // namespace

const ToySettings* toy_of(const Guesser& guesser) {
  const PlannedStage* compute = guesser.plan.find(Stage::compute);
  return compute != nullptr && compute->shader.linked ? compute->shader.linked->toy.get() : nullptr;
}

void guess_toy_members(Guesser& guesser) {
  const ToySettings* toy = toy_of(guesser);
  for (BufferDraft& buffer : guesser.buffers) {
    for (Column& column : buffer.columns) {
      if (toy == nullptr || guesser.scene.meanings.contains(column.key)) {
        continue;
      }
      if (buffer.input.name == "custom") {
        guess_slider(*toy, column);
        continue;
      }
      const auto* member = std::ranges::find_if(
          toy_members, [&](const auto& known) { return known.first == column.key; });
      column.meaning = member == std::end(toy_members) ? Meaning::zero : member->second;
      column.guess = "As on compute.toys.";
    }
  }
}

bool guess_toy_texture(const Guesser& guesser, TextureInput& input, Texture& shape) {
  if (toy_of(guesser) == nullptr) {
    return false;
  }
  const bool is_pass = input.name == "pass_in" || input.name == "pass_out";
  if (input.name == "screen") {
    shape.linear = true;
  } else if (is_pass) {
    shape.layers = 4;
    shape.levels = 1;
    if (!input.guess.empty()) {
      shape.width = guesser.scene.size[0];
      shape.height = guesser.scene.size[1];
      input.pattern = Pattern::black;
      input.guess = "On compute.toys it starts as zeros.";
    }
  } else if (!input.guess.empty() && shape.format == TextureFormat::rgba8unorm) {
    shape.format = TextureFormat::rgba8unorm_srgb;
  }
  return is_pass;
}

DispatchInput toy_dispatch(const Guesser& guesser, const Interface& compute) {
  const auto& counts = toy_of(guesser)->workgroups;
  if (const auto stated = counts.find(compute.name); stated != counts.end()) {
    return {stated->second, "As '#workgroup_count' says."};
  }
  const auto covering = [&](size_t axis) {
    return (guesser.scene.size[axis] - 1) / std::max(compute.workgroup_size[axis], 1U) + 1;
  };
  return {{covering(0), covering(1), 1}, "Enough to cover the screen, as on compute.toys."};
}

}  // namespace shadestep::guessing

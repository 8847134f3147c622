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
    {"mouse.zoom", Meaning::one},    {"dispatch.id", Meaning::repeat}};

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

const ToySettings* toy_of(const PlannedStages& plan) {
  const PlannedStage* compute = plan.find(Stage::compute);
  return compute != nullptr && compute->shader.linked ? compute->shader.linked->toy.get() : nullptr;
}

void guess_toy_members(Guesser& guesser) {
  const ToySettings* toy = toy_of(guesser.plan);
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

void follow_toy(std::string_view texture, TextureRequest& request) {
  TextureChoice& choice = request.choice;
  const bool is_guessed = !choice.pattern && choice.image.texels.empty();
  if (request.toy == nullptr || texture == toy_screen) {
    return;
  }
  if (texture != toy_pass_in && texture != toy_pass_out) {
    choice.srgb |= is_guessed;
    return;
  }
  choice.format = request.toy->float32 ? TextureFormat::rgba32float : TextureFormat::rgba16float;
  choice.layers = 4;
  choice.levels = 1;
  choice.size = choice.size.value_or(request.usual_size);
  request.starts_empty = true;
}

DispatchInput toy_dispatch(const Guesser& guesser, const Interface& compute) {
  const auto& counts = toy_of(guesser.plan)->workgroups;
  if (const auto stated = counts.find(compute.name); stated != counts.end()) {
    return {stated->second, "As '#workgroup_count' says."};
  }
  const auto covering = [&](size_t axis) {
    return (guesser.scene.size[axis] - 1) / std::max(compute.workgroup_size[axis], 1U) + 1;
  };
  return {{covering(0), covering(1), 1}, "Enough to cover the screen, as on compute.toys."};
}

}  // namespace shadestep::guessing

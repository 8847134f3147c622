// Decides how long each runtime-sized array is, from what seems to index it.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/source/needed.h"
#include "renderer/inputs/file_contents.h"
#include "renderer/inputs/guesser.h"
#include "renderer/inputs/toy.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/scene/limits.h"

namespace shadestep::guessing {
namespace {

constexpr uint64_t most_guessed_bytes = 64U << 20U;

struct Length {
  uint64_t elements = 0;
  std::string why;
};

bool has_meaning(const BufferDraft& buffer, const auto& wanted) {
  return std::ranges::any_of(buffer.columns, [&](const Column& c) { return wanted(c.meaning); });
}

// The scene may list the whole array: `weights = [1, 2, 3]`.
uint64_t listed_elements(const Scene& scene, const BufferDraft& buffer) {
  const auto listed = scene.values.find(buffer.input.name + buffer.tail->path);
  if (listed == scene.values.end() || listed->second.size() == 1) {
    return 0;
  }
  uint64_t each = 0;
  for (const Column& column : buffer.columns) {
    if (!column.repeats.empty() && column.repeats[0].count == 0) {
      uint64_t scalars = scalar_count(column.type);
      for (const Repeat& repeat : column.repeats) {
        scalars *= std::max(repeat.count, 1U);
      }
      each += scalars;
    }
  }
  return each != 0 && listed->second.size() % each == 0 ? listed->second.size() / each : 0;
}

uint64_t dispatched_invocations(const Guesser& guesser) {
  const PlannedStage* compute = guesser.plan.find(Stage::compute);
  uint64_t invocations = compute != nullptr && guesser.scene.dispatch ? 1 : 0;
  for (size_t axis = 0; axis < 3 && invocations != 0; ++axis) {
    invocations *=
        uint64_t{(*guesser.scene.dispatch)[axis]} * compute->interface.workgroup_size[axis];
  }
  return invocations;
}

Length guess_length(const Guesser& guesser, const BufferDraft& buffer) {
  if (toy_of(guesser.plan) != nullptr) {
    return {uint64_t{8} * guesser.scene.size[0] * guesser.scene.size[1],
            "A toy counts on plenty of storage, so there are eight elements for each pixel."};
  }
  const Column& last = buffer.columns.back();
  const bool bare = last.key == buffer.input.name + buffer.tail->path + "[]";
  const auto anywhere = [&](const auto& wanted) {
    return std::ranges::any_of(
        guesser.buffers, [&](const BufferDraft& other) { return has_meaning(other, wanted); });
  };
  if (has_meaning(buffer, is_from_mesh) ||
      (last.meaning == Meaning::index && anywhere(is_from_mesh))) {
    const bool packed = bare && last.type.is(TypeKind::f32);
    return {guesser.basis.mesh->size() * (packed ? packed_components(last.meaning) : 1),
            "It holds the mesh."};
  }
  if (has_meaning(buffer, [](Meaning m) { return m == Meaning::preset; })) {
    return {1, "The engine's usual values describe one element."};
  }
  if (last.naming.matches("^light*|shadow*") && !last.type.is_integer()) {
    return {4, "Named like a list of lights."};
  }
  if (!bare && !buffer.input.writable() && guesser.vertex_usage.instance_index.lookups.empty() &&
      last.naming.matches("^sphere*|ball*|metaball*|circle*|shape*|object*")) {
    return {24, "Named like a list of shapes, which each pixel goes through."};
  }
  if (has_meaning(buffer, [](Meaning m) { return is_matrix(m) && m != Meaning::identity; }) &&
      last.type.is(TypeKind::matrix)) {
    return {9, "It holds a matrix for each instance."};
  }
  if (bare && !last.type.is(TypeKind::matrix) &&
      anywhere([](Meaning m) { return m == Meaning::width || m == Meaning::resolution; })) {
    return {uint64_t{guesser.scene.size[0]} * guesser.scene.size[1],
            "One element for each pixel, as the shader is told the picture's size."};
  }
  if (const uint64_t invocations = dispatched_invocations(guesser); invocations > usual_elements) {
    return {invocations, "One element for each invocation."};
  }
  return {usual_elements, "Nothing says how long it is."};
}

void set_size(BufferDraft& buffer, uint64_t size) {
  buffer.size = size;
  if (const std::optional<Tail>& tail = buffer.tail) {
    buffer.input.elements = (size - std::min(size, tail->offset)) / tail->stride;
  }
}

void size_from_file(const Guesser& guesser, BufferDraft& buffer, const BufferChoice& choice) {
  const auto index = static_cast<size_t>(&buffer - guesser.buffers.data());
  buffer.input.bytes = guesser.only_moved && !buffer.is_immediate
                           ? guesser.previous->buffers[index].bytes
                           : needed(bytes_from_file(choice, buffer.input));
  set_size(buffer, buffer.input.bytes.size());
}

void size_buffer(Guesser& guesser, BufferDraft& buffer) {
  BufferInput& input = buffer.input;
  const BufferChoice* choice = guesser.buffer_choice(buffer);
  const WiredBuffer wired = buffer.wired != nullptr ? *buffer.wired : WiredBuffer{};
  if (wired.bytes && !wired.bytes->empty()) {
    input.bytes = *wired.bytes;
    set_size(buffer, input.bytes.size());
    return;
  }
  if (choice != nullptr && (!choice->file.empty() || !choice->bytes.empty())) {
    size_from_file(guesser, buffer, *choice);
    return;
  }
  // A uniform's struct may be padded to 16 bytes on the way.
  const bool padded = input.kind == BindingKind::uniform_buffer && !buffer.is_immediate &&
                      !input.type.is(TypeKind::buffer);
  buffer.size = round_up(std::min(input.type.size(), uint64_t{1} << 62U), padded ? 16 : 4);
  if (const std::optional<Tail>& tail = buffer.tail) {
    Length length{choice != nullptr && choice->elements ? std::max(*choice->elements, 1U)
                                                        : listed_elements(guesser.scene, buffer)};
    if (length.elements == 0) {
      length = guess_length(guesser, buffer);
      length.elements =
          std::max<uint64_t>(1, std::min(length.elements, most_guessed_bytes / tail->stride));
    }
    input.elements = length.elements;
    input.guess = length.why;
    buffer.size = round_up(tail->offset + length.elements * tail->stride, 4);
  }
  if (choice != nullptr && choice->size) {
    if (*choice->size < least_size(input.type)) {
      throw Failure(FailureKind::usage,
                    fmt::format("buffer '{}' is given {} bytes, and its type needs {}", input.name,
                                *choice->size, least_size(input.type)));
    }
    set_size(buffer, round_up(std::min(*choice->size, uint64_t{1} << 62U), 4));
    input.guess.clear();
  } else if (wired.size != 0 && !input.guess.empty()) {
    set_size(buffer, std::max(wired.size, least_size(input.type)));
    input.guess = "As long as what is copied into it, or swapped with it.";
  } else if (wired.least_size > buffer.size && (!buffer.tail || !input.guess.empty())) {
    set_size(buffer, wired.least_size);
  }
  if (buffer.size > limits::buffer_bytes) {
    throw Failure(
        input.guess.empty() && buffer.tail ? FailureKind::usage : FailureKind::unsupported,
        fmt::format("buffer '{}' would take {} bytes, and the limit is {} MiB", input.name,
                    buffer.size, limits::buffer_bytes >> 20U));
  }
}

}  // namespace

void size_buffers(Guesser& guesser) {
  for (BufferDraft& buffer : guesser.buffers) {
    size_buffer(guesser, buffer);
  }
  // Arrays of one type, such as a simulation's old and new state, are as long as the one that the
  // user chose.
  for (BufferDraft& buffer : guesser.buffers) {
    for (const BufferDraft& model : guesser.buffers) {
      if (!buffer.input.guess.empty() && model.input.guess.empty() &&
          model.input.type == buffer.input.type) {
        buffer.size = model.size;
        buffer.input.elements = model.input.elements;
        buffer.input.guess =
            fmt::format("As long as '{}', which has the same type.", model.input.name);
      }
    }
  }
  for (BufferDraft& buffer : guesser.buffers) {
    for (const BufferDraft& model : guesser.buffers) {
      if (buffer.wired != nullptr && !buffer.input.guess.empty() && !model.is_immediate &&
          buffer.wired->like == binding_key(model.input.point)) {
        set_size(buffer, model.size);
        buffer.input.guess =
            fmt::format("As long as '{}', which it is swapped with.", model.input.name);
      }
    }
  }
}

}  // namespace shadestep::guessing

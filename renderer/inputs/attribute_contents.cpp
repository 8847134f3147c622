// Makes each vertex attribute's bytes, from the scene's values, a file or its meaning.

#include <fmt/format.h>

#include <algorithm>

#include "renderer/inputs/file_contents.h"
#include "renderer/inputs/guesser.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/scene/limits.h"

namespace shadestep::guessing {
namespace {

// One that a buffer feeds has only its first, to be shown.
uint32_t elements_of(const AttributeInput& attribute, const DrawInput& draw) {
  return attribute.fed_by ? 1 : std::max(1U, draw.elements[attribute.per_instance ? 1 : 0]);
}

void check_total_size(const DrawInput& draw) {
  uint64_t total = 0;
  for (const AttributeInput& attribute : draw.attributes) {
    total += elements_of(attribute, draw) * stored_type(attribute).size();
  }
  if (total > limits::buffer_bytes) {
    throw Failure(FailureKind::usage,
                  fmt::format("the draw's vertex data would take {} MiB, and the limit is {}",
                              total >> 20U, limits::buffer_bytes >> 20U));
  }
}

Blob attribute_bytes(const AttributeInput& attribute, Which which, const Numbers* chosen,
                     Values& values) {
  const Type type = stored_type(attribute);
  std::vector<uint8_t> bytes(which.elements * type.size());
  for (; which.element < which.elements; ++which.element) {
    std::span<const double> numbers = values.of(attribute.meaning, type, which);
    if (chosen != nullptr) {
      const size_t first = size_t{which.element} * type.count() % chosen->size();
      numbers = std::span(*chosen).subspan(first, std::min<size_t>(chosen->size(), type.count()));
    }
    write_numbers(type, numbers, bytes, which.element * type.size());
  }
  return Blob(std::move(bytes));
}

// One value for all, or a list that the vertices or instances go through.
const Numbers* chosen_values(Guesser& guesser, const AttributeInput& attribute) {
  const auto chosen = guesser.scene.values.find(attribute.path);
  if (chosen == guesser.scene.values.end()) {
    return nullptr;
  }
  const size_t count = chosen->second.size();
  if (count == 0 || (count != 1 && count % attribute.type.count() != 0)) {
    guesser.inputs.unused[attribute.path] =
        fmt::format("it takes {} numbers each, and {} are given", attribute.type.count(), count);
    return nullptr;
  }
  if (std::string why = out_of_range(attribute.type, chosen->second); !why.empty()) {
    guesser.inputs.unused[attribute.path] = std::move(why);
    return nullptr;
  }
  return &chosen->second;
}

Blob bytes_of_file(const AttributeInput& attribute, uint32_t elements) {
  const uint64_t size = stored_type(attribute).size();
  if (attribute.from_file.size() < elements * size) {
    throw Failure(FailureKind::usage,
                  fmt::format("the draw call needs {} of '{}', and its file has {}", elements,
                              attribute.key, attribute.from_file.size() / size));
  }
  return Blob::of(attribute.from_file.bytes().first(elements * size));
}

}  // namespace

void fill_attributes(Guesser& guesser, Values& values) {
  if (!guesser.inputs.draw) {
    return;
  }
  DrawInput& draw = *guesser.inputs.draw;
  check_total_size(draw);
  for (size_t i = 0; i < draw.attributes.size(); ++i) {
    AttributeInput& attribute = draw.attributes[i];
    const Which which{.elements = elements_of(attribute, draw),
                      .salt = attribute.location,
                      .column = guesser.attribute_columns[i]};
    const uint32_t wanted = draw.elements[attribute.per_instance ? 1 : 0];
    if (const auto& feed = attribute.fed_by; feed && feed->stride != 0 && wanted > feed->elements) {
      throw Failure(FailureKind::usage, fmt::format("the draw call needs {} of {}, which has fewer",
                                                    wanted, feed->key));
    }
    const Numbers* chosen = chosen_values(guesser, attribute);
    if (guesser.only_moved && !can_move(attribute.meaning)) {
      attribute = guesser.previous->draw->attributes[i];
      continue;
    }
    const bool given = chosen != nullptr || !attribute.from_file.empty();
    attribute.bytes = given && chosen == nullptr
                          ? bytes_of_file(attribute, which.elements)
                          : attribute_bytes(attribute, which, chosen, values);
    attribute.value = read_numbers(stored_type(attribute), attribute.bytes.bytes(), 0);
    attribute.widget = given ? Widget::number : Widget::mesh;
    attribute.guess = given ? "" : attribute.guess;
  }
}

}  // namespace shadestep::guessing

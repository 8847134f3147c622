// The numbers that a glTF file's accessors describe. These throw a Failure for a damaged file.

#pragma once

#include <tiny_gltf.h>

#include <algorithm>
#include <glm/vec4.hpp>
#include <string_view>
#include <vector>

#include "renderer/data/reading.h"
#include "renderer/scene/limits.h"

namespace shadestep::gltf {

constexpr size_t most_corners = size_t{3} * limits::mesh_triangles;

template <typename T>
const T& item_of(const std::vector<T>& list, int index, std::string_view what) {
  if (index < 0 || static_cast<size_t>(index) >= list.size()) {
    reading::refuse("it uses {} {}, which it does not have", what, index);
  }
  return list[static_cast<size_t>(index)];
}

struct Accessed {
  std::vector<double> numbers;
  size_t components = 1;

  size_t size() const { return numbers.size() / components; }
  // What the accessor lacks comes from `usual`.
  glm::dvec4 at(size_t index, glm::dvec4 usual = {}) const {
    for (size_t i = 0; index < size() && i < std::min<size_t>(components, 4); ++i) {
      usual[static_cast<int>(i)] = numbers[index * components + i];
    }
    return usual;
  }
};

Accessed read_accessor(const tinygltf::Model& model, int index);

}  // namespace shadestep::gltf

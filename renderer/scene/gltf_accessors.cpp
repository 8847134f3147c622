#include "renderer/scene/gltf_accessors.h"

#include <cstring>
#include <limits>

namespace shadestep::gltf {
namespace {

using reading::refuse;

template <typename T>
double component_at(const unsigned char* bytes, bool normalized) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return normalized ? std::max(-1.0, value / double{std::numeric_limits<T>::max()}) : value;
}

struct Elements {
  int view = -1;
  size_t offset = 0;
  size_t count = 0;
  int component_type = 0;
  size_t components = 1;
  bool normalized = false;
};

std::vector<double> read_elements(const tinygltf::Model& model, const Elements& from) {
  double (*read)(const unsigned char*, bool) = nullptr;
  switch (from.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      read = component_at<int8_t>;
      break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      read = component_at<uint8_t>;
      break;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      read = component_at<int16_t>;
      break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      read = component_at<uint16_t>;
      break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      read = component_at<uint32_t>;
      break;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      read = component_at<float>;
      break;
    default:
      refuse("an accessor has the unknown component type {}", from.component_type);
  }
  if (from.count > most_corners) {
    refuse("it has more than the limit of {} triangles", limits::mesh_triangles);
  }
  std::vector<double> numbers(from.count * from.components);
  if (from.view < 0 || from.count == 0) {
    return numbers;
  }
  const tinygltf::BufferView& view = item_of(model.bufferViews, from.view, "buffer view");
  const std::vector<unsigned char>& bytes = item_of(model.buffers, view.buffer, "buffer").data;
  const auto size = static_cast<size_t>(
      tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(from.component_type)));
  const size_t stride = view.byteStride != 0 ? view.byteStride : size * from.components;
  if (std::max({view.byteOffset, view.byteLength, from.offset}) > bytes.size() ||
      view.byteOffset + view.byteLength > bytes.size() ||
      from.offset + (from.count - 1) * stride + size * from.components > view.byteLength) {
    refuse("an accessor reaches past the end of buffer view {}, or that past its buffer's",
           from.view);
  }
  const bool normalized = from.normalized && from.component_type != TINYGLTF_COMPONENT_TYPE_FLOAT;
  for (size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = read(&bytes[view.byteOffset + from.offset + i / from.components * stride +
                             i % from.components * size],
                      normalized);
  }
  return numbers;
}

}  // namespace

Accessed read_accessor(const tinygltf::Model& model, int index) {
  const tinygltf::Accessor& accessor = item_of(model.accessors, index, "accessor");
  const auto components =
      static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type)));
  Elements elements{accessor.bufferView,    accessor.byteOffset, accessor.count,
                    accessor.componentType, components,          accessor.normalized};
  Accessed all{read_elements(model, elements), components};
  if (const auto& sparse = accessor.sparse; sparse.isSparse) {
    elements.view = sparse.values.bufferView;
    elements.offset = static_cast<size_t>(sparse.values.byteOffset);
    elements.count = static_cast<size_t>(sparse.count);
    const std::vector<double> values = read_elements(model, elements);
    const std::vector<double> places = read_elements(
        model, {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                elements.count, sparse.indices.componentType});
    for (size_t i = 0; i < places.size(); ++i) {
      if (places[i] < 0 || places[i] >= static_cast<double>(all.size())) {
        refuse("accessor {} replaces element {}, which it does not have", index, places[i]);
      }
      std::copy_n(&values[i * components], components,
                  &all.numbers[static_cast<size_t>(places[i]) * components]);
    }
  }
  return all;
}

}  // namespace shadestep::gltf

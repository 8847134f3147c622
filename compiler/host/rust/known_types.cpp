#include "compiler/host/rust/known_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/tree/type.h"

namespace shadestep::rust {
namespace {

struct RustScalar {
  HostType::Kind kind;
  uint32_t size;
};

// `usize` is missing on purpose: it is smaller on the web.
const std::map<std::string, RustScalar, std::less<>>& scalars() {
  using enum HostType::Kind;
  static const std::map<std::string, RustScalar, std::less<>> all{
      {"f16", {floating, 2}},         {"f32", {floating, 4}},         {"f64", {floating, 8}},
      {"i8", {signed_, 1}},           {"i16", {signed_, 2}},          {"i32", {signed_, 4}},
      {"i64", {signed_, 8}},          {"u8", {unsigned_, 1}},         {"u16", {unsigned_, 2}},
      {"u32", {unsigned_, 4}},        {"u64", {unsigned_, 8}},        {"bool", {other_scalar, 1}},
      {"c_float", {floating, 4}},     {"c_double", {floating, 8}},    {"c_int", {signed_, 4}},
      {"c_uint", {unsigned_, 4}},     {"AtomicU32", {unsigned_, 4}},  {"AtomicI32", {signed_, 4}},
      {"NonZeroU32", {unsigned_, 4}}, {"ArrayLength", {unsigned_, 4}}};
  return all;
}

struct GlamType {
  std::string element;
  uint32_t count = 0;
  uint32_t align = 1;  // In memory, with glam's default features.
  bool has_shader_type = true;
};

const std::map<std::string, GlamType, std::less<>>& glam_types() {
  static const auto all = [] {
    std::map<std::string, GlamType, std::less<>> types{{"Vec3A", {"f32", 3, 16, false}},
                                                       {"Mat3A", {"Vec3A", 3, 16, false}},
                                                       {"Quat", {"f32", 4, 16, false}},
                                                       {"LinearRgba", {"f32", 4}}};
    for (uint32_t n = 2; n <= 4; ++n) {
      types[fmt::format("Vec{}", n)] = {"f32", n, n == 4 ? 16U : 1U};
      types[fmt::format("IVec{}", n)] = {"i32", n};
      types[fmt::format("UVec{}", n)] = {"u32", n};
      types[fmt::format("DVec{}", n)] = {"f64", n, 1, false};
      types[fmt::format("Mat{}", n)] = {fmt::format("Vec{}", n), n, n == 3 ? 1U : 16U};
    }
    return types;
  }();
  return all;
}

const HostType* add_named(Host& host, const std::string& name, Placer placer) {
  if (const auto scalar = scalars().find(name); scalar != scalars().end()) {
    const auto [kind, size] = scalar->second;
    return placer == Placer::encase && size != 4 ? nullptr : host.add({kind, name, size, size});
  }
  const GlamType& glam = glam_types().at(name);
  if (placer == Placer::encase && !glam.has_shader_type) {
    return nullptr;
  }
  HostType type = array_of(add_named(host, glam.element, placer), glam.count, name);
  if (placer == Placer::compiler) {
    type.align = std::max(type.align, glam.align);
    type.size = round_up(type.size, type.align);
  } else if (type.element->is_scalar()) {
    type.align = glam.count == 2 ? 8 : 16;
  }
  return host.add(std::move(type));
}

}  // namespace

bool leads_to_glam(std::string_view crate) {
  return is_any(crate, {"glam", "bevy", "bevy_math", "bevy_color"});
}

bool is_glam_name(std::string_view name) { return glam_types().contains(name); }

const HostType* add_known_type(Host& host, const ItemPath& path, Placer placer) {
  const bool is_scalar =
      scalars().contains(path.back()) &&
      (path.size() == 1 || is_any(path[0], {"std", "core", "libc", "half", "encase", "bevy"}));
  return is_scalar || (leads_to_glam(path[0]) && is_glam_name(path.back()))
             ? add_named(host, path.back(), placer)
             : nullptr;
}

HostType array_of(const HostType* element, uint64_t count, std::string name) {
  const uint64_t stride = round_up(element->size, element->align);
  return {HostType::Kind::array,
          std::move(name),
          stride * count,
          element->align,
          element,
          count,
          stride};
}

}  // namespace shadestep::rust

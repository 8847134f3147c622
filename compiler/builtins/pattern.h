// The small language in which the table writes signatures. `dot` is
//
//   {numbers, {{"a", vec_n}, {"b", vec_n}}, scalar}
//
// which reads: for one scalar S among the numbers, takes two vecN<S> and returns S.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "compiler/builtins/table.h"

namespace shadestep::table {

// A set of scalar types.
using Scalars = uint32_t;
constexpr Scalars only(TypeKind kind) { return 1U << static_cast<uint32_t>(kind); }
constexpr Scalars abstracts = only(TypeKind::abstract_int) | only(TypeKind::abstract_float);
constexpr Scalars bools = only(TypeKind::boolean);
constexpr Scalars just_f32 = only(TypeKind::f32);
constexpr Scalars concrete_integers = only(TypeKind::i32) | only(TypeKind::u32);
constexpr Scalars integers = concrete_integers | only(TypeKind::abstract_int);
constexpr Scalars floats = only(TypeKind::abstract_float) | just_f32 | only(TypeKind::f16);
constexpr Scalars numbers = integers | floats;
constexpr Scalars concrete_numbers = numbers & ~abstracts;
constexpr Scalars signed_numbers = numbers & ~only(TypeKind::u32);
constexpr Scalars texels = concrete_integers | just_f32;

// A set of texture types, leaving aside what their texels are.
using TextureSet = uint64_t;
constexpr uint32_t texture_dimension_count = 6;
constexpr TextureSet textures(TextureKind kind,
                              std::initializer_list<TextureDimension> dimensions) {
  TextureSet set = 0;
  for (const TextureDimension dimension : dimensions) {
    set |= TextureSet{1} << (static_cast<uint32_t>(kind) * texture_dimension_count +
                             static_cast<uint32_t>(dimension));
  }
  return set;
}

enum class TypeForm : uint8_t {
  nothing,
  numeric,  // A scalar, vector or matrix.
  sampler,
  comparison_sampler,
  texture,
  readable_texture,
  writable_texture,
  atomic_pointer,
  array_pointer,
  workgroup_pointer,
  buffer_pointer,
  storage_pointer,
  // Only as results.
  frexp_result,
  modf_result,
  exchange_result,
  pointee,
  template_type,
  template_pointer,
};

// How many rows or columns: a number, a variable of the overload, or what its texture needs.
enum class PatternSize : uint8_t {
  one = 1,
  two,
  three,
  four,
  one_or_n,
  n,
  c,
  r,
  k,
  coordinates,
  extent
};

enum class Element : uint8_t {
  variable,  // The overload's S.
  boolean,
  i32,
  u32,
  f32,
  integer,   // Either of i32 and u32, whatever the other parameters are.
  exponent,  // An i32, or an abstract integer beside an abstract S.
};

struct TypePattern {
  TypeForm form = TypeForm::nothing;
  Element element = Element::variable;
  PatternSize rows = PatternSize::one;
  PatternSize columns = PatternSize::one;
};

constexpr TypePattern vec(PatternSize size, Element element = Element::variable) {
  return {TypeForm::numeric, element, size};
}
constexpr TypePattern mat(PatternSize columns, PatternSize rows) {
  return {TypeForm::numeric, Element::variable, rows, columns};
}
constexpr TypePattern nothing;
constexpr TypePattern scalar = vec(PatternSize::one);
constexpr TypePattern vec_n = vec(PatternSize::n);
constexpr TypePattern scalar_or_vector = vec(PatternSize::one_or_n);
constexpr TypePattern boolean = vec(PatternSize::one, Element::boolean);
constexpr TypePattern i32 = vec(PatternSize::one, Element::i32);
constexpr TypePattern u32 = vec(PatternSize::one, Element::u32);
constexpr TypePattern f32 = vec(PatternSize::one, Element::f32);
constexpr TypePattern integer = vec(PatternSize::one, Element::integer);

enum class Presence : uint8_t {
  always,
  optional,
  if_arrayed,  // Only for a texture with layers.
  if_planar,   // Optional, and only for a 2D or 3D texture.
};

struct Parameter {
  std::string_view name;
  TypePattern pattern;
  bool must_be_constant = false;
  Presence presence = Presence::always;
  Node TextureArguments::* role = nullptr;
};

// A short list that is stored in place, so that overloads can be named constants.
class Parameters {
 public:
  constexpr Parameters(std::initializer_list<Parameter> list) : count_(list.size()) {
    std::ranges::copy(list, list_.begin());
  }
  const Parameter* begin() const { return list_.data(); }
  const Parameter* end() const { return list_.data() + count_; }

 private:
  std::array<Parameter, Signature::max_parameters> list_{};
  size_t count_;
};

struct Overload {
  Scalars scalars = 0;  // What S may be.
  Parameters parameters;
  TypePattern result;
  TextureSet textures = 0;
};

// Overloads that differ only in their scalars.
constexpr Overload with_scalars(Scalars scalars, const Overload& shape) {
  return {scalars, shape.parameters, shape.result};
}
constexpr Overload unary{0, {{"e", scalar_or_vector}}, scalar_or_vector};
constexpr Overload binary{0, {{"a", scalar_or_vector}, {"b", scalar_or_vector}}, scalar_or_vector};

}  // namespace shadestep::table

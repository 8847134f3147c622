#include "compiler/builtins/candidate.h"

#include <bit>

namespace shadestep::table {
namespace {

using enum TextureDimension;

bool is_present(Presence presence, TextureDimension dimension) {
  if (presence == Presence::if_arrayed) {
    return dimension == d2_array || dimension == cube_array;
  }
  return presence != Presence::if_planar || dimension == d2 || dimension == d2_array ||
         dimension == d3;
}

bool is_variable(PatternSize size) {
  return size >= PatternSize::one_or_n && size <= PatternSize::k;
}

size_t variable_index(PatternSize size) {
  return static_cast<size_t>(size) - static_cast<size_t>(PatternSize::one_or_n);
}

}  // namespace

Scalars conversions(Type scalar) {
  if (scalar.is(TypeKind::abstract_int)) {
    return numbers;
  }
  return scalar.is(TypeKind::abstract_float) ? floats : only(scalar.kind());
}

Candidate::Candidate(const Overload& overload, TextureSet texture)
    : overload_(&overload), scalars_(overload.scalars) {
  if (texture != 0) {
    const auto index = static_cast<uint32_t>(std::countr_zero(texture));
    texture_kind_ = static_cast<TextureKind>(index / texture_dimension_count);
    dimension_ = static_cast<TextureDimension>(index % texture_dimension_count);
  }
  for (const Parameter& parameter : overload.parameters) {
    if (is_present(parameter.presence, dimension_)) {
      parameters_[count_++] = &parameter;
      if (parameter.presence == Presence::always || parameter.presence == Presence::if_arrayed) {
        required_ = count_;
      }
    }
  }
}

uint32_t Candidate::size(PatternSize which) const {
  constexpr std::array<uint32_t, texture_dimension_count> coordinates{1, 2, 2, 3, 3, 3};
  constexpr std::array<uint32_t, texture_dimension_count> extents{1, 2, 2, 3, 2, 2};
  if (which <= PatternSize::four) {
    return static_cast<uint32_t>(which);
  }
  if (is_variable(which)) {
    return sizes_[variable_index(which)];
  }
  return (which == PatternSize::coordinates ? coordinates
                                            : extents)[static_cast<size_t>(dimension_)];
}

uint32_t Candidate::bind(std::span<const Node> arguments) {
  uint32_t misfits = 0;
  for (size_t i = 0; i < arguments.size() && i < count_; ++i) {
    if (!bind(parameters_[i]->pattern, arguments[i].type())) {
      misfits |= 1U << i;
    }
  }
  return misfits;
}

bool Candidate::bind(const TypePattern& pattern, Type type) {
  switch (pattern.form) {
    case TypeForm::numeric:
      if (type.is(TypeKind::matrix)) {
        return pattern.columns != PatternSize::one && bind_size(pattern.columns, type.count()) &&
               bind_size(pattern.rows, type.rows()) && bind_element(pattern.element, type.scalar());
      }
      return (type.is_scalar() || type.is(TypeKind::vector)) &&
             pattern.columns == PatternSize::one && bind_size(pattern.rows, type.count()) &&
             bind_element(pattern.element, type.is_scalar() ? type : type.element());
    case TypeForm::sampler:
      return type.is(TypeKind::sampler);
    case TypeForm::comparison_sampler:
      return type.is(TypeKind::comparison_sampler);
    case TypeForm::texture:
    case TypeForm::readable_texture:
    case TypeForm::writable_texture:
      return type.is(TypeKind::texture) && bind_texture(pattern.form, type);
    default:
      return type.is(TypeKind::pointer) && bind_pointer(pattern.form, type);
  }
}

bool Candidate::bind_size(PatternSize which, uint32_t count) {
  if (const uint32_t known = size(which)) {
    return known == count;
  }
  if (count == 1 && which != PatternSize::one_or_n) {
    return false;
  }
  sizes_[variable_index(which)] = count;
  return true;
}

bool Candidate::bind_element(Element element, Type type) {
  const Scalars reachable = conversions(type);
  switch (element) {
    case Element::variable:
      if ((scalars_ & reachable) == 0) {
        return false;
      }
      scalars_ &= reachable;
      return true;
    case Element::boolean:
      return (reachable & bools) != 0;
    case Element::exponent:
    case Element::i32:
      return (reachable & only(TypeKind::i32)) != 0;
    case Element::u32:
      return (reachable & only(TypeKind::u32)) != 0;
    case Element::f32:
      return (reachable & just_f32) != 0;
    case Element::integer:
      return (reachable & concrete_integers) != 0;
  }
  return false;
}

bool Candidate::bind_texture(TypeForm form, Type type) {
  const bool accessible =
      form == TypeForm::texture ||
      type.access() != (form == TypeForm::readable_texture ? Access::write : Access::read);
  return type.texture_kind() == texture_kind_ && type.dimension() == dimension_ && accessible &&
         bind_element(Element::variable, type.element());
}

bool Candidate::bind_pointer(TypeForm form, Type type) {
  const Type pointee = type.element();
  switch (form) {
    case TypeForm::atomic_pointer:
      return pointee.is(TypeKind::atomic) && type.access() == Access::read_write &&
             bind_element(Element::variable, pointee.element());
    case TypeForm::array_pointer:
      return pointee.is_runtime_array();
    case TypeForm::workgroup_pointer:
      return type.space() == AddressSpace::workgroup &&
             (pointee.has(TypeTrait::constructible) || pointee.is(TypeKind::atomic));
    case TypeForm::buffer_pointer:
      return pointee.is(TypeKind::buffer);
    default:
      return type.space() == AddressSpace::storage;
  }
}

}  // namespace shadestep::table

// An overload for one texture type, or for none, and how well a call's arguments fit it.

#pragma once

#include <array>
#include <span>

#include "compiler/builtins/entry.h"
#include "compiler/source/diagnostic.h"

namespace shadestep::table {

class Candidate {
 public:
  // `texture` is one member of the overload's set, or 0.
  Candidate(const Overload& overload, TextureSet texture);

  const Overload& overload() const { return *overload_; }
  std::span<const Parameter* const> parameters() const { return {parameters_.data(), count_}; }
  size_t required() const { return required_; }
  TextureKind texture_kind() const { return texture_kind_; }
  TextureDimension dimension() const { return dimension_; }
  // The number that a size stands for, or 0 for a variable that no argument has fixed.
  uint32_t size(PatternSize which) const;

  bool takes(size_t count) const { return count >= required_ && count <= count_; }
  // Fixes the variables from the arguments, and gives a bit for each argument that does not fit.
  uint32_t bind(std::span<const Node> arguments);
  // The scalars that S can still be.
  Scalars scalars() const { return scalars_; }

 private:
  bool bind(const TypePattern& pattern, Type type);
  bool bind_size(PatternSize which, uint32_t count);
  bool bind_element(Element element, Type type);
  bool bind_texture(TypeForm form, Type type);
  bool bind_pointer(TypeForm form, Type type);

  const Overload* overload_;
  std::array<const Parameter*, Signature::max_parameters> parameters_;
  size_t count_ = 0;
  size_t required_ = 0;
  TextureKind texture_kind_ = TextureKind::sampled;
  TextureDimension dimension_ = TextureDimension::d1;
  Scalars scalars_;
  std::array<uint32_t, 5> sizes_{};  // From `one_or_n` to `k`.
};

// The scalars that a value of this scalar type converts to by itself.
Scalars conversions(Type scalar);

TextureArguments texture_arguments(Builtin builtin, std::span<const Node> arguments);

// The error for a call that fits no overload.
Diagnostic no_overload(Builtin builtin, std::span<const Node> arguments, Span span);

}  // namespace shadestep::table

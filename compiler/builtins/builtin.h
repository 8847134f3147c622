// Every operator and builtin function, and what the tree's builder asks of the table that holds
// them.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "compiler/source/span.h"
#include "compiler/tree/node.h"

namespace shadestep {

class Store;

enum class Builtin : uint16_t {
  // Unary operators.
  negate,
  logical_not,
  complement,
  // Binary operators.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_and,
  logical_or,
  // Functions.
  bitcast,
  all,
  any,
  select,
  array_length,
  abs,
  acos,
  acosh,
  asin,
  asinh,
  atan,
  atanh,
  atan2,
  ceil,
  clamp,
  cos,
  cosh,
  count_leading_zeros,
  count_one_bits,
  count_trailing_zeros,
  cross,
  degrees,
  determinant,
  distance,
  dot,
  dot4_u8_packed,
  dot4_i8_packed,
  exp,
  exp2,
  extract_bits,
  face_forward,
  first_leading_bit,
  first_trailing_bit,
  floor,
  fma,
  fract,
  frexp,
  insert_bits,
  inverse_sqrt,
  ldexp,
  length,
  log,
  log2,
  max,
  min,
  mix,
  modf,
  normalize,
  pow,
  quantize_to_f16,
  radians,
  reflect,
  refract,
  reverse_bits,
  round,
  saturate,
  sign,
  sin,
  sinh,
  smoothstep,
  sqrt,
  step,
  tan,
  tanh,
  transpose,
  trunc,
  dpdx,
  dpdx_coarse,
  dpdx_fine,
  dpdy,
  dpdy_coarse,
  dpdy_fine,
  fwidth,
  fwidth_coarse,
  fwidth_fine,
  texture_dimensions,
  texture_gather,
  texture_gather_compare,
  texture_load,
  texture_num_layers,
  texture_num_levels,
  texture_num_samples,
  texture_sample,
  texture_sample_bias,
  texture_sample_compare,
  texture_sample_compare_level,
  texture_sample_grad,
  texture_sample_level,
  texture_sample_base_clamp_to_edge,
  texture_store,
  atomic_load,
  atomic_store,
  atomic_add,
  atomic_sub,
  atomic_max,
  atomic_min,
  atomic_and,
  atomic_or,
  atomic_xor,
  atomic_exchange,
  atomic_compare_exchange_weak,
  pack4x8snorm,
  pack4x8unorm,
  pack4xi8,
  pack4xu8,
  pack4xi8_clamp,
  pack4xu8_clamp,
  pack2x16snorm,
  pack2x16unorm,
  pack2x16float,
  unpack4x8snorm,
  unpack4x8unorm,
  unpack4xi8,
  unpack4xu8,
  unpack2x16snorm,
  unpack2x16unorm,
  unpack2x16float,
  storage_barrier,
  texture_barrier,
  workgroup_barrier,
  workgroup_uniform_load,
  subgroup_add,
  subgroup_exclusive_add,
  subgroup_inclusive_add,
  subgroup_all,
  subgroup_and,
  subgroup_any,
  subgroup_ballot,
  subgroup_broadcast,
  subgroup_broadcast_first,
  subgroup_elect,
  subgroup_max,
  subgroup_min,
  subgroup_mul,
  subgroup_exclusive_mul,
  subgroup_inclusive_mul,
  subgroup_or,
  subgroup_shuffle,
  subgroup_shuffle_down,
  subgroup_shuffle_up,
  subgroup_shuffle_xor,
  subgroup_xor,
  quad_broadcast,
  quad_swap_diagonal,
  quad_swap_x,
  quad_swap_y,
  buffer_view,
  buffer_array_view,
  buffer_length,
  // Intrinsics, under `enable shadestep_intrinsics;`.
  buffer_size,  // The bytes bound to the storage variable that its argument points to.
};

enum class BuiltinFlag : uint16_t {
  constant = 1U << 0U,  // Can be evaluated in a const-expression.
  must_use = 1U << 1U,
  writes = 1U << 2U,  // Writes memory: textureStore, and every atomic but atomicLoad.
  reads = 1U << 3U,   // Reads memory that can change: atomics, textureLoad, workgroupUniformLoad.
  atomic = 1U << 4U,
  texture = 1U << 5U,
  derivative = 1U << 6U,  // Takes a derivative, explicitly or to choose a mip level.
  barrier = 1U << 7U,     // The barriers and workgroupUniformLoad.
  subgroup = 1U << 8U,    // Subgroup and quad operations.
  intrinsic = 1U << 9U,
};

// `textureSample`, or `+`.
std::string_view spelling(Builtin builtin);
std::optional<Builtin> find_builtin_function(std::string_view name);
bool has_flag(Builtin builtin, BuiltinFlag flag);

// The overload that a call means.
struct Signature {
  static constexpr size_t max_parameters = 8;
  std::array<Type, max_parameters> parameters;  // What each argument converts to.
  Type result;                                  // Void for a function that returns nothing.
};

// Chooses the overload for loaded arguments. `template_type` is the T of `bitcast<T>` or
// `bufferView<T>`. Throws a CompileError at `span` that lists the nearest overloads.
Signature resolve_builtin(Store& store, Builtin builtin, Type template_type,
                          std::span<const Node> arguments, Span span);

// Applies the rules on converted arguments that hold even when only some are constant: division by
// a constant zero, `clamp` with low > high, a texture offset out of range. Throws a CompileError.
void check_builtin_arguments(Builtin builtin, Type result, std::span<const Node> arguments,
                             Span span);

// Evaluates a builtin that has the `constant` flag. Throws a CompileError at `span` on overflow or
// an argument outside the domain.
Value evaluate_builtin(Store& store, Builtin builtin, Type result, std::span<const Value> arguments,
                       Span span);

// Converts a value, element by element, as `T(value)` does. Throws a CompileError if it does not
// fit.
Value convert_value(Store& store, Value value, Type to, Span span);

// What the arguments of a texture builtin are for. Those that the overload lacks are empty.
struct TextureArguments {
  Node component, texture, sampler, coords, array_index, level, sample_index, bias, depth_reference,
      ddx, ddy, offset, value;
};
TextureArguments texture_arguments(Node call);

}  // namespace shadestep

// What the table of builtins tells the builder, the analyses, the SPIR-V writer and the window.

#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/tree/builtin.h"
#include "compiler/tree/store.h"

namespace shadestep {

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

// A SPIR-V instruction that takes a builtin's arguments as they stand, in their order. The writer
// still widens a scalar beside a vector, adds an atomic's or a subgroup operation's scope,
// semantics and group operation, and handles matrices in arithmetic.
struct PlainInstruction {
  enum class Set : uint8_t { none, core, glsl_std_450 };
  Set set = Set::none;
  uint16_t number = 0;  // A spv::Op or a GLSLstd450.

  explicit operator bool() const { return set != Set::none; }
};

// `scalar` is the scalar of the first argument, or of the atomic that it points to. Empty where no
// single instruction does the job.
PlainInstruction plain_instruction(Builtin builtin, Type scalar);

// The fewest bytes that a buffer must have for a call of bufferView or bufferArrayView.
uint64_t buffer_view_end(Type view, std::span<const Node> arguments);

// One sentence on what it does.
std::string_view description(Builtin builtin);
// The names of all builtin functions but the intrinsics.
std::vector<std::string_view> builtin_function_names();

}  // namespace shadestep

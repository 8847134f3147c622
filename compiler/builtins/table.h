// What the table of builtins tells the analyses, the SPIR-V writer and the window.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/builtins/builtin.h"

namespace shadestep {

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

// How far directives, macros and interpolations may take a shader.

#pragma once

#include <cstdint>

#include "compiler/source/limits.h"

namespace shadestep::limits {

// Includes inside one another, or strings inside one another.
constexpr uint32_t include_depth = 64;
constexpr uint32_t includes = 4096;
// Parentheses in a condition, macros in one another's arguments, or templates in one another.
constexpr uint32_t directive_depth = 128;
// The text that replacing macros reads and writes, in all.
constexpr uint32_t pasted_bytes = 2U << 20U;

}  // namespace shadestep::limits

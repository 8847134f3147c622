// A target is a set of rules. A step runs as its target's machine would run it if lowering stopped
// there, so the SPIR-V writer and the runner apply these to whatever tree they are given.

#pragma once

#include <cstdint>

#include "compiler/tree/enums.h"

namespace shadestep {

enum class Target : uint8_t { vulkan, glsl, hlsl, msl };
Spellings spellings(Target);

// What the `discard` instruction does on the device.
enum class DiscardMode : uint8_t { kill, demote };
Spellings spellings(DiscardMode);

enum class ArrayLengthSource : uint8_t {
  instruction,
  size_in_bytes,  // `arrayLength` gives the size of the whole buffer.
  zero,
};

struct TargetRules {
  // Uniforms are std140 and other buffers std430, and @size and @align do not exist.
  bool glsl_layout = false;
  bool vertex_index_from_zero = false;
  bool instance_index_from_zero = false;
  ArrayLengthSource array_length = ArrayLengthSource::instruction;
  std::string_view language;  // Of the final text.
};

const TargetRules& rules_of(Target target);

}  // namespace shadestep

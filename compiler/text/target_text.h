// A step's SPIR-V as text that people read, with the way back from each line to the WGSL.

#pragma once

#include <string>
#include <vector>

#include "compiler/spirv/writer.h"

namespace shadestep {

// Something in the text that is not in the WGSL, and that the language forced.
struct ForcedEdit {
  std::string topic;  // Such as "packoffset".
  std::string why;
  Node origin;                  // The node of the step that it concerns, or an empty Node.
  std::vector<uint32_t> lines;  // From 0, in order. There is at least one.
};

struct TargetText {
  std::string text;
  // For each line, from 0, the node of the step that it came from, or an empty Node.
  std::vector<Node> lines;
  std::vector<ForcedEdit> edits;  // By their first lines.
};

// SPIR-V assembly.
Outcome<TargetText> disassemble(const SpirvModule& module);

// The target's language: SPIR-V assembly, Vulkan GLSL, HLSL or MSL. The module must have been
// written for the same target. What the language or SPIRV-Cross lacks is an unsupported failure, as
// is a module past the limits of compiler/source/limits.h.
Outcome<TargetText> target_text(const SpirvModule& module, Target target);

}  // namespace shadestep

#include "compiler/target/target.h"

#include <array>

namespace shadestep {

Spellings spellings(Target) {
  static constexpr std::string_view names[] = {"vulkan", "glsl", "hlsl", "msl"};
  return names;
}

Spellings spellings(DiscardMode) {
  static constexpr std::string_view names[] = {"kill", "demote"};
  return names;
}

const TargetRules& rules_of(Target target) {
  static constexpr auto rules = std::to_array<TargetRules>({
      {.language = "SPIR-V"},
      {.glsl_layout = true, .instance_index_from_zero = true, .language = "GLSL"},
      {.vertex_index_from_zero = true,
       .instance_index_from_zero = true,
       .array_length = ArrayLengthSource::size_in_bytes,
       .language = "HLSL"},
      {.array_length = ArrayLengthSource::zero, .language = "MSL"},
  });
  return rules[static_cast<size_t>(target)];
}

}  // namespace shadestep

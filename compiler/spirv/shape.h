// The sizes of a SPIR-V binary that decide how long SPIRV-Cross and a driver take over it. They are
// found in one reading, so a binary that would take too long is refused at once, on any machine.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace shadestep::spirv {

struct Excess {
  size_t instruction = 0;  // The index of the one that begins the function at fault.
  std::string message;
};

// Whether inlining every call would add too much. The binary may be another compiler's.
std::optional<Excess> excess_when_inlined(std::span<const uint32_t> binary);
// That, and the other limits on what SPIRV-Cross translates.
std::optional<Excess> excess_for_translation(std::span<const uint32_t> binary);

}  // namespace shadestep::spirv

// What SPIRV-Tools' validator says about a SPIR-V binary, ours or another compiler's.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace shadestep {

// The validator's first complaint, by the rules of Vulkan 1.3 with uniformBufferStandardLayout.
// It runs in this process, so check a user's binary inside `call_library`.
std::optional<std::string> spirv_complaint(std::span<const uint32_t> words);

}  // namespace shadestep

#include "compiler/text/inspect.h"

#include <spirv-tools/libspirv.hpp>

namespace shadestep {

std::optional<std::string> spirv_complaint(std::span<const uint32_t> words) {
  std::string complaint;
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
        complaint = complaint.empty() ? message : complaint;
      });
  spvtools::ValidatorOptions options;
  options.SetUniformBufferStandardLayout(true);
  if (tools.Validate(words.data(), words.size(), options)) {
    return std::nullopt;
  }
  return complaint.empty() ? "it is not valid SPIR-V" : complaint;
}

}  // namespace shadestep

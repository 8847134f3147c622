// Tests of machine code need RADV, and are skipped without it.

#pragma once

#include <cstdlib>
#include <filesystem>

namespace shadestep::test {

inline bool has_null_device() {
  if (std::getenv("VK_ICD_FILENAMES") != nullptr || std::getenv("VK_DRIVER_FILES") != nullptr) {
    return false;
  }
  std::error_code missing;
  for (const auto& file : std::filesystem::directory_iterator("/usr/share/vulkan/icd.d", missing)) {
    if (file.path().filename().string().starts_with("radeon_icd.")) {
      return true;
    }
  }
  return false;
}

}  // namespace shadestep::test

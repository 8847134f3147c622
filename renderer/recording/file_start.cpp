#include "renderer/recording/file_start.h"

#include <array>
#include <filesystem>
#include <fstream>

#include "renderer/recording/recording.h"

namespace shadestep {

std::optional<bool> starts_as_recording(const std::string& path) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
    return std::nullopt;
  }
  std::ifstream file(path, std::ios::binary);
  std::array<char, 64> start{};
  file.read(start.data(), start.size());
  return file.is_open() ? std::optional(is_recording({start.data(), start.size()})) : std::nullopt;
}

}  // namespace shadestep

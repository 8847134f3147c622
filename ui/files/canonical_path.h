// The one name by which a file is remembered between runs.

#pragma once

#include <filesystem>
#include <string>

namespace shadestep::ui {

// Empty for an empty path, and for a relative one once the working folder has been removed.
inline std::string canonical_path(const std::string& path) {
  std::error_code unreachable;
  const std::filesystem::path whole = std::filesystem::absolute(path, unreachable);
  if (unreachable) {
    return "";
  }
  const std::filesystem::path resolved = std::filesystem::weakly_canonical(whole, unreachable);
  return unreachable ? whole : resolved;
}

}  // namespace shadestep::ui

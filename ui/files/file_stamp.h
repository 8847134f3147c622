// What tells that a file has changed, without reading it.

#pragma once

#include <filesystem>
#include <string>

namespace shadestep::ui {

struct FileStamp {
  std::filesystem::file_time_type time;
  uintmax_t size = 0;

  // All files that are missing have the same.
  static FileStamp of(const std::string& path) {
    std::error_code missing;
    return {std::filesystem::last_write_time(path, missing),
            std::filesystem::file_size(path, missing)};
  }
  bool operator==(const FileStamp&) const = default;
};

}  // namespace shadestep::ui

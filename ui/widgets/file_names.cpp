#include "ui/widgets/file_names.h"

#include <filesystem>

#include "ui/widgets/search.h"

namespace shadestep::ui {

std::string file_name(const std::string& path) { return std::filesystem::path(path).filename(); }

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

}  // namespace shadestep::ui

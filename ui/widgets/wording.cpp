#include "ui/widgets/wording.h"

#include <fmt/format.h>

#include <filesystem>

#include "ui/widgets/search.h"

namespace shadestep::ui {

std::string file_name(const std::string& path) { return std::filesystem::path(path).filename(); }

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

std::string replaced(std::string_view text, std::string_view old, std::string_view with) {
  std::string result;
  for (size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace shadestep::ui

#include "ui/inputs/member_paths.h"

namespace shadestep::ui {

std::string_view take_part(std::string_view& path) {
  const std::string_view part = path.substr(0, path.find_first_of(".[", 1));
  path.remove_prefix(part.size());
  return part;
}

std::string_view path_within(std::string_view buffer, std::string_view path) {
  const std::string_view rest = path.substr(buffer.size());
  return rest.empty() ? path : rest.substr(rest[0] == '.' ? 1 : 0);
}

bool key_reaches(std::string_view key, std::string_view path) {
  while (!key.empty() && !path.empty()) {
    const std::string_view wanted = take_part(key);
    const std::string_view found = take_part(path);
    if (wanted != found && !(wanted == "[]" && found.starts_with('['))) {
      return false;
    }
  }
  return true;
}

void erase_within(ByName<Numbers>& values, const std::string& key) {
  std::erase_if(values, [&](const auto& entry) {
    return entry.first.size() >= key.size() && key_reaches(key, entry.first);
  });
}

}  // namespace shadestep::ui

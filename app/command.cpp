#include "app/command.h"

namespace shadestep {

std::vector<std::string_view> Flag::names() const {
  const size_t comma = name.find(',');
  return comma == std::string_view::npos
             ? std::vector{name}
             : std::vector{name.substr(0, comma), name.substr(comma + 1)};
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  const std::vector<std::string> all = values(flag);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::vector<std::string>{} : found->second;
}

}  // namespace shadestep

#include "ui/model/dialog.h"

#include <algorithm>
#include <sstream>

#include "ui/widgets/search.h"

namespace shadestep::ui {

std::vector<ListEntry> matching(std::vector<ListEntry> entries, std::string_view query) {
  const std::string wanted = lower_case(query);
  std::istringstream words(wanted);
  for (std::string word; words >> word;) {
    std::erase_if(entries, [&](const ListEntry& entry) {
      return lower_case(entry.group + " " + entry.name).find(word) == std::string::npos;
    });
  }
  std::ranges::stable_partition(
      entries, [&](const ListEntry& entry) { return lower_case(entry.name).starts_with(wanted); });
  return entries;
}

}  // namespace shadestep::ui

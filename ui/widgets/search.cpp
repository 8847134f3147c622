#include "ui/widgets/search.h"

#include <algorithm>
#include <cctype>

namespace shadestep::ui {

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(),
                         [](unsigned char byte) { return std::tolower(byte); });
  return result;
}

std::vector<Span> find_all(std::string_view text, std::string_view query) {
  const std::string folded = lower_case(query) == query ? lower_case(text) : std::string(text);
  std::vector<Span> matches;
  for (size_t at = folded.find(query); !query.empty() && at != std::string::npos;
       at = folded.find(query, at + query.size())) {
    matches.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(at + query.size())});
  }
  return matches;
}

}  // namespace shadestep::ui

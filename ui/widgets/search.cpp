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

std::vector<Span> find_exactly(std::string_view text, std::string_view query) {
  std::vector<Span> matches;
  for (size_t at = text.find(query); !query.empty() && at != std::string::npos;
       at = text.find(query, at + query.size())) {
    matches.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(at + query.size())});
  }
  return matches;
}

std::vector<Span> find_all(std::string_view text, std::string_view query) {
  return find_exactly(lower_case(query) == query ? lower_case(text) : std::string(text), query);
}

}  // namespace shadestep::ui

#include "renderer/hazards/silencing.h"

#include <algorithm>
#include <cctype>

namespace shadestep::hazards {
namespace {

// Takes the word, and any blanks before it, off the text if it begins with them.
bool take_word(std::string_view& text, std::string_view word) {
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  const bool begins = std::ranges::equal(rest.substr(0, word.size()), word, {}, lower, lower);
  text = begins ? rest.substr(word.size()) : text;
  return begins;
}

// `rest` follows the word `allow`.
bool allows(std::string_view rest, HazardKind kind) {
  if (!take_word(rest, "(")) {
    return rest.empty() || std::isalnum(static_cast<unsigned char>(rest.front())) == 0;
  }
  while (!take_word(rest, hazard_name(kind)) || !(take_word(rest, ",") || take_word(rest, ")"))) {
    const size_t end = rest.find_first_of(",)");
    if (end == std::string_view::npos || rest[end] == ')') {
      return false;
    }
    rest.remove_prefix(end + 1);
  }
  return true;
}

}  // namespace

bool is_silenced(const Source& source, Span span, HazardKind kind) {
  constexpr std::string_view marker = "shadestep:";
  std::string_view rest = source.text(source.line_at(span.begin));
  rest.remove_prefix(std::min({rest.find("//"), rest.find("/*"), rest.size()}));
  for (size_t at = rest.find(marker); at != std::string_view::npos; at = rest.find(marker)) {
    rest.remove_prefix(at + marker.size());
    if (take_word(rest, "allow") && allows(rest, kind)) {
      return true;
    }
  }
  return false;
}

}  // namespace shadestep::hazards

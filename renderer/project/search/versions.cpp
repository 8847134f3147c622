#include "renderer/project/search/versions.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <compare>
#include <cstdint>
#include <tuple>

namespace shadestep::search {
namespace {

struct CrateVersion {
  std::array<uint64_t, 3> numbers{};
  size_t given = 0;
  std::string_view prerelease;

  explicit CrateVersion(std::string_view text) {
    text = text.substr(0, text.find_first_of("+ "));
    const size_t dash = std::min(text.find('-'), text.size());
    prerelease = text.substr(dash);
    const char* end = text.data() + dash;
    for (const char* at = text.data(); at < end && given < numbers.size(); ++given) {
      const auto [next, error] = std::from_chars(at, end, numbers[given]);
      if (error != std::errc{}) {
        break;
      }
      at = next == end ? end : next + 1;
    }
  }

  // By length first, so that `rc.10` follows `rc.9`.
  auto rank() const {
    return std::tuple(numbers, prerelease.empty(), prerelease.size(), prerelease);
  }
  bool shares(const CrateVersion& other, size_t count) const {
    return std::equal(numbers.begin(), numbers.begin() + count, other.numbers.begin());
  }
};

bool meets_one(const CrateVersion& version, std::string_view comparison) {
  const size_t start = std::min(comparison.find_first_not_of(" <>=~^"), comparison.size());
  const auto has = [&](char sign) { return comparison.find(sign) != std::string_view::npos; };
  const CrateVersion bound(comparison.substr(start));
  const bool same = version.shares(bound, bound.given) &&
                    (bound.given < bound.numbers.size() || version.prerelease == bound.prerelease);
  if (has('<') || has('>')) {
    return same ? has('=') : (version.rank() < bound.rank()) == has('<');
  }
  if (has('=') || has('*')) {
    return same;
  }
  const auto zeros = static_cast<size_t>(
      std::ranges::find_if(bound.numbers, [](uint64_t number) { return number != 0; }) -
      bound.numbers.begin());
  return version.rank() >= bound.rank() &&
         version.shares(bound, std::min(bound.given, has('~') ? 2 : zeros + 1));
}

}  // namespace

bool is_older(std::string_view version, std::string_view other) {
  return CrateVersion(version).rank() < CrateVersion(other).rank();
}

bool meets(std::string_view version, std::string_view requirement) {
  const CrateVersion parsed(version);
  if (!parsed.prerelease.empty() && requirement.find('-') == std::string_view::npos) {
    return false;
  }
  for (size_t begin = 0; begin < requirement.size();) {
    const size_t end = std::min(requirement.find(',', begin), requirement.size());
    if (!meets_one(parsed, requirement.substr(begin, end - begin))) {
      return false;
    }
    begin = end + 1;
  }
  return true;
}

}  // namespace shadestep::search

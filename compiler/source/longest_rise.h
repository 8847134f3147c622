// A longest run of numbers that rises, though not only of neighbours. Diffs line things up by it.

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace shadestep {

class LongestRise {
 public:
  // Something's place on each side of a diff. It is `after` that must rise.
  struct Match {
    uint32_t before = 0;
    uint32_t after = 0;
  };

  void add(Match match) {
    const auto end = std::ranges::lower_bound(ends_, match.after, {},
                                              [&](size_t at) { return links_[at].match.after; });
    if (end == ends_.end() || links_[*end].match.after != match.after) {
      links_.push_back({match, end == ends_.begin() ? SIZE_MAX : *(end - 1)});
      (end == ends_.end() ? ends_.emplace_back() : *end) = links_.size() - 1;
    }
  }

  // In the order in which they were added.
  std::vector<Match> matches() const {
    std::vector<Match> run;
    for (size_t at = ends_.empty() ? SIZE_MAX : ends_.back(); at != SIZE_MAX;
         at = links_[at].previous) {
      run.push_back(links_[at].match);
    }
    std::ranges::reverse(run);
    return run;
  }

 private:
  struct Link {
    Match match;
    size_t previous = SIZE_MAX;  // In the longest run that ends with it.
  };

  std::vector<Link> links_;
  std::vector<size_t> ends_;  // For each length, the link that ends a run of it lowest.
};

}  // namespace shadestep

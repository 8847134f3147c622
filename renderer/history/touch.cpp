#include "renderer/history/touch.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace shadestep::history {

// A device may shade fragments in any order, so their depths tell more than their places.
size_t Pick::recording_in(const trace::Trace& trace) const {
  const auto distance = [&](size_t index) {
    const auto recorded = std::bit_cast<float>(trace.recordings[index].invocation()[2]);
    return std::pair(depth ? std::abs(recorded - *depth) : 0,
                     std::abs(static_cast<int64_t>(index) - nth));
  };
  size_t nearest = 0;
  for (size_t index = 1; index < trace.recordings.size(); ++index) {
    nearest = distance(index) < distance(nearest) ? index : nearest;
  }
  return nearest;
}

std::optional<Pick> Touch::pick() const {
  if (!storers.empty()) {
    return storers.back().pick;
  }
  const auto last = std::find_if(fragments.rbegin(), fragments.rend(), [&](const Fragment& each) {
    return wrote ? each.landed() : each.pick.has_value();
  });
  return last != fragments.rend() ? last->pick : std::nullopt;
}

}  // namespace shadestep::history

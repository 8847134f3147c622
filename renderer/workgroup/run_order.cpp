#include "renderer/workgroup/run_order.h"

#include <algorithm>

#include "renderer/trace/travel.h"

namespace shadestep::workgroup {

RunOrder::RunOrder(const Program& program) {
  for (const Node global : program.globals()) {
    if (const auto function = global.as<Function>()) {
      add(function.body());
      ranks_.emplace(function, ranks_.size() + 1);  // Its end.
    }
  }
}

void RunOrder::add(Node node) {
  if (!node) {
    return;
  }
  ranks_.emplace(node, ranks_.size() + 1);
  if (const auto loop = node.as<Loop>()) {
    for (const Node part : {loop.initializer(), loop.body(), loop.continuing(), loop.condition()}) {
      add(part);
    }
  } else {
    std::ranges::for_each(node.children(), [&](Node child) { add(child); });
  }
}

Instant RunOrder::at(uint32_t laps, Node node) const {
  if (const auto found = ranks_.find(node); found != ranks_.end()) {
    return {laps, found->second};
  }
  uint32_t first = UINT32_MAX;
  for (const auto& [each, rank] : ranks_) {
    first = each.span() == node.span() ? std::min(first, rank) : first;
  }
  return {laps, first};
}

Instant RunOrder::at(const trace::EventLog& recording, size_t position) const {
  const auto begins_lap = [&](uint32_t event) { return trace::begins_lap(recording.site(event)); };
  const auto past = std::span(recording.stops()).first(position + 1);
  const auto laps = static_cast<uint32_t>(std::ranges::count_if(past, begins_lap));
  const Site& site = recording.site(past.back());
  return begins_lap(past.back())
             ? Instant{laps}
             : at(laps, site.kind == SiteKind::branch ? site.expression : site.node);
}

}  // namespace shadestep::workgroup

#include "renderer/frame/dataflow.h"

#include <algorithm>

namespace shadestep {

Dataflow::Dataflow(const Job& job) {
  for (uint32_t call = 0; call < job.calls.size(); ++call) {
    for (const auto& [resource, use] : uses_.emplace_back(uses_of(job.calls[call], job))) {
      visits_[resource].push_back({call, use});
      if (use != Use::read) {
        writers_[resource].push_back(call);
      }
    }
  }
}

Version Dataflow::origin(Version version) const {
  const auto found = writers_.find(version.resource);
  if (found == writers_.end()) {
    return {version.resource, 0};
  }
  const auto later = std::ranges::lower_bound(found->second, version.after);
  return {version.resource, later == found->second.begin() ? 0 : *std::prev(later) + 1};
}

std::optional<Dataflow::Visit> Dataflow::next_visit(Version version) const {
  const auto found = visits_.find(version.resource);
  if (found == visits_.end()) {
    return std::nullopt;
  }
  const auto next = std::ranges::lower_bound(found->second, version.after, {}, &Visit::call);
  return next == found->second.end() ? std::nullopt : std::optional(*next);
}

std::vector<Version> Dataflow::inputs(uint32_t call) const {
  std::vector<Version> versions;
  for (const auto& [resource, use] : uses_[call]) {
    if (use != Use::replace && resource.kind != ResourceKind::sampler) {
      versions.push_back(origin({resource, call}));
    }
  }
  return versions;
}

std::vector<uint32_t> Dataflow::calls_for(std::span<const Version> wanted,
                                          const std::function<bool(Version)>& is_known) const {
  std::vector<bool> runs(uses_.size());
  const auto need = [&](Version version) {
    if (version.after > 0 && !(is_known && is_known(version))) {
      runs[version.after - 1] = true;
    }
  };
  for (const Version version : wanted) {
    need(origin(version));
  }
  std::vector<uint32_t> calls;
  for (auto call = static_cast<uint32_t>(runs.size()); call-- > 0;) {
    if (runs[call]) {
      calls.push_back(call);
      std::ranges::for_each(inputs(call), need);
    }
  }
  std::ranges::reverse(calls);
  return calls;
}

}  // namespace shadestep

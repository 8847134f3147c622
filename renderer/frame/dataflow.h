// Which of a job's calls each version of a resource comes from.

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "renderer/job/residence.h"
#include "renderer/job/uses.h"

namespace shadestep {

class Dataflow {
 public:
  struct Visit {
    uint32_t call = 0;
    Use use = Use::read;
  };

  explicit Dataflow(const Job& job);

  std::span<const ResourceUse> uses(uint32_t call) const { return uses_[call]; }
  // The same contents at their earliest: just after the call that wrote them, or at the start.
  Version origin(Version version) const;
  // The first call after that version to use its resource.
  std::optional<Visit> next_visit(Version version) const;
  // The origins of what reaches a call, but for what it replaces.
  std::vector<Version> inputs(uint32_t call) const;
  // In order, the calls that must run to make these versions. It asks `is_known` about origins.
  std::vector<uint32_t> calls_for(std::span<const Version> wanted,
                                  const std::function<bool(Version)>& is_known = {}) const;

 private:
  std::vector<std::vector<ResourceUse>> uses_;
  std::map<ResourceId, std::vector<Visit>> visits_;
  std::map<ResourceId, std::vector<uint32_t>> writers_;
};

}  // namespace shadestep

// Which resources a call reads and writes.

#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "renderer/job/job.h"

namespace shadestep {

enum class Use : uint8_t {
  read,
  change,   // What it held may show through: storage, a loaded target, a part of a resource.
  replace,  // Nothing of what it held matters: it is wholly cleared, resolved into or copied to.
};

struct ResourceUse {
  ResourceId resource;
  Use use = Use::read;

  bool operator==(const ResourceUse&) const = default;
};

// Each resource once, in the order of their ids. One that is read and replaced counts as changed.
// `resources` has them all, but need not have the call.
std::vector<ResourceUse> uses_of(const JobCall& call, const Job& resources);
// Gives each mention of a resource a new index.
void renumber(JobCall& call, const std::function<uint32_t(ResourceId)>& new_index);

// Whether any call binds that resource in that way.
bool is_bound_as(const Job& job, BindingKind kind, uint32_t resource);

}  // namespace shadestep

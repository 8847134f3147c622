// The rules of WGSL that a caller can tell apart in a diagnostic. Each comment says what the
// diagnostic's span covers.

#pragma once

#include <cstdint>

namespace shadestep {

enum class Violation : uint8_t {
  other,
  past_limit,                // One of those in limits.h. What is too large.
  integer_not_flat,          // The member, the parameter or the return type.
  atomic_assigned,           // The target.
  atomic_read,               // The reference.
  depth_gather_component,    // The component.
  mixed_operators,           // The operator that cannot follow those before it.
  derivative_uniformity,     // The call.
  subgroup_uniformity,       // The call, or its argument.
  subgroups_disabled,        // The first use.
  primitive_index_disabled,  // The first use.
  // What a pass of the user's own can do wrong. These have no span.
  pass_crashed,
  pass_hung,
  pass_wrote_invalid,
  pass_unfinished,  // It was not waited for.
};

}  // namespace shadestep

// A sampled texture that is followed by a sampler on the same point makes one combined image
// sampler with it.

#pragma once

#include <span>

#include "renderer/job/calls.h"

namespace shadestep {

// These take one of `all`.
inline bool is_combined_texture(const JobBinding& binding, std::span<const JobBinding> all) {
  const auto next = static_cast<size_t>(&binding - all.data()) + 1;
  return binding.kind == BindingKind::sampled_texture && next < all.size() &&
         all[next].kind == BindingKind::sampler && all[next].point == binding.point;
}

inline bool is_combined_sampler(const JobBinding& binding, std::span<const JobBinding> all) {
  return &binding != all.data() && is_combined_texture(*(&binding - 1), all);
}

}  // namespace shadestep

// Tells a real difference from one that the same binary also shows between two of its own runs.

#pragma once

#include <span>

#include "renderer/verify/compare.h"

namespace shadestep {

// A trial, and what it gave the first time.
struct Tried {
  Trial trial;
  std::vector<Written> written;
  bool loop_was_stopped = false;  // It used up its budget, so `written` is not what it means.
};

// Before a difference is held against anyone, each side runs this many times more.
constexpr int reruns_before_blame = 8;

// Whether every member or picture that differs also varies when the trials are repeated.
bool varies_by_itself(const Differences& differences, std::span<const Tried* const> trials,
                      int reruns, double tolerance);

// Whether any member or picture differs in both.
bool overlap(const Differences& a, const Differences& b);

}  // namespace shadestep

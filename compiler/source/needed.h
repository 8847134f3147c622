// These throw the failure, for work that any failure ends.

#pragma once

#include <optional>

#include "compiler/source/failure.h"

namespace shadestep {

template <typename T>
T needed(Outcome<T> outcome) {
  if (!outcome) {
    throw Failure(outcome.failure());
  }
  return *std::move(outcome);
}

inline void needed(const std::optional<Failure>& failure) {
  if (failure) {
    throw Failure(*failure);
  }
}

}  // namespace shadestep

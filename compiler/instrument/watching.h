// Makes a shader report which invocations store to some bytes of a buffer, or to one texel; or
// mark all that it stores to. The results alone cannot tell, since a store may write what was there
// already.
//
//   items[i].size = s;    ->    watch(1u, i * 16u + 12u, 4u);
//                               items[i].size = s;

#pragma once

#include <array>
#include <span>
#include <vector>

#include "compiler/instrument/probe.h"

namespace shadestep {

// The start of the buffer. A WatchedStore for each invocation follows, as far as there is room.
struct WatchHeader {
  uint32_t invocations = 0;
  uint32_t stores = 0;
  uint32_t room = 0;
  // The first byte and the one after the last; or x, y, and the layer or slice. As the binding
  // counts them.
  std::array<uint32_t, 3> watched{};
};

// The last store of one invocation.
struct WatchedStore {
  std::array<uint32_t, 3> here{};
  uint32_t site = 0;
  uint32_t order = 0;  // Among all of the stores.
};

struct WatchedProgram {
  Program program;
  std::vector<Span> sites;
};

// The step has been lowered, so that each store names its variable. Throws a CompileError.
WatchedProgram instrument_for_watch(const ProbeSetup& setup, BindingPoint variable);

// After that many words, the buffer has one of these for each variable, and then the marks. A
// texel's mark is 1, and a word's is the number of words that a store wrote from there on.
constexpr uint32_t words_before_marks = 1;
struct MarkedRange {
  uint32_t first = 0;                // The word of its first mark, counted from the first range.
  std::array<uint32_t, 3> extent{};  // A buffer is one row of words.
};

// The step is the source, or has been lowered. Throws a CompileError.
Program instrument_for_marks(const ProbeSetup& setup, std::span<const BindingPoint> variables);

}  // namespace shadestep

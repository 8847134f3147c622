// Makes a step log one invocation, so that the debugger shows what the device itself computed.
//
//   let d = length(p) - 0.5;   ->   let d = log(7u, log(6u, length(p)) - 0.5);
//
// Each place that reports is a site. A record is its site's number, then its value's scalars as
// words, filled up to whole rows of four: a software driver is slow to compile each store, whatever
// its width. Every invocation that matches the pick (several fragments can cover a pixel) takes a
// region of the buffer. The pick is in the buffer too, so picking again needs no new pipeline.

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "compiler/instrument/probe.h"
#include "compiler/instrument/reach.h"

namespace shadestep {

enum class SiteKind : uint8_t {
  // Between stops.
  invocation,  // The first record: `here`.
  value,       // A subexpression.
  quad,   // A derivative's operand and the lane's state, then their x, y and mixed differences.
  input,  // A parameter, or a private variable's first value.
  // Where the debugger stops.
  call,
  declare,  // With no words, a pointer, or a variable that starts as zero.
  assign,
  branch,  // The condition of an if or a loop, or a switch's selector.
  iteration,
  statement,  // One that has no value of its own.
  discard,
  leave,  // A return, with its value if it has one, or the end of a function.
};

struct Site {
  SiteKind kind = SiteKind::value;
  Node node;        // In the step: the statement, declaration, call or expression.
  Node expression;  // The one whose value this is, if any.
  Type type;        // Of the value.
  uint32_t words = 0;
};

// What a lane of a quad is doing, as a quad site records it.
enum class LaneState : uint8_t { helper, live, discarded };

// The counters as the host sets them. The first counts the invocations that matched.
constexpr std::array<uint32_t, 2> trace_counters{0, 1};

// The words between the counters and the regions.
struct TraceHeader {
  std::array<uint32_t, 3> pick{};
  uint32_t regions = 0;
  uint32_t region_rows = 0;  // In which a record may start.
  uint32_t stride_rows = 0;  // With the margin, so that such a record fits.
};

constexpr uint32_t row_words = 4;
constexpr uint32_t rows_of_record(size_t scalars) {
  return static_cast<uint32_t>(scalars / row_words) + 1;
}

// Of a larger value, only the first scalars are recorded.
constexpr uint32_t most_traced_scalars = 256;
constexpr uint32_t trace_margin = rows_of_record(most_traced_scalars) * row_words;
// In a shader with more subexpressions, once its calls are inlined, only those within the focus are
// recorded.
constexpr uint32_t most_traced_subexpressions = 400;

struct Traced {
  Program program;
  Function entry;           // In the step.
  std::vector<Site> sites;  // Site 0 stands for the end of the records.
  bool has_every_subexpression = true;
  uint64_t stores = 0;  // In all shares together, once calls are inlined.
  uint32_t shares = 1;
};

// The sites can be shared out among several programs. Each writes the records of its own sites, and
// leaves room for the others.
struct Share {
  uint32_t index = 0;
  uint64_t most_stores = UINT64_MAX;
};

// `focus` is in the user's text. With `reach`, the branches that it lacks are left out. A lane that
// enters one all the same records no more, and has no LaneState in its quad. Throws a CompileError.
Traced instrument_for_trace(const ProbeSetup& setup, Span focus = {}, Share share = {},
                            const std::optional<Reach>& reach = {});

}  // namespace shadestep

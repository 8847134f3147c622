// Makes a step log one invocation, so that the debugger shows what the device itself computed.
//
//   let d = length(p) - 0.5;   ->   let d = log(7u, log(6u, length(p)) - 0.5);
//
// Each place that reports is a site, and writes a record each time that it is passed.

#pragma once

#include <vector>

#include "compiler/instrument/followed.h"
#include "compiler/instrument/probe.h"
#include "compiler/instrument/records.h"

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
  std::optional<ScalarsOf> sets;  // The followed variable that gets the value.
  std::vector<ScalarsOf> copies;  // Those that have its scalars, if the record has no words.
  uint32_t next = 0;              // The site that follows it in its run, if one does.
};

// What a lane of a quad is doing, as a quad site records it.
enum class LaneState : uint8_t { helper, live, discarded };

// In a shader with more subexpressions, once its calls are inlined, only those within the focus are
// recorded.
constexpr uint32_t most_traced_subexpressions = 400;

struct Traced {
  Program program;
  Function entry;           // In the step.
  std::vector<Site> sites;  // Site 0 stands for the end of the records.
  bool has_every_subexpression = true;
  uint64_t rows = 0;  // Of all sites' records, once calls are inlined.
  bool takes_turns = false;
};

struct Turns {
  uint32_t rows_between_stores = 0;  // To aim at. With 0 there are no turns.
  // Whether two runs can differ. Then all that comes from other invocations is checked.
  bool can_differ = false;
};

// `focus` is in the user's text. Throws a CompileError.
Traced instrument_for_trace(const ProbeSetup& setup, Span focus = {}, Turns turns = {});

}  // namespace shadestep

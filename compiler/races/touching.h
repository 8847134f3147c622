// Makes a shader run some statements for each shadow cell that it is about to touch.
//
//   tile[i] = x;             let at = advance(0u, i, 64u, 4u);
//   workgroupBarrier();  ->  touch(site, at);  tile[i] = x;
//                            workgroup_epoch += 1u;  workgroupBarrier();
//
// An access out of bounds touches none: it is a hazard of its own, and need not happen at all.
// Nor does a helper's or a discarded invocation's.

#pragma once

#include "compiler/instrument/probe.h"
#include "compiler/races/shadow.h"

namespace shadestep::races {

struct Touching {
  // The statements, or nothing to leave the access alone. Besides a Probe's names, they can use:
  //   cell, site
  //   offset       The byte or texel of the variable at which the access starts.
  //   value        With `hashes`: a hash of what is written.
  //   rank         See Shadow::invocation_at.
  //   who          A number that only this invocation has. Two fragments can have one rank.
  //   group, lane  The workgroup's index, and the invocation's in it.
  //   laps         How many calls and loop iterations have begun.
  //   barriers     How many of any kind have been passed, times 65,536, plus the index of the last.
  //   of_site      A vec2u for each site, private to the invocation.
  // and the name that epoch_name gives.
  std::function<std::string(const RaceSite&)> statements;
  bool hashes = false;
  // As for Probe::finish. Counter 0 is taken.
  uint32_t counters = 0;
  uint32_t words = 0;
};

// Of the count of the barriers passed that order this space.
std::string_view epoch_name(SharedSpace space);

// It instruments the shadow's program, in place of the setup's. Throws a CompileError.
Program instrument_touches(const Shadow& shadow, ProbeSetup setup, const Touching& touching);

}  // namespace shadestep::races

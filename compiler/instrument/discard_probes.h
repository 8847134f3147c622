// Makes a fragment shader report which pixels discard, and which take a derivative after a
// neighbour has. It works on a step after `demote-to-helper`, where a discarded invocation is still
// running, so its neighbours can find out about it through a derivative of their own.
//
//   discarded = true;        ->    note_discard(1);
//   let w = fwidth(x);             discarded = true;
//                                  let w = fwidth(probe_f32(x, 2));

#pragma once

#include <vector>

#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep {

struct DiscardProbes {
  // It writes two u32 for each pixel, row by row, into a zeroed storage buffer: where the pixel
  // discarded, and where it was first at risk. Each is 0, or 1 + an index into `sites`.
  Program program;
  std::vector<Span> sites;
};

// `width` is the picture's. Throws a CompileError.
DiscardProbes add_discard_probes(const Program& demoted, BindingPoint buffer, uint32_t width);

}  // namespace shadestep

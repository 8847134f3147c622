// The first run of the race check: it marks each shadow cell that has a race.
//
// An epoch is the time from one barrier to the next. A cell races if, in one epoch, two invocations
// touch it and either writes. So a cell needs only one word: the latest epoch, whether it was
// written in that, and its owner, which is the one who has touched it or else "many". Each access
// raises that word with atomicMax, and sees in the old value whether it has met another. Of two
// accesses one always comes second, so the same cells are marked in whatever order the device runs.
//
// No barrier orders two workgroups, so a cell of a buffer or a texture must remember the whole
// call. Each access sets in it, with atomicOr, the bits of a code for its invocation, and one more
// if it writes. No two codes together make a code, so the host sees afterwards which cells had
// several. Where barriers order that memory too, the code is the workgroup's, and a second word
// works as above.

#pragma once

#include "compiler/races/touching.h"

namespace shadestep::races {

// Its report has Shadow::words words and one more, all zero. Throws a CompileError.
Program instrument_for_marks(const Shadow& shadow, const ProbeSetup& setup);

// In ascending order.
std::vector<uint32_t> marked_cells(const Shadow& shadow, std::span<const uint32_t> report);

}  // namespace shadestep::races

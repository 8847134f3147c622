// A draw, changed so that it can be run in parts.

#pragma once

#include <array>
#include <cstdint>

#include "renderer/job/job.h"

namespace shadestep {

Draw without_clears(Draw draw);
Draw without_resolves(Draw draw);

// From the words of an indirect draw's buffer. Only a draw with indices has the fifth.
void set_arguments(Draw& draw, const std::array<uint32_t, 5>& words);

}  // namespace shadestep

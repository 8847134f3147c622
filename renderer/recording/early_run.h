// Recordings of versions 1 and 2 hold at most one dispatch and one draw, whose targets are not
// among the textures.

#pragma once

#include "renderer/job/archive.h"
#include "renderer/job/job.h"

namespace shadestep {

// Reads a job and then its result, as those versions lay them out. Throws MalformedArchive. Neither
// is known to be sound.
void read_early_run(Archive& archive, Job& job, Result& result);

}  // namespace shadestep

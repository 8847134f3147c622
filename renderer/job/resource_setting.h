// Puts resources, and what they hold, into a job.

#pragma once

#include "renderer/job/job.h"
#include "renderer/job/residence.h"

namespace shadestep {

// Adds one of another job's at the end, and gives its index there.
uint32_t append_resource(Job& job, const Job& other, ResourceId resource);
// A texture keeps its shape.
void set_contents(Job& job, ResourceId resource, const ResourceContents& contents);

}  // namespace shadestep

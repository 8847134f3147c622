// The WGSL of a stage that is generated to run beside the user's. Only locations and types go into
// it, and none of the user's names.

#pragma once

#include <string>

#include "compiler/reflect/interface.h"

namespace shadestep {

std::string vertex_stage_for(const Interface& fragment);
std::string fragment_stage_for(const Interface& vertex);

}  // namespace shadestep

// The text that `target_text` gives, for a caller that explains nothing. No edits are sought in it.

#pragma once

#include <string>

#include "compiler/spirv/writer.h"

namespace shadestep {

Outcome<std::string> bare_text(const SpirvModule& module, Target target);

}  // namespace shadestep

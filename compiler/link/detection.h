// Which dialect a shader is written in. Only what cannot be WGSL counts as evidence.

#pragma once

#include <string_view>

#include "compiler/link/link.h"

namespace shadestep::linking {

// Whether the first thing after the comments is a directive or an import. It reads no further.
bool starts_as_dialect(std::string_view text);

// For text that is not valid WGSL. It gives `wgsl` if the text only has a mistake.
Dialect detect_dialect(std::string_view text, const std::string& path, ModuleFinder& finder);

}  // namespace shadestep::linking

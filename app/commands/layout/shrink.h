// `layout --shrink`: the shader with one struct in its tightest order.

#pragma once

#include "app/commands/layout/layout_file.h"

namespace shadestep {

// Written over the shader itself, it also keeps the scene's values with their members.
ExitStatus write_shrunk(const Arguments& arguments, const LayoutFile& file, Type structure);

}  // namespace shadestep

// The flags that every command on a shader shares.

#pragma once

#include <string>
#include <vector>

#include "app/flags/arguments.h"
#include "app/reports/report.h"
#include "compiler/source/source.h"
#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep {

// Those that decide what text a file gives.
std::vector<Flag> project_flags();
// Those, and --entry, --target, --override, --until, --skip, --with, --immediate-offset, --discard.
std::vector<Flag> shader_flags();

Outcome<LoweringOptions> read_lowering_options(const Arguments& arguments);
Outcome<DiscardMode> read_discard_mode(const Arguments& arguments);

}  // namespace shadestep

// The flags and the first steps that every command on a shader shares.

#pragma once

#include <string>
#include <vector>

#include "app/flags/arguments.h"
#include "app/reports/report.h"
#include "compiler/source/source.h"
#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep {

// --prepend, --entry, --target, --override, --until, --skip, --with, --immediate-offset, --discard.
std::vector<Flag> shader_flags();

Outcome<LoweringOptions> read_lowering_options(const Arguments& arguments);
Outcome<DiscardMode> read_discard_mode(const Arguments& arguments);
// The file, behind any --prepend files.
Outcome<Source> read_source(const Arguments& arguments, const std::string& file);

struct LoadedShader {
  Source source;
  Program program;  // Empty if `status` is not success.
  ExitStatus status = ExitStatus::success;
};

// Reads and checks a file, and reports what is wrong with it.
LoadedShader load_shader(const Arguments& arguments, const std::string& file);

}  // namespace shadestep

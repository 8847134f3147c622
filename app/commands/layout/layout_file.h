// The file that `layout` shows, at the step that was asked for. It may have errors, or no entry
// point.

#pragma once

#include "app/flags/shader_flags.h"
#include "compiler/pipeline/lowering.h"

namespace shadestep {

struct Linked;

struct LayoutFile {
  Source source;
  std::shared_ptr<const Linked> linked;
  Program program;
  bool valid = true;
  std::vector<std::string> unresolved;
  HostFacts facts;
};

// Whether --until names a pass.
bool is_lowered(const Arguments& arguments);
// Reads the command's FILE into `file`, and reports what is wrong with it.
ExitStatus load_layout_file(const Arguments& arguments, LayoutFile& file);

}  // namespace shadestep

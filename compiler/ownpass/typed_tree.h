// A step's tree as JSON, for a program that edits its text. docs/own-passes.md lists the keys.

#pragma once

#include <string>

#include "compiler/print/printer.h"

namespace shadestep {

// `printed` is of `program`, and the ranges are bytes of its text. Each node takes a line.
std::string typed_tree_json(const Program& program, const Printed& printed);

}  // namespace shadestep

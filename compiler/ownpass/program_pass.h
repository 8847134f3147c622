// Makes a pass of any program that reads WGSL and writes WGSL. Only the command line and the
// window's Add pass dialog may come here: nothing that a file says must ever start a program.

#pragma once

#include <memory>

#include "compiler/pipeline/own_pass.h"

namespace shadestep {

// It runs the program once for each input, and remembers what came of that, failures too. So make
// a new one when the program changes. `earlier` is the one that it then replaces.
std::shared_ptr<const OwnPass> make_program_pass(OwnPassChoice choice,
                                                 const OwnPass* earlier = nullptr);

}  // namespace shadestep

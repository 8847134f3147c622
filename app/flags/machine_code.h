// The driver's listings, for the commands that otherwise need no device.

#pragma once

#include "app/flags/opening.h"

namespace shadestep {

// Adds the driver's steps to the shader's, with their texts. It reports what is wrong.
ExitStatus add_driver_steps(const Arguments& arguments, LoweredShader& shader);
// For `--emit isa`: the assembly, unless --until names an earlier form of the driver's.
ExitStatus write_machine_code(const Arguments& arguments);

}  // namespace shadestep

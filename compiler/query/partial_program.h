// What can be typed of a shader that has errors, so that hover works beside them.

#pragma once

#include "compiler/link/link.h"

namespace shadestep::query {

// Its spans are in Linked::source. Its functions lack the statements that have errors, so it must
// not be lowered. Empty if linking failed.
Program partial_program(const Linked& linked);

}  // namespace shadestep::query
